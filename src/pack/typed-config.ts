import type { ConfigLevel } from "../config/config";
import type { WaiverOptions } from "../config/options";
import type { Advisory } from "../knowledge/advisories";

/** One policy's entry: a level, or an object with a level and options. */
export type PolicyConfig<Own = unknown> =
  ConfigLevel | ({ readonly enforcementLevel?: ConfigLevel } & WaiverOptions & Own);

interface AdvisoryOptions {
  /** Advisories of your own, checked beside the built-in ones. */
  readonly advisories?: readonly Advisory[];
}

interface AllowOptions {
  /** Packages whose default provider may be used. It replaces the default list. */
  readonly allow?: readonly string[];
}

/** The same shape as the JSON that `--policy-pack-config` takes. A test keeps it in step with the policies. */
export interface SafeProvidersConfig {
  /** The level of every policy that has none below. It also switches on those that are off by default. */
  readonly all?: ConfigLevel;
  readonly "default-provider-region"?: PolicyConfig;
  readonly "provider-urn-from-output"?: PolicyConfig;
  readonly "provider-region-from-output"?: PolicyConfig;
  readonly "time-provider-version"?: PolicyConfig<AdvisoryOptions>;
  readonly "resource-in-apply"?: PolicyConfig;
  readonly "unchecked-source"?: PolicyConfig;
  readonly "explicit-provider-region"?: PolicyConfig;
  readonly "default-provider-target"?: PolicyConfig;
  readonly "no-default-providers"?: PolicyConfig<AllowOptions>;
  readonly "kubernetes-cluster-identifier"?: PolicyConfig;
  readonly "resource-name-from-output"?: PolicyConfig;
  readonly "provider-known-bad-version"?: PolicyConfig<AdvisoryOptions>;
  readonly "time-rotation-needs-refresh"?: PolicyConfig;
  readonly "time-rotation-single-unit"?: PolicyConfig;
  readonly "leftover-import"?: PolicyConfig;
  readonly "beanstalk-instance-profile"?: PolicyConfig;
}
