import { type ProviderPackage, type Target, textOf } from "./target";

function subscription(pulumiPackage: string): Target {
  return {
    package: pulumiPackage,
    key: "subscriptionId",
    kind: "subscription",
    noun: "subscription",
    variables: ["ARM_SUBSCRIPTION_ID"],
    pinning: "expected",
    plainForm: (value) => value.toLowerCase(),
    evidenceIn: ({ id }) => /^\/subscriptions\/([^/]+)/i.exec(textOf(id) ?? "")?.[1],
  };
}

export const azure: ProviderPackage = { name: "azure", targets: [subscription("azure")] };
export const azureNative: ProviderPackage = { name: "azure-native", targets: [subscription("azure-native")] };
