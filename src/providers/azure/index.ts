import { isGiven } from "../../model/values";
import { variableMark } from "../inputs";
import { isBareWord } from "../restore";
import { ownTarget, type ProviderPackage, type Succession, type Target, textOf } from "../target";
import { loginOf } from "./login";

const COMMON = {
  fileVariables: ["AZURE_CONFIG_DIR"],
  credentials: [
    "clientId",
    "clientSecret",
    "clientCertificate",
    "clientCertificatePassword",
    "oidcToken",
    "oidcRequestToken",
  ],
};

function subscription(pulumiPackage: string): Target {
  return {
    package: pulumiPackage,
    key: "subscriptionId",
    kind: "subscription",
    noun: "subscription",
    variables: ["ARM_SUBSCRIPTION_ID"],
    pinning: "expected",
    fromFiles: (props, shell) => loginOf(props, shell)?.subscription,
    plainForm: (value) => value.toLowerCase(),
    evidenceIn: ({ id }) => /^\/subscriptions\/([^/]+)/i.exec(textOf(id) ?? "")?.[1],
    // The plugin makes it a secret even if the user did not.
    isAlwaysSecret: pulumiPackage === "azure",
    shellFix: (succession, deployed) =>
      comesFromLogin(succession, "subscriptionId", "ARM_SUBSCRIPTION_ID") && isBareWord(deployed)
        ? `run: az account set --subscription ${deployed}`
        : undefined,
  };
}

function comesFromLogin({ provider, shell }: Succession, key: string, variable: string): boolean {
  return !isGiven(provider.props[key]) && !shell.env[variable];
}

/**
 * A new resource without a location gets the provider's, or its group's, as an input. A deployed one keeps the
 * location in state, so the provider's setting alone moves nothing. "West Europe" is `westeurope`.
 */
function location(pulumiPackage: string): Target {
  return ownTarget(pulumiPackage, "location", { plainForm: (value) => value.toLowerCase().replaceAll(" ", "") });
}

function packageOf(name: string): ProviderPackage {
  return { ...COMMON, name, targets: [subscription(name), location(name)] };
}

export const azure = packageOf("azure");
export const azureNative = packageOf("azure-native");
/** From `pulumi package add terraform-provider hashicorp/azurerm`. */
export const azurerm = packageOf("azurerm");

const TENANT_VARIABLES = ["ARM_TENANT_ID"];

export const azuread: ProviderPackage = {
  ...COMMON,
  name: "azuread",
  targets: [
    {
      package: "azuread",
      key: "tenantId",
      kind: "tenant",
      noun: "tenant",
      variables: TENANT_VARIABLES,
      optional: true,
      ifNotReplaced: "lost",
      marksOf(inputs, shell) {
        const mark = inputs.mark("value", "tenantId") ?? variableMark(TENANT_VARIABLES, shell);
        const value = inputs.isSet || !shell ? undefined : loginOf(inputs.settings.props, shell)?.tenant;
        // A tenant can go by a domain name too, which says nothing of its ID.
        if (mark) return mark.value.includes(".") ? [] : [mark];
        return value ? [{ kind: "value", value, isSecret: false }] : [];
      },
    },
  ],
};
