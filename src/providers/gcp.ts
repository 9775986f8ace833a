import { takesProject } from "../knowledge/gcp-projects";
import type { DeployedResource } from "../model/deployed";
import { isGiven } from "../model/values";
import { always, ownTarget, type ProviderPackage, region, type StoredProperties, type Target, textOf } from "./target";

/** GCP also takes `projects/shop`, and the URL of a region or a zone. */
const lastSegment = (value: string): string =>
  value.replace(/^.*\b(?:projects|regions|zones|locations)\/(?=[^/]+$)/, "");

/** Ignores an output that holds the project's number, since providers are given the ID. */
function projectIn({ outputs }: StoredProperties): string | undefined {
  return textOf(outputs.project)?.replace(/^(?:projects\/)?\d+$/, "") || undefined;
}

/** Whether a resource belongs to no project, such as a folder or an organisation's policy. */
function hasNoProject({ type, shownPlaces }: DeployedResource): boolean {
  const [, module, className = ""] = /^gcp:(\w+)\/\w+:(\w+)$/.exec(type) ?? [];
  return module !== undefined && !shownPlaces.project && !takesProject(module, className);
}

function project(pulumiPackage: string): Target {
  return {
    package: pulumiPackage,
    key: "project",
    kind: "project",
    noun: "project",
    variables: ["GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"],
    pinning: "expected",
    plainForm: lastSegment,
    isPerResource: always,
    isPlaceless: hasNoProject,
    evidenceIn: projectIn,
    ifNotReplaced: "left behind",
  };
}

/** The output `key` of a resource that took it from its provider, and not from its `ownInputs` or another resource. */
function takenFromProvider(
  { inputs, outputs }: StoredProperties,
  key: string,
  ownInputs: string[],
): string | undefined {
  const value = textOf(outputs[key]);
  if (value === undefined || value === "global" || ownInputs.some((own) => isGiven(inputs[own]))) return undefined;
  // An attached disk is in the zone that its instance's URL holds.
  const inUrl = `/${key}s/${lastSegment(value)}/`;
  return Object.values(inputs).some((input) => textOf(input)?.includes(inUrl)) ? undefined : value;
}

/** Most resources are global or name their own place, so a provider's region or zone is often unused. */
function inherited(key: string, ownInputs: string[]): Partial<Target> {
  return {
    optional: true,
    plainForm: lastSegment,
    isPerResource: always,
    isShownByEach: true,
    evidenceIn: (stored) => takenFromProvider(stored, key, ownInputs),
    ifNotReplaced: "left behind",
  };
}

function packageOf(name: string): ProviderPackage {
  const zone: Target = {
    package: name,
    key: "zone",
    kind: "zone",
    noun: "zone",
    variables: ["GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"],
    ...inherited("zone", ["location", "region"]),
  };
  const variables = ["GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"];
  return {
    name,
    credentials: ["credentials", "accessToken"],
    targets: [
      region(name, variables, inherited("region", ["location", "zone"])),
      project(name),
      zone,
      ownTarget(name, "location", { plainForm: lastSegment }),
    ],
  };
}

export const gcp = packageOf("gcp");
/** From `pulumi package add terraform-provider hashicorp/google`. */
export const google = packageOf("google");
export const googleBeta = packageOf("google-beta");

export const googleNative: ProviderPackage = { name: "google-native", targets: [project("google-native")] };
