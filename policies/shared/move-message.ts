import { labelOf } from "../../src/model/allowed-moves";
import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import { compareText, count, lines } from "../../src/model/text";
import { hasDefaultProviderUrn, nameInUrn } from "../../src/model/urn";
import type { Target } from "../../src/providers/target";
import { deployedPlace } from "../../src/state/deployed-default";
import { comparePlaces } from "../../src/state/places";
import { pinCommand } from "./commands";
import { type Change, labelsOf } from "./moves";
import { quote } from "./wording";

const NAMES_SHOWN = 3;

export function describeMove(change: Change, state: DeployedStack, run: Run): string {
  const { target, move } = change;
  const [from, to] = labelsOf(change);
  const what = move?.from.kind === "profile" ? "profile" : target.kind;
  const standing = [...new Set([change.deployed, ...standingWith(change, state)])];
  return lines(
    `This run changes the ${target.package} ${what} of deployed resources from ${from} to ${move?.to ? to : "none"}.`,
    `${count(standing.length, "deployed resource stands", "deployed resources stand")} on ${from}: ${someNames(standing)}.`,
    harm(change),
    ...(change.isEarly && !hasDefaultProviderUrn(change.provider) ? [STOPPED_EARLY] : []),
    fix(change, run),
    ...(what === "profile" ? [sameAccount(change, run)] : []),
  );
}

const STOPPED_EARLY =
  "The update stops at their provider. If they leave it in this run, give the changed provider a new name.";

function standingWith({ target, before }: Change, state: DeployedStack): DeployedResource[] {
  return state.providers
    .filter((provider) => provider.package === target.package)
    .flatMap(({ resources }) => resources)
    .filter((resource) => {
      const place = deployedPlace(resource, target);
      return place !== undefined && comparePlaces(place, before) === "same";
    });
}

/** Sorted, since the order of state changes from run to run. */
export function someNames(resources: readonly DeployedResource[]): string {
  const all = resources.map(({ urn }) => nameInUrn(urn)).sort(compareText);
  const names = all.slice(0, NAMES_SHOWN).map(quote);
  return names.join(", ") + (resources.length > NAMES_SHOWN ? ` and ${resources.length - NAMES_SHOWN} more` : "");
}

function harm({ target, move }: Change): string {
  if (move?.from.kind === "profile") {
    return "If that is another account, Pulumi would lose track of them, and create new ones there after a refresh.";
  }
  if (target.kind === "account" || target.kind === "owner") {
    return `Pulumi would look for them under the new ${target.kind}: updates fail, and a refresh drops them from state.`;
  }
  const replaces = `Pulumi would replace them: it creates empty ones in the new ${target.kind}, and deletes the old ones.`;
  return target.kind === "cluster"
    ? replaces
    : lines(replaces, "Any that the provider does not replace are left behind.");
}

/** Before CLI 3.151 a change of provider replaces a resource even in the same place, unless both are default ones. */
function fix(change: Change, run: Run): string {
  const { provider, deployed, isEarly } = change;
  const old = deployed.provider;
  if (!old || isEarly || old.urn === provider.urn || (old.isDefault && hasDefaultProviderUrn(provider))) {
    return `Fix: to go back, ${wayBack(change, run)}`;
  }
  return lines(
    `Fix: to go back, leave them on ${old.isDefault ? "the default provider" : `the provider ${quote(nameInUrn(old.urn))}`}.`,
    `From Pulumi CLI 3.151 this replaces nothing either: ${wayBack(change, run)}`,
  );
}

function wayBack({ target, provider, before, after, move, isOwn, deployed }: Change, run: Run): string {
  const byName =
    target.kind === "cluster" && !after.marks.some(({ kind }) => kind === "server" || kind === "identifier");
  const old = target.kind === "cluster" && !byName ? undefined : move?.from;
  const value = old && labelOf(old) === old.value ? old.value : undefined;
  const variable = target.variablesWin && target.variables.find((name) => run.env[name]);
  if (variable && !isOwn) return `unset ${variable}, which wins over the provider's own ${target.noun}.`;

  const owner = isOwn ? `the resource ${quote(nameInUrn(deployed.urn))}` : `the provider ${quote(provider.name)}`;
  const inConfig = !isOwn && hasDefaultProviderUrn(provider);
  const setting = settingOf(target, old?.kind);
  if (target.kind === "account" && old?.kind !== "profile") {
    const profile = before.marks.find(({ kind }) => kind === "profile");
    const hint = profile ? `, such as the profile ${labelOf(profile)},` : "";
    const whose = inConfig ? `the stack's ${target.package} config` : owner;
    return `give ${whose} a role or profile of account ${old && labelOf(old)}${hint} and allow no other account.`;
  }
  if (!old) return `give ${inConfig ? "the stack's config" : owner} its old kubeconfig, context and clusterIdentifier.`;
  // aws 7 copies its provider's region into each resource, so an input of the resource's may not be the program's.
  const isCopied = isOwn && target.isCopied && provider.props[target.key] === move?.to?.value;
  if (inConfig || (isCopied && hasDefaultProviderUrn(provider))) {
    return `run: ${pinCommand(setting, run.stack?.fullName, value)}`;
  }
  const subject = isCopied ? `the provider ${quote(provider.name)}` : owner;
  return `give ${subject} ${value === undefined ? `its old ${setting.noun}` : `${setting.key}: "${value}"`}.`;
}

/** A profile and a cluster's name have inputs of their own. */
function settingOf(target: Target, kind: string | undefined): Target {
  return kind === "profile" || kind === "cluster" ? { ...target, key: kind, noun: kind, isList: false } : target;
}

function sameAccount({ target, before, provider }: Change, run: Run): string {
  const account = before.marks.find(({ kind, isSecret }) => kind === "value" && !isSecret)?.value;
  if (!account || target.lacksKey) return "If both profiles lead to one account, allow the move.";
  const pin = hasDefaultProviderUrn(provider)
    ? pinCommand(target, run.stack?.fullName, account)
    : `give the provider allowedAccountIds: ["${account}"]`;
  return `If it is the same account, let the provider make sure of that: ${pin}`;
}
