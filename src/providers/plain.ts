// The packages whose targets are plain data, and need no code of their own.
import { always, ownTarget, type ProviderPackage, region, textOf } from "./target";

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

export const digitalocean: ProviderPackage = {
  name: "digitalocean",
  credentials: ["token", "spacesAccessId", "spacesSecretKey"],
  targets: [ownTarget("digitalocean", "region")],
};

export const cloudflare: ProviderPackage = {
  name: "cloudflare",
  credentials: ["apiKey", "apiToken", "apiUserServiceKey"],
  targets: [
    ownTarget("cloudflare", "account", {
      key: "accountId",
      // From cloudflare 6, a zone has `account: { id }`.
      ownPath: (type, props) => (type.endsWith(":Zone") && props.account ? ["account", "id"] : ["accountId"]),
    }),
  ],
};
