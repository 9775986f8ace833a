import { ADVISORIES, type Advisory, type BuiltInAdvisory } from "../src/knowledge/advisories";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { EngineFinding, FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles, Run } from "../src/model/policy";
import type { Resource } from "../src/model/resource";
import { lines } from "../src/model/text";
import { nameInUrn } from "../src/model/urn";
import { deployedAs } from "../src/state/deployed-as";
import { adoptedBy } from "./shared/adopted-objects";
import { advisoryKey, type EngineMatch, harmAndRecovery, matchFiles, matchResource } from "./shared/advisory-matching";
import { ADVISORIES_OPTION, type AdvisoryOptions, validateAdvisories } from "./shared/advisory-option";
import { aliasOption } from "./shared/aliases";
import { inRange, versionOf } from "./shared/versions";
import { quote } from "./shared/wording";

// The time package's advisories belong to time-provider-version.
const BUILT_IN = ADVISORIES.filter((advisory) => advisory.package !== "time");

export const providerKnownBadVersion: Policy<"provider-known-bad-version", AdvisoryOptions> = {
  name: "provider-known-bad-version",
  displayName: "Providers avoid harmful releases",
  description: "A provider should not run a release that is known to harm the stack's resources.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "versions"],
  remediation: "Upgrade the provider's SDK to the release that the finding names, and preview before you update.",
  needs: ["source", "stacks", "versions", "state"],
  options: { advisories: ADVISORIES_OPTION },
  validateOptions: validateAdvisories,

  checkResource: (resource, run) =>
    matchResource(advisories(run.options), resource, run).flatMap((match) =>
      match.advisory.adoptsObjects ? adoption(match, resource, run) : onProvider(match, resource, run),
    ),

  // Lock files are read only for a program that has such a component.
  checkProgram: (files) =>
    inFiles(
      BUILT_IN.filter(
        (each) => each.ofComponents && files.source.constructions.some((made) => made.package === each.package),
      ),
      files,
    ),

  checkFiles: (files, { options }) =>
    inFiles(
      advisories(options).filter(({ adoptsObjects }) => !adoptsObjects),
      files,
    ),
};

function advisories(options: AdvisoryOptions): BuiltInAdvisory[] {
  return [...BUILT_IN, ...options.advisories];
}

function onProvider({ advisory, provider, version }: EngineMatch, resource: Resource, run: Run): EngineFinding[] {
  const { stateFrom } = advisory;
  let wrote: string | undefined;
  // If state does not show which version wrote the resource, the message states that condition.
  if (stateFrom && !(run.state instanceof CouldNotTell)) {
    const deployed =
      provider === resource
        ? run.state.providers.find(({ urn }) => urn === resource.urn)
        : deployedAs(resource, run.state)?.provider;
    wrote = versionOf({ props: { version: deployed?.version } });
    if (!deployed || (wrote && !inRange(wrote, stateFrom))) return [];
  }
  if (!run.firstTime(JSON.stringify([provider.urn, advisory]))) return [];
  const what = `The ${advisory.package} provider ${quote(provider.name)} runs version ${version}`;
  const affected = provider === resource ? "" : ` for ${resource.type} ${quote(resource.name)}`;
  const text = wrote
    ? message(`${what}${affected}, whose state version ${wrote} wrote`, { ...advisory, stateFrom: undefined })
    : message(what + affected, advisory);
  return [{ urn: provider.urn, message: text, subject: advisoryKey(advisory) }];
}

function adoption({ advisory, version }: EngineMatch, resource: Resource, run: Run): EngineFinding[] {
  const { state, files } = run;
  const old = state instanceof CouldNotTell ? undefined : adoptedBy(resource, advisory, state, run);
  if (!old) return [];
  const runtime = files instanceof CouldNotTell ? undefined : files.project?.runtime;
  const text = lines(
    `The new ${resource.type} ${quote(resource.name)} names the same object as the deployed ${quote(nameInUrn(old.urn))}, on version ${version} of the provider.`,
    harmAndRecovery(advisory, `This alias replaces nothing: ${aliasOption(old, resource, runtime)}`),
  );
  return [{ urn: resource.urn, message: text }];
}

function inFiles(candidates: readonly Advisory[], files: ProjectFiles): FileFinding[] {
  return matchFiles(candidates, files).map(({ advisory, pin, affected }) => ({
    message:
      pin.kind === "range"
        ? message(`${pin.dependency} is limited to ${pin.version}`, advisory, "Every release in that range")
        : message(`${pin.dependency} is pinned to version ${pin.version}`, advisory),
    location: pin.location,
    related: affected.slice(0, 1).map(({ location }) => ({ ...location, message: "this is affected" })),
    identity: advisoryKey(advisory),
    subject: advisoryKey(advisory),
  }));
}

function message(what: string, advisory: Advisory, which = "That release"): string {
  return lines(
    `${what}. ${which} is known to do harm.`,
    harmAndRecovery(advisory, "An upgrade should replace nothing, but preview it first."),
  );
}
