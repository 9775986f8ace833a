import type { Told } from "./could-not-tell";

/** What is known of one step: the resources of a deployed provider pass to a provider of this run. */
export interface Handover {
  /** The inputs that differ. One that a preview does not know yet, or that is encrypted in state, is not among them. */
  readonly changedInputs: readonly string[];
  /** The inputs that are encrypted in state, and so may differ too. */
  readonly encryptedInputs: readonly string[];
  /** The plugin's answer: the inputs for which it replaces the provider and all its resources. */
  readonly replacingInputs: Told<readonly string[]>;
  /** Whether the CLI is an old one that replaces a resource for going to another provider, whatever the plugin says. */
  readonly isReplacedByCli: boolean;
  /** The cluster's answer: whether it holds the deployed objects. `undefined` where there was no need to ask. */
  readonly holdsObjects?: Told<boolean>;
}

/** From this release, the CLI asks the plugin before it replaces a resource that goes to another provider. */
export const CLI_THAT_ASKS = "3.151";
