import type { FileFinding, Note } from "./finding";
import type { Location, RelatedLocation } from "./location";
import type { Policy } from "./policy";
import { compareText } from "./text";
import type { Waiver } from "./waiver";

/** All that one `check` has to say, in a fixed order. Each format is a pure view of it. */
export interface Report {
  readonly findings: readonly ReportedFinding[];
  readonly waived: readonly WaivedFinding[];
  readonly notes: readonly Note[];
  readonly errors: readonly RunError[];
  /** The policies that ran. */
  readonly policies: readonly ActivePolicy[];
  readonly checked: { readonly projects: number; readonly stacks: number; readonly sourceFiles: number };
  /** The files that set the levels and waived findings. */
  readonly loaded: { readonly config?: string; readonly baselines: readonly string[] };
  /** Under `--since`: the base in words, and how many findings were left out because the base has them too. */
  readonly since?: { readonly base: string; readonly older: number };
  /** Each resource class as the source spells it. A code frame may show the name that such a class is given. */
  readonly resourceClasses: ReadonlySet<string>;
}

export type ActiveLevel = "advisory" | "mandatory";

export interface ActivePolicy {
  readonly policy: Policy;
  readonly level: ActiveLevel;
}

export interface ReportedFinding extends Pick<
  FileFinding,
  "message" | "location" | "identity" | "resources" | "stack"
> {
  readonly policy: string;
  readonly level: ActiveLevel;
  readonly severity: Policy["severity"];
  readonly related: readonly RelatedLocation[];
  /** The names of the projects that it counts for: none in a library, and several in shared code. */
  readonly projects: readonly string[];
}

export interface WaivedFinding extends ReportedFinding {
  readonly waiver: Waiver;
}

/** Something that kept the run from looking at everything. The message names the file itself. */
export interface RunError {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

export function checkedNothing({ checked, policies }: Pick<Report, "checked" | "policies">): boolean {
  return policies.length === 0 || checked.projects + checked.sourceFiles === 0;
}

export function compareFindings(a: ReportedFinding, b: ReportedFinding): number {
  return (
    compareLocations(a.location, b.location) || compareText(a.policy, b.policy) || compareText(a.identity, b.identity)
  );
}

export function compareLocations(a: Location | undefined, b: Location | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return compareText(a.file, b.file) || a.line - b.line || a.column - b.column;
}
