import { CouldNotTell } from "../src/model/could-not-tell";
import type { DeployedStack } from "../src/model/deployed";
import type { Policy } from "../src/model/policy";
import { count, lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { deployedAs } from "../src/state/deployed-as";
import { someNames } from "./shared/move-message";
import { versionOf } from "./shared/versions";

export const providerDowngraded: Policy<"provider-downgraded"> = {
  name: "provider-downgraded",
  displayName: "Providers do not go back a major version",
  description:
    "A deployed resource should not run on an older major version of its provider than the one that wrote its state.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "versions", "state"],
  remediation: "Go back to the major version that the finding names, in the lock file and in any `version` option.",
  needs: ["state"],

  checkResource(resource, { state }) {
    if (state instanceof CouldNotTell) return state;
    const wrote = deployedAs(resource, state)?.provider;
    if (!wrote || !resource.provider || wrote.package !== providerPackage(resource.provider)) return [];
    const [before, after] = [versionOf({ props: { version: wrote.version } }), versionOf(resource.provider)];
    if (!before || !after || parseInt(after) >= parseInt(before)) return [];
    return [
      {
        urn: resource.urn,
        get message() {
          return message(wrote.package, before, after, state);
        },
        group: `${wrote.package} ${parseInt(before)} ${parseInt(after)}`,
      },
    ];
  },
};

function message(pulumiPackage: string, before: string, after: string, state: DeployedStack): string {
  const major = parseInt(before);
  const written = state.providers
    .filter((provider) => provider.package === pulumiPackage && parseInt(provider.version ?? "") === major)
    .flatMap(({ resources }) => resources);
  return lines(
    `This run uses version ${after} of the ${pulumiPackage} provider on state that version ${before} wrote.`,
    `Version ${major} wrote ${count(written.length, "deployed resource")}: ${someNames(written)}.`,
    "An older major version may refuse that state, or misread it and replace the resources.",
    `Fix: use ${before} or later. Look for a stale branch, a reverted lock file or a \`version\` option. That replaces nothing.`,
  );
}
