import type { Told } from "./could-not-tell";

/** What is known about passing a deployed provider's resources to a provider of this run. */
export interface Handover {
  /** The inputs that differ. It leaves out inputs that are unknown in a preview or encrypted in state. */
  readonly changedInputs: readonly string[];
  /** The inputs that are encrypted in state, and so may differ too. */
  readonly encryptedInputs: readonly string[];
  /** The plugin's answer: the inputs for which it replaces the provider and all its resources. */
  readonly replacingInputs: Told<readonly string[]>;
  /** Whether the CLI is an old one that replaces any resource that changes provider, whatever the plugin says. */
  readonly isReplacedByCli: boolean;
  /** The cluster's answer: whether it holds the deployed objects. `undefined` where there was no need to ask. */
  readonly holdsObjects?: Told<boolean>;
}

/** From this release, the CLI asks the plugin before it replaces a resource that changes provider. */
export const CLI_THAT_ASKS = "3.151";
