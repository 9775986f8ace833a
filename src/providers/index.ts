import { cached } from "../model/collections";
import type { Shell } from "../model/place";
import type { Environment, Run } from "../model/policy";
import { alicloud } from "./alicloud";
import { aws, awsNative } from "./aws";
import { azure, azuread, azureNative, azurerm } from "./azure";
import { datadog } from "./datadog";
import { gcp, google, googleBeta, googleNative } from "./gcp";
import { github } from "./github";
import { kubernetes } from "./kubernetes";
import { cloudflare, digitalocean, oci, openstack, scaleway } from "./plain";
import { inputsOf, type ProviderPackage, type Target } from "./target";

export const PACKAGES: readonly ProviderPackage[] = [
  ...[aws, awsNative, alicloud, oci, scaleway, gcp, openstack],
  ...[googleNative, azure, azureNative, kubernetes, github],
  ...[google, googleBeta, azurerm, azuread, cloudflare, datadog, digitalocean],
];

/** Every target that a provider's settings, and so a stack's files, have a say in. */
export const ALL_TARGETS: readonly Target[] = PACKAGES.flatMap(({ targets }) => targets).filter(
  ({ isOwnOnly }) => !isOwnOnly,
);

const EXPECTED = ALL_TARGETS.filter(({ pinning }) => pinning === "expected");

/** The regions that a stack's config should pin, and the other targets that it should. */
export const REGIONS = EXPECTED.filter(({ kind }) => kind === "region");
export const TARGETS = EXPECTED.filter(({ kind }) => kind !== "region");
export const AWS_ACCOUNTS = ALL_TARGETS.filter(({ pinning }) => pinning === "on request");

/** Every input that has a say in where one of the targets points. */
export const PLACE_INPUTS: ReadonlySet<string> = new Set(ALL_TARGETS.flatMap(inputsOf));

export const packageNamed = cached((name: string | undefined) => PACKAGES.find((each) => each.name === name));

export function targetsOf(pulumiPackage: string | undefined): readonly Target[] {
  return packageNamed(pulumiPackage)?.targets ?? [];
}

export function regionOf(pulumiPackage: string | undefined): Target | undefined {
  return REGIONS.find((region) => region.package === pulumiPackage);
}

export function targetOf(pulumiPackage: string | undefined): Target | undefined {
  return TARGETS.find((target) => target.package === pulumiPackage);
}

/** The name of the variable that fills the setting in for this run. An audit's environment is not the stack's. */
export function fallbackVariable(target: Target, run: Run): string | undefined {
  return run.stack && target.variables.find((name) => run.env[name]);
}

/** A shell that has this machine's files, and no variable that chooses a target. */
export function filesOnly(env: Environment): Shell {
  const names = ["HOME", "USERPROFILE", ...PACKAGES.flatMap(({ fileVariables = [] }) => fileVariables)];
  return { env: Object.fromEntries(names.map((name) => [name, env[name]])) };
}
