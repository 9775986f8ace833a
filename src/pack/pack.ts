import type * as CrossGuard from "@pulumi/policy";
import { checkConfig, resolveConfig } from "../config/config";
import type { Options, Policy } from "../model/policy";
import { adaptPolicy, type CrossGuardPolicy } from "./adapter";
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
  // Gathering now overlaps the work with the start of the program.
  host.onConfigure((isEnabled) => session.gatherAhead(policies.filter(({ name }) => isEnabled(name))));
  watchSecrets();
  const relay = new Relay(policies.filter((policy) => policy.checkResource ?? policy.checkProgram));
  const reporter = new Reporter(session, (message) => host.print(message));
  return policies.map((policy) => adaptPolicy(policy, resolved.settings(policy.name), { session, relay, reporter }));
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
