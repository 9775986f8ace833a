// Lookups whose answer is the same whichever region, account or project the provider points to.

export interface LookupInput {
  readonly key: string;
  /** Its value, where the source shows that. */
  readonly text?: string;
}

/** By package: functions that compute from their inputs, or read what the cloud publishes for all its customers. */
const ALWAYS = new Map([
  ["aws", /^(policydocument|arn|ipranges|partition|serviceprincipal|billingserviceaccount)$/],
  ["gcp", /^(iampolicy|netblockipranges|lbipranges|uptimecheckips)$/],
  ["azuread", /^applicationpublishedappids$/],
  ["cloudflare", /^ipranges$/],
  ["fastly", /^fastlyipranges$/],
  ["github", /^ipranges$/],
]);

/** The policies that AWS manages have the same ARN or ID in every account. */
const MANAGED_ARN = /^arn:aws[\w-]*:iam::aws:/;
const MANAGED_NAMES = new Map([
  ["policy", /^(AWS|Amazon|CloudWatch)[A-Z]|^(Administrator|PowerUser|ReadOnly|ViewOnly)Access$/],
  ["cachepolicy", /^Managed-/],
  ["originrequestpolicy", /^Managed-/],
  ["responseheaderspolicy", /^Managed-/],
]);

/** `name` is a function's as any SDK spells it, or the class of a resource that is read. */
export function isSameForEveryProvider(pulumiPackage: string, name: string, inputs: readonly LookupInput[]): boolean {
  const subject = name
    .toLowerCase()
    .replaceAll("_", "")
    .replace(/^(get|lookup|list)|(output|plain)$/g, "");
  if (ALWAYS.get(pulumiPackage)?.test(subject)) return true;
  // These two are neither regional nor zonal. Once they name their project, the provider gives them only credentials.
  if (pulumiPackage === "gcp") return /^(project|image)$/.test(subject) && inputs.some(namesProject);
  if (pulumiPackage !== "aws") return false;
  const isManaged = ({ key, text = "" }: LookupInput): boolean =>
    MANAGED_ARN.test(text) || (key === "name" && MANAGED_NAMES.get(subject)?.test(text) === true);
  return inputs.some(isManaged);
}

function namesProject({ key }: LookupInput): boolean {
  return key === "project" || key === "projectId";
}
