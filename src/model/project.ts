import type { Location } from "./location";
import type { Properties } from "./resource";

export const BASELINE_FILE_NAME = "safe-providers-baseline.json";

/** What `Pulumi.yaml` says. */
export interface Project {
  readonly name: string;
  /** The absolute path of the project file, and of its folder. */
  readonly file: string;
  readonly dir: string;
  /** `nodejs`, `python`, `go`, `dotnet`, `java`, `yaml`, or whatever else the file names, in lower case. */
  readonly runtime: string;
  readonly runtimeOptions: Readonly<Record<string, unknown>>;
  /** `main`, as an absolute path to a file or a folder. */
  readonly main?: string;
  /** Whether `options.refresh` is `always`. */
  readonly refreshesAlways: boolean;
  /** The provider plugins that it takes from folders of its own, under `plugins` or `packages`. */
  readonly plugins: readonly ProjectPlugin[];
}

export interface ProjectPlugin {
  readonly name: string;
  readonly version?: string;
  /** An absolute path. */
  readonly dir: string;
}

/**
 * A stack's config as the engine would merge it. It records which keys are set, but keeps only the values listed here.
 */
export interface StackConfig {
  /** Whether a key such as `aws:region` has a value that is not empty. A secure value counts. */
  has(key: string): boolean;
  /** Whether a key's value is plainly a path: one line of text with no `{`. A secure value is not. */
  isPath?(key: string): boolean;
  /** The config's inputs for a package's default provider that decide a target. A secure value is `ENCRYPTED`. */
  placeInputs(pulumiPackage: string): Properties;
  /** The entries of `safe-providers:allowMove`. */
  readonly allowedMoves: readonly string[];
  /** Whether `pulumi:disable-default-providers` covers a package. */
  disablesDefaultProvider(pulumiPackage: string): boolean;
}

/** One `Pulumi.<stack>.yaml`. */
export interface StackFile {
  readonly name: string;
  /** The `config:` key, or the start of the file. */
  readonly location: Location;
  readonly config: StackConfig;
  /** Whether `environment:` brings in ESC values, which no file shows. */
  readonly usesEnvironment: boolean;
}

/** What a project's files say of a provider's version. */
export interface PinnedVersion {
  /**
   * `exact` is from a lock file or an exact pin, and `range` from a manifest that has neither. `upstream` marks a
   * parameterized provider, such as one bridged from Terraform, whose version numbers are unrelated to those of the
   * Pulumi provider with the same name.
   */
  readonly kind: "exact" | "range" | "upstream";
  /** The Pulumi package, such as `aws-native` or `time`. */
  readonly package: string;
  /** A semantic version with no `v`. For `range`, and for an `upstream` of unknown version, an npm range. */
  readonly version: string;
  /** The SDK's name in its own registry, such as `@pulumiverse/time`. */
  readonly dependency: string;
  readonly location: Location;
}
