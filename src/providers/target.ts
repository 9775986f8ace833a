import type { DeployedProvider, DeployedResource } from "../model/deployed";
import type { Handover } from "../model/handover";
import type { Difference, Mark, Shell } from "../model/place";
import type { Properties, ProviderReference } from "../model/resource";
import type { InputReader } from "./inputs";

/** What we know of one provider package. */
export interface ProviderPackage {
  readonly name: string;
  readonly targets: readonly Target[];
  /** The environment variables that say where the package's files are. They name no target themselves. */
  readonly fileVariables?: readonly string[];
  /**
   * Inputs that hold credentials, and whose change never replaces the provider. State is not decrypted to compare them.
   */
  readonly credentials?: readonly string[];
  /** The inputs for which its plugin would replace the provider. Used only where the plugin cannot be asked. */
  replacingInputs?(succession: Succession): readonly string[];
  /** The part of an input whose change replaces the provider, where the rest may change from run to run. */
  replacingPart?(key: string, props: Properties, shell: Shell): unknown;
  /** What else a user should know of a replacement for these inputs: a further harm, and another way out. */
  replacementHints?(keys: readonly string[], succession: Succession): { harm?: string; wayOut?: string };
}

/** A deployed provider, the provider that takes over its resources in this run, and their handover. */
export interface Succession {
  readonly old: DeployedProvider;
  readonly provider: ProviderReference;
  readonly handover: Handover;
  /** As the provider's plugin sees it. */
  readonly shell: Shell;
  /** The stack's name, as `--stack` takes it. */
  readonly stack?: string;
}

/** What state holds of a resource, as far as it can show where the resource is. */
export interface StoredProperties {
  readonly type: string;
  readonly id?: string;
  readonly inputs: Properties;
  readonly outputs: Properties;
}

/** The kinds of target that are geographic. */
const GEOGRAPHIC = ["region", "location", "zone"] as const;

/**
 * A provider setting that decides where resources go. Its stack config key is `<package>:<key>`. A plain target needs
 * only the first five fields.
 */
export interface Target {
  readonly package: string;
  readonly key: string;
  readonly kind:
    | (typeof GEOGRAPHIC)[number]
    | "account"
    | "project"
    | "subscription"
    | "tenant"
    | "site"
    | "cluster"
    | "namespace"
    | "owner";
  /** What people call the setting. */
  readonly noun: string;
  /** The environment variables that it falls back to, in order. */
  readonly variables: readonly string[];
  /** Whether those variables win even over a value that the provider is given. */
  readonly variablesWin?: boolean;
  /** Whether having no value is normal, so that a place missing from state or from the run is not reported. */
  readonly optional?: boolean;
  /** The inputs besides `key` that have a say in where it points. */
  readonly otherInputs?: readonly string[];
  /** The key of the target that this one lies within. If that target moves, this one is not reported as well. */
  readonly within?: string;
  /** Whether a provider with these inputs has the target at all. */
  appliesTo?(props: Properties): boolean;

  /** Whether a stack should pin it: always, only under the option `requireAwsAccount`, or (if unset) never. */
  readonly pinning?: "expected" | "on request";
  /** Other keys that pin it just as well. */
  readonly alternatives?: readonly string[];
  /** Whether a variable's value stays out of an explicit provider's inputs. Most SDKs copy it in. */
  readonly hidesVariable?: boolean;
  /** Whether the provider has no input of this name, so that no fix may advise it. */
  readonly lacksKey?: boolean;
  /** Whether the setting is a list, of which we set one entry. */
  readonly isList?: boolean;

  /** Reads the place, where more than `key` and `variables` decide it. Only a run has a shell. */
  marksOf?(inputs: InputReader, shell?: Shell): (Mark | undefined)[];
  /** The value that this machine's files or the provider's default give, where neither the inputs nor a variable does. */
  fromFiles?(props: Properties, shell: Shell): string | undefined;
  /** The one spelling of a value that has several. */
  plainForm?(value: string): string;
  /** Takes the place of comparing marks. `undefined` means the same place. */
  compare?(succession: Succession): Difference | undefined;
  /** Whether a difference in marks is harmless: the place is the same after all, or is left to the shell. */
  isHarmless?(difference: Difference, succession: Succession): boolean;

