import type { Partly } from "./could-not-tell";
import type { Location } from "./location";
import type { StackConfig, StackFile } from "./project";

/** How one stack's config, with the project's merged in, differs from a commit's. */
export interface ConfigEdit {
  /** `undefined` for an edit of the project's own values, where no stack file can be compared. */
  readonly stack?: StackFile;
  readonly before: StackConfig;
  readonly after: StackConfig;
  /** Each key whose written value changed, and where it is set now (`undefined` if it was removed). */
  readonly changed: ReadonlyMap<string, Location | undefined>;
  /** Where to report a key that was removed. */
  readonly location: Location;
}

/** The gaps are files that could not be read in the commit. */
export interface ConfigEdits extends Partly<readonly ConfigEdit[]> {
  /** The commit in words, such as "the last commit". */
  readonly base: string;
}
