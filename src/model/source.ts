import type { Location, RelatedLocation } from "./location";
import type { ProviderInput } from "./provider-input";

/** All that policies know of a program's source. It holds no syntax, so a policy is the same for every language. */
export interface SourceFacts {
  /** The source files that these facts cover. */
  readonly files: readonly string[];
  readonly constructions: readonly Construction[];
  readonly creatingApplies: readonly CreatingApply[];
  readonly awaitedOutputs: readonly AwaitedOutput[];
  readonly strayChildren: readonly StrayChild[];
  readonly foreignProviders: readonly ForeignProvider[];
  readonly unchecked: readonly UncheckedSource[];
  readonly waiverComments: readonly WaiverComment[];
  /** Files with a syntax error, whether or not it is likely to hide a finding. */
  readonly garbled: readonly string[];
}

/** Stands for a name that the source writes as a string or a number. */
export const HIDDEN_NAME = "…";

export type LanguageId = "typescript" | "python" | "go" | "csharp" | "java" | "yaml";

/** The code that declares one resource. */
export interface Construction {
  readonly language: LanguageId;
  readonly location: Location;
  /** The class as the source spells it, such as `aws.s3.Bucket`. */
  readonly label: string;
  /** `component` is a class of the program's own. `read` is `X.get(…)` or a stack reference. */
  readonly kind: "resource" | "provider" | "read" | "component";
  /** The Pulumi package, such as `aws-native`. A class of the program's own has none. */
  readonly package?: string;
  /**
   * Where whole-namespace imports leave `package` in doubt: the packages that may declare the class. The class may also
   * come from an unrelated library.
   */
  readonly possiblePackages?: readonly string[];
  /** The class's own name, such as `Bucket`. */
  readonly className: string;
  /** The resource's name, where it is a literal. */
  readonly name?: string;
  /** Set only when the name is certainly built from an Output. */
  readonly nameFrom?: { readonly origin: "stringified-output" | "apply-value"; readonly location: Location };
  /** The resource's arguments. */
  readonly inputs: Keys;
  /** For a provider whose arguments depend on conditions: their keys on each code path, if every path is known. */
  readonly inputsOnEachBranch?: readonly (readonly string[])[];
  /** The resource's options, by their names in TypeScript: `provider`, `providers`, `parent`, `import`, … */
  readonly options: Keys;
  /** The location of its `import` option. */
  readonly importOption?: Location;
  /** Whether that option is meant to stay, as when config, a lookup or the caller switches it on. */
  readonly importIsSwitched?: boolean;
  /** For a provider: what its credentials, kubeconfig and project are made of, by key. */
  readonly providerInputs?: Readonly<Record<string, ProviderInput>>;
  /** The constructions that its `provider` option can refer to, if all are known. Computed only for GCP. */
  readonly providerAt?: readonly Location[];
  /** The exact version that its `version` option, or its provider's, gives. Read only in YAML programs. */
  readonly versionOption?: string;
  /** Whether the program's entry point leads here. False in a library, and in files or code that nothing uses. */
  readonly reachable: boolean;
  /** True only when nothing can give it an explicit provider: no option, no parent and no transform. */
  readonly usesDefaultProvider: boolean;
  /**
   * Follows a resource's options, and those of its parents, back to where they are written. True only if they are all
   * known, and nothing gives it a provider of this package. It is a function because few checks need the answer.
   */
  readonly inheritsDefaultProvider?: (pulumiPackage: string) => boolean;
  /** A transform that may or may not give it a provider, where nothing else can. */
  readonly undecidedBy?: Location;
}

/** The keys that an object is given, in camelCase. A key whose value is plainly null is left out. */
export interface Keys {
  readonly given: readonly string[];
  /** False when there may be more, as with a spread or a value that we cannot follow. */
  readonly complete: boolean;
}

/**
 * What a callback's value can decide, strongest first: how many resources there are, whether one exists, its name, its
 * inputs.
 */
export const DECISIONS = ["count", "existence", "name", "inputs"] as const;
export type Decision = (typeof DECISIONS)[number];

