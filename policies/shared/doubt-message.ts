import type { DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import { lines } from "../../src/model/text";
import { hasDefaultProviderUrn, nameInUrn } from "../../src/model/urn";
import { pinCommand } from "./commands";
import type { Change } from "./moves";
import { quote } from "./wording";

/** For a target that may have changed, and cannot be compared. */
export function describeDoubt(change: Change, state: DeployedStack, run: Run): string {
  const { target, succession, deployed } = change;
  const { provider } = succession;
  const whose = hasDefaultProviderUrn(provider)
    ? `default ${target.package} provider`
    : `${target.package} provider ${quote(provider.name)}`;
  const [why, fix] = causeAndFix(change, state, run);
  return lines(
    `The ${target.kind} of deployed resources on the ${whose}, such as ${quote(nameInUrn(deployed.urn))}, could not be compared: ${why}.`,
    "If it differs, Pulumi can replace them or lose track of them.",
    ...(fix ? [`Fix: ${fix}`] : []),
  );
}

function causeAndFix(change: Change, state: DeployedStack, run: Run): [why: string, fix?: string] {
  const { target, succession, before, after, doubt } = change;
  if (before.encrypted) {
    const failure = state.decryptionFailure ? ` (${state.decryptionFailure.message})` : "";
    const why = `state holds ${before.encrypted} as a secret, which could not be decrypted${failure}`;
    return [why, "make `pulumi stack export --show-secrets` work without a prompt, as with PULUMI_CONFIG_PASSPHRASE."];
  }
  if (doubt) return [doubt, target.doubtFix];
  if (before.marks.length === 0) return [`state does not show the ${target.kind}`];

  const known = before.marks.find(({ kind, isSecret }) => kind === "value" && !isSecret)?.value;
  const why =
    after.marks.length === 0 ? "this run does not say which it is" : "state and this run name it in different ways";
  if (known === undefined || target.lacksKey) return [why];
  if (hasDefaultProviderUrn(succession.provider)) return [why, pinCommand(target, run.stack?.fullName, known)];
  return [why, `give the provider ${target.key}: ${target.isList ? `[${quote(known)}]` : quote(known)}.`];
}