  /** Whether a resource may name its own place, in an input called `key`. */
  isPerResource?(type: string, providerVersion: string | undefined): boolean;
  /** The path to that input, where it is not `key`. */
  ownPath?(type: string, props: Properties): readonly string[];
  /** Whether only that input decides a deployed resource's place, and no provider setting does. */
  readonly isOwnOnly?: boolean;
  /** Whether each resource that takes the place from its provider shows it in `evidenceIn`. The others have none. */
  readonly isShownByEach?: boolean;
  /**
   * Set where each resource that has the target shows it in its outputs, and the others have none. It is the value
   * that resources get from a provider without the setting.
   */
  readonly outputDefault?: string;
  /** Whether the provider copies its own value into that input, so that it may not be the program's choice. */
  readonly isCopied?: boolean;
  /** Whether a resource for which state shows no place has none, as a global one has no region. */
  isPlaceless?(resource: DeployedResource, providerVersion: string | undefined): boolean;

  /** What a resource's ID and outputs show of the place. Most resources show nothing. */
  evidenceIn?(stored: StoredProperties): string | undefined;
  /** Whether the place that two or more resources show overrules their provider's inputs. */
  readonly trustsEvidence?: boolean;
  /** Providers that agree in these inputs are in one place, so one provider's resources also show the other's place. */
  readonly sharedThrough?: readonly string[];
  /**
   * Whether state holds it as a secret whatever the user did, so that the value may be printed if resources show it.
   */
  readonly isAlwaysSecret?: boolean;

  /** What becomes of moved resources that are not replaced: the provider looks in the new place, or keeps to the old. */
  readonly ifNotReplaced?: "lost" | "left behind";
  /** The words after "Fix: to go back, ", where setting `key` to its old value is not the fix. */
  wayBack?(succession: Succession, difference: Difference): string;
  /** Further lines of a move's finding, for a change that may not be one. */
  otherWaysOut?(succession: Succession, difference: Difference): string[];
  /** The words after "Fix: ", where `compare` has a doubt. */
  readonly doubtFix?: string;
  /**
   * The words after "Fix: ", for a shell that points a deployed provider elsewhere. `deployed` is the place's label.
   * `undefined` where the usual words apply: set the variable, or restore the provider's input.
   */
  shellFix?(succession: Succession, deployed: string): string | undefined;
}

/** Every input that has a say in where a target points. */
export function inputsOf({ key, otherInputs = [] }: Target): string[] {
  return [key, ...otherInputs];
}

export function isGeographic({ kind }: Target): boolean {
  return GEOGRAPHIC.some((each) => each === kind);
}

/** Whether this provider copies its place into its resources' inputs. One that wraps a Terraform provider never does. */
export function copiesPlace(target: Target, provider: DeployedProvider | undefined): boolean {
  return target.isCopied === true && !provider?.parameterization;
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export const always = (): boolean => true;

/** The `region` output. An input of that name is about something else, such as where a stack set deploys. */
export function regionOutput({ inputs, outputs }: StoredProperties): string | undefined {
  return inputs.region === undefined ? textOf(outputs.region) : undefined;
}

/** A region that a stack should pin. */
export function region(pulumiPackage: string, variables: readonly string[], more: Partial<Target> = {}): Target {
  const names = { package: pulumiPackage, key: "region", kind: "region", noun: "region" } as const;
  return { ...names, variables, pinning: "expected", evidenceIn: regionOutput, ...more };
}

/** A place that each resource names in an input of its own, or else shows in the output of that name. */
export function ownTarget(pulumiPackage: string, kind: Target["kind"], more: Partial<Target> = {}): Target {
  const { key = kind } = more;
  const names = { package: pulumiPackage, key, kind, noun: kind, variables: [] };
  const evidenceIn = ({ outputs }: StoredProperties): string | undefined => textOf(outputs[key]);
  return { ...names, optional: true, isOwnOnly: true, isPerResource: always, evidenceIn, ...more };
}
