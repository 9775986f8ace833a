import type { Location, RelatedLocation } from "./location";

export const LEVELS = ["advisory", "mandatory", "disabled"] as const;
export type Level = (typeof LEVELS)[number];

interface BaseFinding {
  /** What and where, the harm, the exact fix, and whether that fix can replace a resource. Never a secret. */
  readonly message: string;
  /**
   * Ties the engine's view of a mistake to the files' view of it. The pack waives an engine finding when the files
   * show findings with the same subject and every one of them is waived, so one comment or baseline entry serves both.
   */
  readonly subject?: string;
}

/** How `allowMove` in the stack's config lets a finding pass. Such an entry counts as a local waiver. */
export interface Allowance {
  /** The entry that the finding prints. */
  readonly entry: string;
  /** Other entries that allow the finding too. */
  readonly alsoBy?: readonly string[];
  /**
   * An entry that covers many resources. It is printed after several findings of a group have each printed their own.
   */
  readonly wider?: string;
  /** The words before the command that adds the entry, such as "To move on purpose". */
  readonly lead: string;
}

/** A mistake that the engine shows. */
export interface EngineFinding extends BaseFinding {
  readonly urn: string;
  /** Among findings with the same group and `allowMove` entry, only the first unwaived one is reported. */
  readonly group?: string;
  readonly allowance?: Allowance;
}

/** A mistake that the files show. Its message leaves out the location, which each adapter prints in its own way. */
export interface FileFinding extends BaseFinding {
  readonly location: Location;
  readonly related?: readonly RelatedLocation[];
  /**
   * Distinguishes this finding from others of its policy in its file, for a baseline. It holds no position and no
   * secret.
   */
  readonly identity: string;
  /** The stack that the finding is about, if any. */
  readonly stack?: string;
  /** The resources that this finding covers. A baseline waives the finding only until a resource is added. */
  readonly resources?: readonly string[];
  /** The `allowMove` entry in the stack's config that allows this. */
  readonly allowedBy?: string;
}

/** A message that is not a finding and never blocks, such as a question that the files alone cannot settle. */
export interface Note {
  readonly message: string;
  readonly location?: Location;
}
