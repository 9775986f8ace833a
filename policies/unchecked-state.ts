import { CouldNotTell } from "../src/model/could-not-tell";
import { configKey } from "../src/model/place";
import type { Policy, Run } from "../src/model/policy";
import { ROOT_STACK_TYPE } from "../src/model/resource";
import { lines } from "../src/model/text";
import { hasDefaultProviderUrn, nameInUrn } from "../src/model/urn";
import { allowanceOfChange } from "./shared/allowance";
import { pinCommand } from "./shared/commands";
import { type Change, changesOf, wordsOf } from "./shared/moves";
import { quote } from "./shared/wording";

export const uncheckedState: Policy<"unchecked-state"> = {
  name: "unchecked-state",
  displayName: "The run was compared with what is deployed",
  description: "The stack's state must be readable, and its targets comparable with this run's.",
  level: "advisory",
  severity: "medium",
  tags: ["state", "coverage"],
  remediation: "Make `pulumi stack export` work in the project's folder, or set the input that the finding names.",
  needs: ["state"],

  checkResource(resource, run) {
    const { state, stack } = run;
    if (state instanceof CouldNotTell) {
      // An audit has no run to compare.
      if (!stack) return state;
      return resource.type === ROOT_STACK_TYPE ? [{ urn: resource.urn, message: unread(state) }] : [];
    }
    return changesOf(resource, state, run)
      .filter((change) => !change.move && !hasNoPlace(change) && !adoptsIdentifier(change, run))
      .map((change) => ({
        urn: change.urn,
        get message() {
          return uncompared(change, run);
        },
        group: `${configKey(change.target)} ${wordsOf(change)} ${change.provider.urn}`,
        allowance: allowanceOfChange(change, "Or make sure that it is the same, and say so"),
      }));
  },
};

function unread({ message }: CouldNotTell): string {
  return lines(
    `The stack's state could not be read: ${message.replace(/\.$/, "")}.`,
    "Nothing was compared with what is deployed, so a changed region, account or cluster could pass unseen.",
    "Fix: remove that cause, until `pulumi stack export` works in the project's folder. That replaces no resource.",
  );
}

/** A global resource has no region to lose when one is pinned. */
function hasNoPlace({ target, deployed, before, isOwn }: Change): boolean {
  return !isOwn && before.marks.length === 0 && target.isPlaceless?.(deployed) === true;
}

/** This is the cure that we advise, and no run could compare it, so it must not block. */
function adoptsIdentifier({ before, after, provider }: Change, run: Run): boolean {
  if (
    before.encrypted !== "kubeconfig" ||
    !after.marks.some(({ kind, isSecret }) => kind === "identifier" && !isSecret)
  ) {
    return false;
  }
  const what = `The cluster of the provider ${quote(provider.name)} was not compared, since its kubeconfig is a secret`;
  if (run.firstTime(provider.urn)) run.note(`${what}. After this update its clusterIdentifier will be.`);
  return true;
}

function uncompared(change: Change, run: Run): string {
  const { target, provider, deployed } = change;
  const what = `The ${target.kind} of deployed resources on the ${target.package} provider ${quote(provider.name)}`;
  const [why, fix] = causeAndFix(change, run);
  return lines(
    `${what}, such as ${quote(nameInUrn(deployed.urn))}, could not be compared: ${why}.`,
    `If it differs, Pulumi can replace them or lose track of them.`,
    ...(fix ? [`Fix: ${fix}`] : []),
  );
}

function causeAndFix({ target, provider, deployed, before, after }: Change, run: Run): [why: string, fix?: string] {
  if (!deployed.provider) return ["state lacks their provider"];
  if (before.encrypted === "kubeconfig") {
    return [
      "state holds the kubeconfig as a secret",
      "give the provider a clusterIdentifier that is no secret, in an update of its own.",
    ];
  }
  if (before.marks.length === 0) {
    return [
      before.encrypted ? `state holds ${before.encrypted} as a secret` : `state does not show the ${target.kind}`,
    ];
  }
  const known = before.marks.find(({ kind, isSecret }) => (kind === "value" || kind === "context") && !isSecret)?.value;
  const why =
    after.marks.length === 0 ? `this run does not say which it is` : "state and this run name it in different ways";
  if (known === undefined || target.lacksKey) return [why];
  if (hasDefaultProviderUrn(provider)) return [why, pinCommand(target, run.stack?.fullName, known)];
  return [why, `give the provider ${target.key}: ${target.isList ? `[${quote(known)}]` : quote(known)}.`];
}
