/** What the machine that runs Pulumi adds to a provider's inputs: its variables, and the files that they lead to. */
export interface Shell {
  readonly env: Readonly<Record<string, string | undefined>>;
}

export function configKey(target: { readonly package: string; readonly key: string }): string {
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
