import { ADVISORIES, type Advisory } from "../src/knowledge/advisories";
import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { advisoryKey, harmAndRecovery, matchFiles, matchResource, undecidedInFiles } from "./shared/advisory-matching";
import { ADVISORIES_OPTION, type AdvisoryOptions, validateAdvisories } from "./shared/advisory-option";
import { classNameOf, engineSubject, sourceSubject } from "./shared/constructions";
import { describe, quote } from "./shared/wording";

const BUILT_IN = ADVISORIES.filter((advisory) => advisory.package === "time");

export const timeProviderVersion: Policy<"time-provider-version", AdvisoryOptions> = {
  name: "time-provider-version",
  displayName: "Time resources avoid releases that break them",
  description: "A time resource must not run on a provider version that is known to break it.",
  level: "mandatory",
  severity: "high",
  tags: ["providers", "versions", "time"],
  remediation: "Upgrade the time provider to 0.0.17 or later, and run one `pulumi up` without a refresh.",
  needs: ["source", "stacks", "versions"],
  options: { advisories: ADVISORIES_OPTION },
  validateOptions: (options) => validateAdvisories(options, false),

  checkResource: (resource, run) =>
    matchResource(advisories(run.options), resource, run).map(({ advisory, version }) => ({
      urn: resource.urn,
      message: message(`${classNameOf(resource.type)} ${quote(resource.name)}`, advisory, version),
      subject: `${advisoryKey(advisory)} ${engineSubject(resource, run)}`,
    })),

  checkFiles(files, context) {
    for (const { advisory, made } of undecidedInFiles(advisories(context.options), files)) {
      const message = lines(
        `No file pins which version of the ${advisory.package} provider runs ${describe(made)}, and ${advisory.range.replace(/^=/, "")} would break it.`,
        "Only a preview can tell, until you commit a lock file or require a later version.",
      );
      context.note({ message, location: made.location });
    }
    return matchFiles(advisories(context.options), files).flatMap(({ advisory, pin, affected }) =>
      affected.map((made) => ({
        message: message(describe(made), advisory, pin.version, pin.kind === "range"),
        location: made.location,
        related: [
          {
            ...pin.location,
            message: `${pin.dependency} ${pin.version} is ${pin.kind === "range" ? "required" : "pinned"} here`,
          },
        ],
        identity: `${describe(made)} on ${advisory.package} ${advisory.range}`,
        subject: `${advisoryKey(advisory)} ${sourceSubject(made)}`,
      })),
    );
  },
};

function advisories(options: AdvisoryOptions): Advisory[] {
  return [...BUILT_IN, ...options.advisories];
}

function message(resource: string, advisory: Advisory, version: string, isRange = false): string {
  return lines(
    isRange
      ? `${resource} runs on the ${advisory.package} provider at ${version}, which admits only releases that break it.`
      : `${resource} runs on version ${version} of the ${advisory.package} provider, which breaks it.`,
    harmAndRecovery(advisory),
  );
}
