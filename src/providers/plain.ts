// The packages whose targets are each one row.
import { always, type ProviderPackage, region, textOf } from "./target";

export const oci: ProviderPackage = {
  name: "oci",
  targets: [region("oci", ["TF_VAR_region", "OCI_REGION"], { hidesVariable: true })],
};

export const openstack: ProviderPackage = {
  name: "openstack",
  targets: [region("openstack", ["OS_REGION_NAME"], { optional: true, isPerResource: always })],
};

export const scaleway: ProviderPackage = {
  name: "scaleway",
  targets: [
    region("scaleway", ["SCW_DEFAULT_REGION"], { variablesWin: true, isPerResource: always }),
    {
      package: "scaleway",
      key: "projectId",
      kind: "project",
      noun: "project",
      variables: ["SCW_DEFAULT_PROJECT_ID"],
      variablesWin: true,
      isPerResource: always,
      evidenceIn: ({ outputs }) => textOf(outputs.projectId),
    },
  ],
};
