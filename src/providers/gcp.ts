import { always, type ProviderPackage, region, type StoredProperties, type Target, textOf } from "./target";

/** GCP also takes `projects/shop`, and a region's URL. */
const lastSegment = (value: string): string => value.replace(/^.*\b(?:projects|regions)\/(?=[^/]+$)/, "");

/** Some resources give the project's number, which no provider is given. */
function projectIn({ outputs }: StoredProperties): string | undefined {
  return textOf(outputs.project)?.replace(/^(?:projects\/)?\d+$/, "") || undefined;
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
    evidenceIn: projectIn,
    ifNotReplaced: "left behind",
  };
}

export const gcp: ProviderPackage = {
  name: "gcp",
  credentials: ["credentials", "accessToken"],
  targets: [
    region("gcp", ["GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"], {
      optional: true,
      plainForm: lastSegment,
      isPerResource: always,
      ifNotReplaced: "left behind",
    }),
    project("gcp"),
  ],
};

export const googleNative: ProviderPackage = { name: "google-native", targets: [project("google-native")] };
