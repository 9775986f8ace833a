/** Who issues a short-lived token for a cluster. */
export type ClusterIssuer = "eks" | "gke" | "digitalocean";

/** What the source shows of the value of a provider's input. It never holds the value. */
export interface ProviderInput {
  /** Set only when certain. A `path` is one line of literal text with no `{`. A `number` is a GCP project number. */
  readonly shape?: "empty" | "path" | "number" | "output" | "stringified-output";
  /** The keys that it is given, if it is an object. */
  readonly keys: readonly string[];
  /** The issuer of a short-lived token that the value contains. */
  readonly tokenOf?: ClusterIssuer;
}