/** The innermost `apply` around a construction. */
export interface CreatingApply {
  readonly language: LanguageId;
  /** The `apply` token. */
  readonly location: Location;
  /** That token's text: `apply`, `ApplyT`, `applyValue`, … */
  readonly method: string;
  /** The named function or class around the `apply`, if any. */
  readonly within?: string;
  /** The first resource that the callback can create. */
  readonly created: Pick<Construction, "label" | "kind" | "name" | "location">;
  /** All that it can create. A helper that it calls twice counts twice. */
  readonly creates: readonly Pick<Construction, "label" | "name">[];
  /** The call path from the callback: each call, and then the construction. */
  readonly way: readonly RelatedLocation[];
  /** The most that the callback's value decides about any of those resources. It selects the fix that is suggested. */
  readonly decides: Decision;
  /** What else it decides, besides inputs. */
  readonly alsoDecides?: readonly Decision[];
  /** Whether the call path has a loop or a condition that may or may not depend on the value. */
  readonly mayDecideMore?: boolean;
  /** Whether it creates more than one resource, not counting the children of components. */
  readonly createsSeveral?: boolean;
  /** Whether the callback only waits for the value, and never reads it. */
  readonly isValueUnused?: boolean;
  /** The first named function through which the callback creates a resource. */
  readonly helper?: string;
  /** Whether the `apply` itself runs in the callback of another. */
  readonly isNested?: boolean;
  /** True only when the callback's value comes from config, stack references and literals alone. */
  readonly valueIsKnown: boolean;
}

/** Code that waits for an Output whose value may be unknown in a preview. */
export interface AwaitedOutput {
  readonly language: LanguageId;
  readonly location: Location;
  /** The first resource that is created after it. */
  readonly created: Construction;
  /** Every resource that the wait delays, in the same function and in the functions that wait for that one. */
  readonly creates: readonly Construction[];
}

/** Something that a component creates or looks up, and that certainly has neither a parent nor a provider. */
export interface StrayChild extends Pick<Construction, "location" | "label" | "name" | "package" | "className"> {
  /** A YAML component is the parent of all that it declares. */
  readonly language: Exclude<LanguageId, "yaml">;
  /** An invoke's `className` is the function's own name. */
  readonly kind: "resource" | "read" | "component" | "invoke";
  readonly component: string;
  /** Whether the code can name the component's object, as `this`, `self` or a variable. */
  readonly canNameComponent: boolean;
  /** If `canNameComponent` is false: the function that the code is in. */
  readonly helper?: string;
  /** For an inner component: whether its constructor has no parameter for options. */
  readonly takesNoOptions?: boolean;
}

/** A custom resource whose `provider` option is certainly a provider of another package. */
export interface ForeignProvider {
  readonly location: Location;
  readonly made: Construction;
  readonly providerPackage: string;
}

/** Source that could hide a finding and was not checked. */
export interface UncheckedSource {
  readonly location: Location;
  readonly cause: "missing" | "unreadable" | "too-large" | "syntax" | "manifest" | "unsupported";
  /** Completes "The file …", as in "is larger than the limit of 2 MB". */
  readonly reason: string;
}

/** A comment that holds `safe-providers-ignore`. */
export interface WaiverComment {
  readonly location: Location;
  /** The comment from `safe-providers-ignore` on, less any closing delimiter. */
  readonly text: string;
  /** The line that it applies to: its own when it shares one with code, else the next line of code. */
  readonly targetLine: number;
}

export const NO_SOURCE: SourceFacts = {
  files: [],
  constructions: [],
  creatingApplies: [],
  awaitedOutputs: [],
  strayChildren: [],
  foreignProviders: [],
  unchecked: [],
  waiverComments: [],
  garbled: [],
};

export function mergeFacts(parts: readonly SourceFacts[]): SourceFacts {
  return {
    files: joined(parts.map((part) => part.files)),
    constructions: joined(parts.map((part) => part.constructions)),
    creatingApplies: joined(parts.map((part) => part.creatingApplies)),
    awaitedOutputs: joined(parts.map((part) => part.awaitedOutputs)),
    strayChildren: joined(parts.map((part) => part.strayChildren)),
    foreignProviders: joined(parts.map((part) => part.foreignProviders)),
    unchecked: joined(parts.map((part) => part.unchecked)),
    waiverComments: joined(parts.map((part) => part.waiverComments)),
    garbled: joined(parts.map((part) => part.garbled)),
  };
}

/** `flat` would take a fifth of the whole check, where hundreds of projects share thousands of facts. */
function joined<Item>(lists: readonly (readonly Item[])[]): Item[] {
  return ([] as Item[]).concat(...lists);
}
