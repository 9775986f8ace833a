import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { regionOf } from "../src/providers";
import { managedSourceOf } from "./shared/providers";
import { IF_MOVED, quote } from "./shared/wording";

export const providerRegionFromOutput: Policy<"provider-region-from-output"> = {
  name: "provider-region-from-output",
  displayName: "Provider regions do not come from resources",
  description: "A provider's region must not come from a managed resource's output.",
  level: "mandatory",
  severity: "high",
  tags: ["providers", "region", "outputs", "replacement"],
  remediation: "Give the provider the region that it has now as a literal, from config or from a stack reference.",
  needs: [],

  // Once the resource exists, its region looks like a literal. Only the dependency reveals the Output, and only a stack
  // policy sees dependencies.
  checkStack: (resources) =>
    resources.flatMap((provider) => {
      const region = regionOf(providerPackage(provider));
      const source = region && managedSourceOf(provider, region.key, resources);
      if (!source) return [];
      const message = lines(
        `The ${region.package} provider ${quote(provider.name)} takes its region from an output of ${source.type} ${quote(source.name)}.`,
        "While that resource is being created or replaced the region is unknown, so a preview cannot show a change of it.",
        `If it does change, ${IF_MOVED}.`,
        "Fix: give the provider its region as a literal, from config or from a stack reference.",
        "Use the region that `pulumi stack export` shows for it. Any other value can replace or strand the resources.",
      );
      return [{ urn: provider.urn, message }];
    }),
};
