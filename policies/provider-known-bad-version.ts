import { ADVISORIES, type Advisory } from "../src/knowledge/advisories";
import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { advisoryKey, harmAndRecovery, matchFiles, matchResource } from "./shared/advisory-matching";
import { ADVISORIES_OPTION, type AdvisoryOptions, validateAdvisories } from "./shared/advisory-option";
import { quote } from "./shared/wording";

// The rest belong to time-provider-version.
const BUILT_IN = ADVISORIES.filter((advisory) => advisory.package !== "time");

export const providerKnownBadVersion: Policy<"provider-known-bad-version", AdvisoryOptions> = {
  name: "provider-known-bad-version",
  displayName: "Providers avoid harmful releases",
  description: "A provider should not run a release that is known to harm the stack's resources.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "versions"],
  remediation: "Upgrade the provider's SDK to the release that the finding names, and preview before you update.",
  needs: ["source", "stacks", "versions"],
  options: { advisories: ADVISORIES_OPTION },
  validateOptions: validateAdvisories,

  checkResource: (resource, run) =>
    matchResource(advisories(run.options), resource, run)
      .filter(({ advisory, provider }) => run.firstTime(JSON.stringify([provider.urn, advisory])))
      .map(({ advisory, provider, version }) => {
        const what = `The ${advisory.package} provider ${quote(provider.name)} runs version ${version}`;
        const affected = provider === resource ? "" : ` for ${resource.type} ${quote(resource.name)}`;
        return { urn: provider.urn, message: message(what + affected, advisory), subject: advisoryKey(advisory) };
      }),

  checkFiles: (files, { options }) =>
    matchFiles(advisories(options), files).map(({ advisory, pin, affected }) => ({
      message:
        pin.kind === "range"
          ? message(`${pin.dependency} is limited to ${pin.version}`, advisory, "Every release in that range")
          : message(`${pin.dependency} is pinned to version ${pin.version}`, advisory),
      location: pin.location,
      related: affected.slice(0, 1).map(({ location }) => ({ ...location, message: "this is affected" })),
      identity: advisoryKey(advisory),
      subject: advisoryKey(advisory),
    })),
};

function advisories(options: AdvisoryOptions): Advisory[] {
  return [...BUILT_IN, ...options.advisories];
}

function message(what: string, advisory: Advisory, which = "That release"): string {
  return lines(
    `${what}. ${which} is known to do harm.`,
    harmAndRecovery(advisory, "An upgrade should replace nothing, but preview it first."),
  );
}
