/** What the machine that runs Pulumi adds to a provider's inputs: its variables, and the files that they lead to. */
export interface Shell {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The folder that plugins run in, and so the one that a relative path in an input starts from. */
  readonly dir?: string;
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

/** The marks that two places differ in. `to` is missing where the run has lost the setting. */
export interface Move {
  readonly from: Mark;
  readonly to?: Mark;
}

/** Two places that are not shown to be the same. */
export interface Difference {
  readonly before: Place;
  readonly after: Place;
  /** `undefined` when the two cannot be compared. */
  readonly move?: Move;
  /** Why they cannot be compared, where the target's own comparison knows. */
  readonly doubt?: string;
}

/** Stands for a secret in state or in a stack file that was not decrypted. */
export const ENCRYPTED: unique symbol = Symbol("encrypted");
