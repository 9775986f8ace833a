/** A provider setting that decides where resources go. Its stack config key is `<package>:<key>`. */
export interface Target {
  readonly package: string;
  readonly key: string;
  readonly kind: "region" | "account" | "project" | "subscription" | "cluster" | "owner";
  /** What people call the setting. */
  readonly noun: string;
  /** The environment variables that it falls back to, in order. */
  readonly variables: readonly string[];
  /** Whether those variables win even over a value that the provider is given. */
  readonly variablesWin?: boolean;
  /** Whether a resource may name its own, in an input of the same name. */
  readonly perResource?: boolean;
  /** Whether having none is normal. */
  readonly optional?: boolean;
}

export function configKey(target: Pick<Target, "package" | "key">): string {
  return `${target.package}:${target.key}`;
}

/** One thing that tells a place from others. A cluster may be known by its identifier, its server and its context. */
export interface Mark {
  readonly kind: "value" | "profile" | "identifier" | "server" | "cluster" | "context";
  readonly value: string;
  readonly isSecret: boolean;
}

/** Where one target of a provider or a resource points. */
export interface Place {
  /** The surest first. With none, the place is not known. */
  readonly marks: readonly Mark[];
  /** Whether the inputs say anything of it, even something encrypted. If not, it is left to whoever runs Pulumi. */
  readonly isSet: boolean;
  /** The encrypted input that would have told more. */
  readonly encrypted?: string;
}

/** Stands for a secret in state or in a stack file. We never decrypt one. */
export const ENCRYPTED: unique symbol = Symbol("encrypted");
