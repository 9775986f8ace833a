import type * as CrossGuard from "@pulumi/policy";
import { policies as definitions } from "../policies";
import { processHost } from "./pack/host";
import { adaptPolicies, PACK_METADATA, PACK_NAME, packReadme } from "./pack/pack";
import type { SafeProvidersConfig } from "./pack/typed-config";

export type { ConfigLevel } from "./config/config";
export type { Advisory } from "./knowledge/advisories";
export type { Exemption, WaiverOptions } from "./model/waiver";
export type { PolicyConfig, SafeProvidersConfig } from "./pack/typed-config";

/** What makes a pack a team's own. */
export interface PackOptions extends Partial<CrossGuard.PolicyPackArgs> {
  /** The default is `safe-providers`. */
  readonly name?: string;
  /** Further policies, which run after ours. `all` does not apply to them. */
  readonly policies?: CrossGuard.Policies;
}

/**
 * Our policies, to spread among others in `new PolicyPack`. `config` sets their defaults, which
 * `--policy-pack-config` and Pulumi Cloud can still override. Call it once in a pack.
 */
export function safeProviderPolicies(config: SafeProvidersConfig = {}): CrossGuard.Policies {
  return adaptPolicies(definitions, { ...config }, processHost());
}

/** Starts a policy pack with our policies. `config` is as for `safeProviderPolicies`. */
export function startPolicyPack(config: SafeProvidersConfig = {}, options: PackOptions = {}): CrossGuard.PolicyPack {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- importing this package must not load gRPC
  const { PolicyPack } = require("@pulumi/policy") as typeof CrossGuard;
  const { name = PACK_NAME, policies: further = [], ...metadata } = options;
  const policies = [...safeProviderPolicies(config), ...further];
  return new PolicyPack(name, { ...PACK_METADATA, readme: packReadme(policies), ...metadata, policies });
}
