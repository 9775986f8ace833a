import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { isDefaultProvider } from "./shared/providers";
import { quote } from "./shared/wording";

/** Packages whose provider has no region, account or cluster to get wrong. */
const PLACE_NOTHING = "archive awsx cloudinit command docker docker-build eks local null random std time tls".split(
  " ",
);

/** The engine's own provider and those behind dynamic resources, which a program cannot make explicit. */
const BUILT_IN = ["pulumi", "pulumi-nodejs", "pulumi-python"];

export const noDefaultProviders: Policy<"no-default-providers", { allow: readonly string[] }> = {
  name: "no-default-providers",
  displayName: "Resources use explicit providers",
  description: "A resource should use an explicit provider.",
  level: "disabled",
  severity: "medium",
  tags: ["providers"],
  remediation: "Pass the resource, or its parent, an explicit provider with the same settings as the default one.",
  needs: ["source"],
  options: {
    allow: {
      type: "array",
      items: { type: "string", minLength: 1 },
      default: PLACE_NOTHING,
      description: "Packages whose default provider may be used. A list of your own replaces the default list.",
    },
  },

  checkResource({ urn, type, name, provider }, run) {
    const pulumiPackage = provider && providerPackage(provider);
    if (!pulumiPackage || BUILT_IN.includes(pulumiPackage) || !isDefaultProvider(provider, run)) return [];
    if (run.options.allow.includes(pulumiPackage)) return [];
    const message = lines(
      `${type} ${quote(name)} uses the default ${pulumiPackage} provider.`,
      "Where it goes is then decided outside the program, by the stack's config or by whoever runs Pulumi.",
      "Fix: pass an explicit provider in its `provider` option, or in its parent's `providers`.",
      "Pin the default provider's settings in the stack's config first, and give the new one the same.",
      "From Pulumi CLI 3.151.0 such a move needs no alias. Before it, the move replaces the resource, so preview it.",
    );
    return [{ urn, message }];
  },
};
