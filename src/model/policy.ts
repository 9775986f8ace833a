import type { ConfigEdits } from "./config-edit";
import type { Told } from "./could-not-tell";
import type { DeployedProvider, DeployedStack } from "./deployed";
import type { EngineFinding, FileFinding, Level, Note } from "./finding";
import type { Handover } from "./handover";
import type { PinnedVersion, Project, StackConfig, StackFile } from "./project";
import type { ProviderReference, Resource, StackResource } from "./resource";
import type { SourceFacts } from "./source";

/**
 * A kind of fact that has to be gathered. `answers` come from plugins and clusters, and are declared along with
 * `state`.
 */
export type Need = "source" | "stacks" | "versions" | "state" | "answers" | "history";

export type Options = Readonly<Record<string, unknown>>;

/** A rule: its metadata, what it needs, and pure checks. `Name` and `Own`, its options, make up the config's type. */
export interface Policy<Name extends string = string, Own = Options> {
  readonly name: Name;
  readonly displayName: string;
  /** One short sentence. Pulumi prints it above every finding. */
  readonly description: string;
  readonly level: Level;
  readonly severity: "low" | "medium" | "high" | "critical";
  readonly tags: readonly string[];
  readonly remediation: string;
  /** Only what some enabled policy needs is gathered, and a check that reads anything else throws. */
  readonly needs: readonly Need[];
  /** A JSON Schema for each option besides `exemptions` and `allowLocalWaivers`, which every policy has. */
  readonly options?: { readonly [Option in keyof Own]: OptionSchema };
  /** Finds the problems with the options that a schema cannot express. Each problem names its option and entry. */
  validateOptions?(options: Own): string[];

  /** The one type that `checkResource` looks at, if there is only one. */
  readonly resourceType?: string;
  /** In a preview or an audit: one resource, before it is created. A CouldNotTell does not count as a pass. */
  checkResource?(resource: Resource, run: Run<Own>): Told<EngineFinding[]>;
  /** `checkStack` is skipped for a stack that has no resource of this type. */
  readonly stackType?: string;
  /** Whether `checkStack`, which is costly, may still find anything, given what `checkResource` has seen. */
  awaitsStack?(run: Run<Own>): boolean;
  /** In a preview or an audit: the whole stack. In an update this runs after the resources were created. */
  checkStack?(resources: readonly StackResource[], run: Run<Own>): Told<EngineFinding[]>;
  /**
   * Before a refresh or destroy: checks where this shell would point the providers in state. Those operations use the
   * providers in state, and consult no policy first.
   */
  checkShell?(run: Run<Own>): EngineFinding[];
  /** In a preview: what the source adds to the engine's view. It is reported on the root stack resource. */
  checkProgram?(files: ProjectFiles, run: Run<Own>): FileFinding[];
  /** In `safe-providers check`: all that the files show. */
  checkFiles?(files: ProjectFiles, context: FilesContext<Own>): FileFinding[];
}

/** The part of JSON Schema that options use. */
export interface OptionSchema {
  readonly type: "string" | "boolean" | "integer" | "array" | "object";
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly pattern?: string;
  readonly minLength?: number;
  readonly items?: OptionSchema;
  readonly properties?: Readonly<Record<string, OptionSchema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: false;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** One preview, update or audit, as one policy sees it. */
export interface Run<Own = Options> {
  /** The stack being deployed. An audit has none, and so neither config nor source. */
  readonly stack?: {
    readonly name: string;
    /** With its organisation where it has one, as `--stack` takes it. */
    readonly fullName: string;
    readonly config: StackConfig;
    readonly isPreview: boolean;
  };
  /** The environment that Pulumi runs in. */
  readonly env: Environment;
  /** The folder that the program and the plugins run in, if it is known. */
  readonly dir?: string;
  /** As YYYY-MM-DD. It is fixed at the start, so that nothing expires halfway through an update. */
  readonly today: string;
  /** This policy's options, validated and with their defaults. */
  readonly options: Own;
  /** The program's files, or why there are none: this is an audit, or its folder was not found. */
  readonly files: Told<ProjectFiles>;
  /** What was deployed when the run began, or why that is not known. */
  readonly state: Told<DeployedStack>;
  /** The handover of a deployed provider's resources to `provider`. Without `provider`, the deployed one keeps them. */
  handover(deployed: DeployedProvider, provider?: ProviderReference): Handover;
  /** The bugs that have stopped a policy that reads state, so far in this run. Each is a sentence. */
  readonly internalErrors: ReadonlySet<string>;
  /** False for a resource that `--target` or `--exclude` is known to leave alone. */
  mayChange(urn: string): boolean;
  /** Calls `create` once per run and returns the same value after that, for checks that keep data between resources. */
  remember<Memory>(create: () => Memory): Memory;
  /** Tells the user something that is not a finding, and so never blocks. */
  note(message: string): void;
  /** True only the first time that this policy passes `key` in this run, for findings that many resources share. */
  firstTime(key: string): boolean;
}

/** A project's files, or those of a library that has no project file. */
export interface ProjectFiles {
  /** The folder that the paths in baselines and exemptions are relative to. */
  readonly dir: string;
  readonly project?: Project;
  readonly stacks: readonly StackFile[];
  /** Whether there are more stack files, which are broken or were skipped. */
  readonly hasUncheckedStacks?: boolean;
  readonly versions: readonly PinnedVersion[];
  readonly source: SourceFacts;
  /** How the stacks' config differs from a commit's. A library, or a repository without a commit, has none. */
  readonly edits?: Told<ConfigEdits>;
}

export interface FilesContext<Own = Options> {
  readonly options: Own;
  note(note: Note): void;
}
