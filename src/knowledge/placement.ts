import type { Run } from "../model/policy";

/** A provider setting that decides where resources go. Its stack config key is `<package>:<key>`. */
export interface Placement {
  readonly package: string;
  readonly key: string;
  /** What people call it. */
  readonly noun: string;
  /** The environment variables that it falls back to, in order. */
  readonly variables: readonly string[];
}

export interface Region extends Placement {
  /** False where having no region is normal, so that only one from the environment is a mistake. */
  readonly required: boolean;
}

export interface Target extends Placement {
  /** Other keys that settle the matter just as well. */
  readonly alternatives: readonly string[];
}

const AWS_VARIABLES = ["AWS_REGION", "AWS_DEFAULT_REGION"];
const PROJECT_VARIABLES = ["GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"];

export const REGIONS: readonly Region[] = [
  { package: "aws", required: true, variables: AWS_VARIABLES },
  { package: "aws-native", required: true, variables: AWS_VARIABLES },
  { package: "alicloud", required: true, variables: ["ALICLOUD_REGION"] },
  { package: "oci", required: true, variables: ["TF_VAR_region", "OCI_REGION"] },
  { package: "scaleway", required: true, variables: ["SCW_DEFAULT_REGION"] },
  { package: "gcp", required: false, variables: ["GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"] },
  { package: "openstack", required: false, variables: ["OS_REGION_NAME"] },
].map((region) => ({ ...region, key: "region", noun: "region" }));

const PROJECT = { key: "project", noun: "project", variables: PROJECT_VARIABLES, alternatives: [] };
const SUBSCRIPTION = {
  key: "subscriptionId",
  noun: "subscription",
  variables: ["ARM_SUBSCRIPTION_ID"],
  alternatives: [],
};

export const TARGETS: readonly Target[] = [
  { package: "gcp", ...PROJECT },
  { package: "google-native", ...PROJECT },
  { package: "azure", ...SUBSCRIPTION },
  { package: "azure-native", ...SUBSCRIPTION },
  {
    package: "kubernetes",
    key: "context",
    noun: "context",
    variables: ["KUBECONFIG"],
    alternatives: ["cluster", "renderYamlToDirectory"],
  },
];

export function regionOf(pulumiPackage: string | undefined): Region | undefined {
  return REGIONS.find((region) => region.package === pulumiPackage);
}

export function targetOf(pulumiPackage: string | undefined): Target | undefined {
  return TARGETS.find((target) => target.package === pulumiPackage);
}

export function configKey(placement: Placement): string {
  return `${placement.package}:${placement.key}`;
}

/** The name of the variable that fills the setting in for this run. An audit's environment is not the stack's. */
export function fallbackVariable(placement: Placement, run: Run): string | undefined {
  return run.stack && placement.variables.find((name) => run.env[name]);
}

/** Whether a variable shows as an explicit provider's region, which hides from the engine that it was given none. */
export function variableShowsInProps(region: Region): boolean {
  return region.package !== "oci";
}

/** A whole kubeconfig names its own current context. A path does not: each machine has another file there. */
export function isKubeconfigContent(value: unknown): boolean {
  return typeof value === "string" && /[\n{]/.test(value.trim());
}
