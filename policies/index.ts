import type { Policy } from "../src/model/policy";
import { beanstalkInstanceProfile } from "./beanstalk-instance-profile";
import { defaultProviderRegion } from "./default-provider-region";
import { defaultProviderTarget } from "./default-provider-target";
import { explicitProviderRegion } from "./explicit-provider-region";
import { kubernetesClusterIdentifier } from "./kubernetes-cluster-identifier";
import { leftoverImport } from "./leftover-import";
import { noDefaultProviders } from "./no-default-providers";
import { providerKnownBadVersion } from "./provider-known-bad-version";
import { providerRegionFromOutput } from "./provider-region-from-output";
import { providerUrnFromOutput } from "./provider-urn-from-output";
import { resourceInApply } from "./resource-in-apply";
import { resourceNameFromOutput } from "./resource-name-from-output";
import { timeProviderVersion } from "./time-provider-version";
import { timeRotationNeedsRefresh } from "./time-rotation-needs-refresh";
import { timeRotationSingleUnit } from "./time-rotation-single-unit";
import { uncheckedSource } from "./unchecked-source";

/** Every policy, in the order that the docs list them. */
export const policies: readonly Policy[] = [
  defaultProviderRegion,
  providerUrnFromOutput,
  providerRegionFromOutput,
  timeProviderVersion,
  resourceInApply,
  uncheckedSource,
  explicitProviderRegion,
  defaultProviderTarget,
  noDefaultProviders,
  kubernetesClusterIdentifier,
  resourceNameFromOutput,
  providerKnownBadVersion,
  timeRotationNeedsRefresh,
  timeRotationSingleUnit,
  leftoverImport,
  beanstalkInstanceProfile,
];
