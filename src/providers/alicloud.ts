import { ACCOUNT, profileMark, roleMark } from "./roles";
import { type ProviderPackage, region } from "./target";

/** If both are set, the OIDC role is only used to assume `assumeRole`, which decides the account. */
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
