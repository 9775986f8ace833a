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
  /** The setting in the stack's config that allows this. It counts as a local waiver. */
  readonly allowedBy?: string;
}

/** A mistake that the engine shows. */
export interface EngineFinding extends BaseFinding {
  readonly urn: string;
  /** Of the findings of one group, only the first that nothing waives is reported. */
  readonly group?: string;
}

/** A mistake that the files show. Its message leaves out the location, which each adapter prints in its own way. */
export interface FileFinding extends BaseFinding {
  readonly location: Location;
  readonly related?: readonly RelatedLocation[];
  /** Tells this finding from others of its policy in its file, for a baseline. It holds no position and no secret. */
  readonly identity: string;
  /** The stack that it is about, where it is about one. */
  readonly stack?: string;
  /** The resources that the one finding stands for. A baseline excuses it only while it gains none. */
  readonly resources?: readonly string[];
}

/** Something that files alone cannot settle. */
export interface Note {
  readonly message: string;
  readonly location?: Location;
}
