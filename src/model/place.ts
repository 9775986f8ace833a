/** What the machine that runs Pulumi adds to a provider's inputs: its variables, and the files that they lead to. */
export interface Shell {
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The folder that plugins run in, and so the one that a relative path in an input starts from. */
  readonly dir?: string;
}

export function configKey(target: { readonly package: string; readonly key: string }): string {
  return `${target.package}:${target.key}`;
}

/** One way to identify a place. A cluster may be known by its identifier, its server and its context. */
export interface Mark {
  readonly kind: "value" | "profile" | "identifier" | "server" | "cluster" | "context";
  readonly value: string;
  readonly isSecret: boolean;
}

/** Where one target of a provider or a resource points. */
export interface Place {
  /** The most reliable mark comes first. Empty if the place is unknown. */
  readonly marks: readonly Mark[];
  /** Whether the inputs set the place, even with an encrypted value. If not, it is left to whoever runs Pulumi. */
  readonly isSet: boolean;
  /** The name of an input that would identify the place better if it were not encrypted. */
  readonly encrypted?: string;
}

/** The marks in which two places differ. `to` is `undefined` if this run no longer has the setting. */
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
