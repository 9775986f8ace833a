import { ACCOUNT, profileMark, roleMark } from "./roles";
import { type ProviderPackage, region } from "./target";

export const alicloud: ProviderPackage = {
  name: "alicloud",
  targets: [
    region("alicloud", ["ALICLOUD_REGION", "ALIBABA_CLOUD_REGION"]),
    { ...ACCOUNT, package: "alicloud", lacksKey: true, marksOf: (inputs) => [roleMark(inputs) ?? profileMark(inputs)] },
  ],
};
