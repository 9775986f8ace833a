import { ACCOUNT, profileMark, roleMark } from "./roles";
import { type ProviderPackage, region } from "./target";

/** With both, the OIDC role only assumes the other. */
const ROLES = ["assumeRole", "assumeRoleWithOidc"];

export const alicloud: ProviderPackage = {
  name: "alicloud",
  credentials: ["accessKey", "secretKey", "securityToken"],
  targets: [
    region("alicloud", ["ALICLOUD_REGION", "ALIBABA_CLOUD_REGION"]),
    {
      ...ACCOUNT,
      package: "alicloud",
      lacksKey: true,
      otherInputs: [...ROLES, "profile"],
      marksOf: (inputs) => [roleMark(inputs, ROLES) ?? profileMark(inputs)],
    },
  ],
};
