import type { EngineFinding, FileFinding, Level, Note } from "./finding";
import type { PinnedVersion, Project, StackConfig, StackFile } from "./project";
import type { Resource, StackResource } from "./resource";
import type { SourceFacts } from "./source";

/** A rule: its metadata, and pure checks. The pack and the command are two adapters over the same list of these. */
export interface Policy {
  readonly name: string;
  readonly displayName: string;
  /** One short sentence. Pulumi prints it above every finding. */
  readonly description: string;
  readonly level: Level;
  readonly severity: "low" | "medium" | "high" | "critical";
  readonly tags: readonly string[];
  readonly remediation: string;
  /** A JSON Schema for each option besides `exemptions` and `allowLocalWaivers`, which every policy has. */
  readonly options?: Readonly<Record<string, OptionSchema>>;
  /** What is wrong with the options that a schema cannot say. Each problem names its option and entry. */
  validateOptions?(options: Options): string[];

  /** The one type that `checkResource` looks at, if there is only one. It spares the SDK decoding all the others. */
  readonly resourceType?: string;
  /** In a preview or an audit: one resource, before it is created. */
  checkResource?(resource: Resource, run: Run): EngineFinding[];
  /** A type without which `checkStack` has nothing to say. */
  readonly stackType?: string;
  /** In a preview or an audit: the whole stack. In an update this runs after the resources were created. */
  checkStack?(resources: readonly StackResource[], run: Run): EngineFinding[];
  /** In a preview: what the source adds to the engine's view. It is reported on the root stack resource. */
  checkProgram?(files: ProjectFiles, run: Run): FileFinding[];
  /** In `safe-providers check`: all that the files show. */
  checkFiles?(files: ProjectFiles, context: FilesContext): FileFinding[];
}

export type Options = Readonly<Record<string, unknown>>;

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

/** One preview, update or audit, as one policy sees it. */
export interface Run {
  /** The stack being deployed. An audit has none, and so neither config nor source. */
  readonly stack?: { readonly name: string; readonly config: StackConfig };
  /** The environment that Pulumi runs in. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** This policy's options, validated and with their defaults. */
  readonly options: Options;
  /** The program's files, or nothing in an audit or when its folder was not found. */
  readonly files?: ProjectFiles;
  /** Why the program's folder was not found, and what to do about it. */
  readonly notFound?: string;
  /** True only the first time that this policy passes `key` in this run, for findings that many resources share. */
  firstTime(key: string): boolean;
}

/** A project's files, or those of a library that has no project file. */
export interface ProjectFiles {
  /** The folder that baselines and exemptions name files from. */
  readonly dir: string;
  readonly project?: Project;
  readonly stacks: readonly StackFile[];
  readonly versions: readonly PinnedVersion[];
  readonly source: SourceFacts;
}

export interface FilesContext {
  readonly options: Options;
  note(note: Note): void;
}
