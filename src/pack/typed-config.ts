import type { ConfigLevel } from "../core/config";
import type { WaiverOptions } from "../core/options";

/** One policy's entry: a level, or an object with a level and options. */
export type PolicyConfig<Own = unknown> =
  ConfigLevel | ({ readonly enforcementLevel?: ConfigLevel } & WaiverOptions & Own);

/** The same shape as the JSON that `--policy-pack-config` takes. A test keeps it in step with the policies. */
export interface SafeProvidersConfig {
  /** The level of every policy that has none below. It also switches on those that are off by default. */
  readonly all?: ConfigLevel;
}
