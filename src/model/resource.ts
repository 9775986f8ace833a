/** Replaces each value that the engine does not know yet. Reading it never throws. */
export const UNKNOWN: unique symbol = Symbol("unknown");

/** Plain data, with `UNKNOWN` anywhere in it. Secrets arrive decrypted, so only a target's value may be printed. */
export type Properties = Readonly<Record<string, unknown>>;

export interface ProviderReference {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly props: Properties;
  /** Whether an input is or holds a secret. Also true when that is not known. */
  isSecret(key: string): boolean;
}

/** A resource as the engine shows it. `props` holds its inputs. */
export interface Resource extends ProviderReference {
  readonly provider?: ProviderReference;
  /** The URN that it has in state, if the engine found it there by an alias. */
  readonly aliases: readonly string[];
}

/** A resource as a stack policy sees it. `props` holds its outputs. */
export interface StackResource extends Resource {
  readonly parent?: string;
  /** For each input, the resources whose outputs went into it. */
  readonly propertyDependencies: Readonly<Record<string, readonly StackResource[]>>;
}

export const ROOT_STACK_TYPE = "pulumi:pulumi:Stack";
