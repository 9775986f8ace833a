/** These names are public: the JSON output of `why` holds them. */
export type CauseKind =
  "provider" | "property" | "import" | "rename" | "apply" | "removed" | "requested" | "unexplained";

/** Why a preview replaces and deletes what it does. */
export interface Explanation {
  /** Worst first. */
  readonly causes: readonly Cause[];
  readonly notes: readonly string[];
  /** Why the preview failed, or could not be read. If there are any, `causes` may be incomplete. */
  readonly errors: readonly string[];
}

export interface Cause {
  readonly kind: CauseKind;
  /** The provider or resource that is the root cause, or the first of several that share one reason. */
  readonly urn: string;
  /** The settings or inputs that changed. */
  readonly keys: readonly string[];
  /** One sentence: how many resources, and why. */
  readonly headline: string;
  /** What else there is to know, and the fix. One line each. */
  readonly advice: readonly string[];
  /** False where a value that the preview does not know is the only reason. */
  readonly certain: boolean;
  /** Whether a provider or a resource that holds data is at stake, and `allowMove` does not cover it. */
  readonly isRisky: boolean;
  /** The root causes come first. */
  readonly resources: readonly AffectedResource[];
}

export interface AffectedResource {
  readonly urn: string;
  readonly type: string;
  readonly op: "replace" | "delete";
  readonly holdsData: boolean;
  /** As reports spell a path. */
  readonly file?: string;
  readonly line?: number;
  /** Whether `file` and `line` date from an earlier update, so that other code may be there now. */
  readonly isOldPosition: boolean;
  /** The resource whose replacement is the only reason for this one's. */
  readonly through?: string;
  /** The option that would keep a renamed resource. */
  readonly alias?: string;
  /** `retainOnDelete`: the old one leaves state and stays in the cloud. */
  readonly isRetained: boolean;
  readonly isProtected: boolean;
  /** Whether `allowMove` covers it. */
  readonly isAllowed: boolean;
}
