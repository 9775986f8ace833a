import type { Target } from "../model/place";
import type { Run } from "../model/policy";

export interface Region extends Target {
  /** False where having no region is normal, so that only one from the environment is a mistake. */
  readonly required: boolean;
}

/** A target other than a region that a stack's config should pin. */
export interface OtherTarget extends Target {
  /** Other keys that settle the matter just as well. */
  readonly alternatives: readonly string[];
}

const AWS_VARIABLES = ["AWS_REGION", "AWS_DEFAULT_REGION"];
const PROJECT_VARIABLES = ["GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"];

export const REGIONS: readonly Region[] = [
  { package: "aws", required: true, perResource: true, variables: AWS_VARIABLES },
  { package: "aws-native", required: true, variables: AWS_VARIABLES },
  { package: "alicloud", required: true, variables: ["ALICLOUD_REGION", "ALIBABA_CLOUD_REGION"] },
  { package: "oci", required: true, variables: ["TF_VAR_region", "OCI_REGION"] },
  { package: "scaleway", required: true, perResource: true, variablesWin: true, variables: ["SCW_DEFAULT_REGION"] },
  {
    package: "gcp",
    required: false,
    perResource: true,
    variables: ["GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"],
  },
  { package: "openstack", required: false, perResource: true, variables: ["OS_REGION_NAME"] },
].map((region) => ({ ...region, key: "region", kind: "region", noun: "region", optional: !region.required }));

const PROJECT = {
  key: "project",
  kind: "project",
  noun: "project",
  variables: PROJECT_VARIABLES,
  perResource: true,
  alternatives: [],
} as const;
const SUBSCRIPTION = {
  key: "subscriptionId",
  kind: "subscription",
  noun: "subscription",
  variables: ["ARM_SUBSCRIPTION_ID"],
  alternatives: [],
} as const;

export const TARGETS: readonly OtherTarget[] = [
  { package: "gcp", ...PROJECT },
  { package: "google-native", ...PROJECT },
  { package: "azure", ...SUBSCRIPTION },
  { package: "azure-native", ...SUBSCRIPTION },
  {
    package: "kubernetes",
    key: "context",
    kind: "cluster",
    noun: "context",
    variables: ["KUBECONFIG"],
    alternatives: ["cluster", "renderYamlToDirectory"],
  },
  {
    package: "github",
    key: "owner",
    kind: "owner",
    noun: "owner",
    variables: ["GITHUB_ORGANIZATION", "GITHUB_OWNER"],
    variablesWin: true,
    alternatives: ["organization"],
  },
];

/** `allowedAccountIds` selects no account, but makes the provider refuse any other. alicloud lacks it. */
const ACCOUNT = { key: "allowedAccountIds", kind: "account", noun: "account", variables: [] } as const;

/** Every target that is compared with state. */
export const ALL_TARGETS: readonly Target[] = [
  ...REGIONS,
  ...TARGETS,
  ...["aws", "aws-native", "alicloud"].map((name) => ({ package: name, ...ACCOUNT })),
  { package: "scaleway", ...PROJECT, key: "projectId", variables: ["SCW_DEFAULT_PROJECT_ID"], variablesWin: true },
];

/** The inputs that name a role to assume. Where a provider has several, the first here is assumed last. */
export const ROLE_INPUTS = ["assumeRoles", "assumeRole", "assumeRoleWithWebIdentity"];

/** A role's ARN holds its account. A profile does not pin one, as each machine has its own of that name. */
export const AWS_ACCOUNTS: readonly OtherTarget[] = ["aws", "aws-native"].map((name) => ({
  package: name,
  ...ACCOUNT,
  alternatives: ROLE_INPUTS,
}));

/** Every input that has a say in where one of the targets points. */
export const PLACE_INPUTS: ReadonlySet<string> = new Set([
  ...ALL_TARGETS.map(({ key }) => key),
  ...ROLE_INPUTS,
  ...["profile", "organization", "kubeconfig", "cluster", "clusterIdentifier", "renderYamlToDirectory"],
]);

export function targetsOf(pulumiPackage: string | undefined): Target[] {
  return ALL_TARGETS.filter((target) => target.package === pulumiPackage);
}

export function regionOf(pulumiPackage: string | undefined): Region | undefined {
  return REGIONS.find((region) => region.package === pulumiPackage);
}

export function targetOf(pulumiPackage: string | undefined): OtherTarget | undefined {
  return TARGETS.find((target) => target.package === pulumiPackage);
}

/** The name of the variable that fills the setting in for this run. An audit's environment is not the stack's. */
export function fallbackVariable(placement: Target, run: Run): string | undefined {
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
