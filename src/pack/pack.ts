import type * as CrossGuard from "@pulumi/policy";
import { checkConfig, resolveConfig } from "../config/config";
import type { Options, Policy } from "../model/policy";
import { adaptPolicy, type CrossGuardPolicy } from "./adapter";
import { refusalToStart } from "./gate";
import type { Host } from "./host";
import { Relay } from "./relay";
import { Reporter } from "./reporter";
import { watchSecrets } from "./sdk";
import { Session } from "./session";

export const PACK_NAME = "safe-providers";

/** What Pulumi Cloud shows for the pack. */
export const PACK_METADATA = {
  displayName: "Safe providers",
  description: "Stops provider mistakes before they replace or wedge infrastructure.",
  tags: ["providers", "reliability", "aws", "azure", "gcp", "kubernetes"],
} satisfies Partial<CrossGuard.PolicyPackArgs>;

/** Adapts policies for one run. `config` becomes their defaults; a faulty one throws an error that lists its faults. */
export function adaptPolicies(policies: readonly Policy[], config: Options, host: Host): CrossGuardPolicy[] {
  const problems = checkConfig(config, policies).map(({ message }) => message);
  if (problems.length > 0) throw new Error(["The safe-providers config is not valid:", ...problems].join("\n  "));
  const resolved = resolveConfig(config, policies);
  const session = new Session(host);
  watchSecrets();
  const relay = new Relay(
    policies.filter((policy) => policy.checkResource !== undefined || policy.checkProgram !== undefined),
  );
  const reporter = new Reporter(session, (message) => host.print(message));
  const stages = { session, relay, reporter };
  host.onConfigure((settingsOf) => {
    const enabled = policies.flatMap((policy) => {
      const { level, options } = settingsOf(policy.name);
      return level === "disabled"
        ? []
        : { policy, level, options: { ...resolved.settings(policy.name).options, ...options } };
    });
    // Gathering now overlaps the work with the start of the program.
    session.gatherAhead(enabled.map(({ policy }) => policy));
    return refusalToStart(enabled, stages, host);
  });
  return policies.map((policy) => adaptPolicy(policy, resolved.settings(policy.name), stages));
}

/** The pack's page in Pulumi Cloud. */
export function packReadme(policies: readonly Pick<CrossGuard.Policy, "name" | "description">[]): string {
  return [
    PACK_METADATA.description,
    "",
    "| Policy | Checks |",
    "|---|---|",
    ...policies.map(({ name, description }) => `| \`${name}\` | ${description} |`),
    "",
    "Where the package is installed, `safe-providers explain POLICY` prints a policy's page, with wrong and right code and the fix.",
    "",
  ].join("\n");
}
