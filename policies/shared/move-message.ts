import { labelOf } from "../../src/model/allowed-moves";
import { CouldNotTell } from "../../src/model/could-not-tell";
import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import { compareText, count, lines } from "../../src/model/text";
import { hasDefaultProviderUrn, nameInUrn } from "../../src/model/urn";
import { deployedPlace } from "../../src/state/deployed-default";
import { comparePlaces } from "../../src/providers/places";
import { pinCommand } from "./commands";
import { type Change, changesProvider, labelsOf } from "./moves";
import { replacesResources } from "./succession";
import { quote } from "./wording";

const NAMES_SHOWN = 3;

export function describeMove(change: Change, state: DeployedStack, run: Run): string {
  const { target, move, succession } = change;
  const [from, to] = labelsOf(change);
  const what = move?.from.kind === "profile" ? "profile" : target.kind;
  return lines(
    `This run changes the ${target.package} ${what} of deployed resources from ${from} to ${move?.to ? to : "none"}.`,
    ...describeStanding(change, state),
    ...describeNewName(change, run),
    harm(change),
    ...(change.isEarly && !hasDefaultProviderUrn(succession.provider) ? [STOPPED_EARLY] : []),
    `Fix: to go back, ${wayBack(change, run)}`,
    ...(target.otherWaysOut?.(succession, change) ?? []),
  );
}

/** For a move under a new name that showed only at the end of an update without a preview. */
export function describeDoneMove(change: Change): string {
  const { target, deployed, newName = "" } = change;
  const [from, to] = labelsOf(change);
  return lines(
    `This update created ${quote(newName)} in the ${target.package} ${target.kind} ${to}, and ${quote(nameInUrn(deployed.urn))} in ${from} left the program.`,
    "Pulumi shows that to a policy only after its deletions, so only a preview could have stopped it.",
    "Fix: if the old one held data, restore that from a backup.",
  );
}

function describeNewName({ deployed, newName }: Change, run: Run): string[] {
  if (newName === undefined) return [];
  const oldName = quote(nameInUrn(deployed.urn));
  const unsure = `An update cannot wait to see whether ${oldName} stays in the program. If it does, allow the move.`;
  return [`The new ${quote(newName)} takes the place of ${oldName}.`, ...(run.stack?.isPreview ? [] : [unsure])];
}

/** For a move that a refresh or destroy would make, with the providers in state. */
export function describeShellMove(change: Change, state: DeployedStack): string {
  const { target } = change;
  const [from, to] = labelsOf(change);
  return lines(
    `From this shell, Pulumi would look for deployed ${target.package} resources in another ${target.kind}: ${to}, not ${from}.`,
    ...describeStanding(change, state),
    "A refresh or a deletion can drop them from state while they keep running, and the next update then creates them again.",
    "Both use the provider's settings in state, so a newly pinned setting takes effect only after one update without a refresh.",
    `Fix: ${shellFix(change, from).replace(/^run: /, "")}`,
  );
}

export const STOPPED_EARLY =
  "The update stops at their provider. If they leave it in this run, give the changed provider a new name.";

function describeStanding(change: Change, state: DeployedStack): string[] {
  const { target, deployed, succession } = change;
  const others = target.kind === "cluster" ? succession.old.resources : standingWith(change, state);
  const standing = [...new Set([deployed, ...others])];
  const amount = count(standing.length, "deployed resource is", "deployed resources are");
  const line = `${amount} in ${labelsOf(change)[0]}: ${someNames(standing)}.`;
  if (target.kind !== "cluster") return [line];
  const wasAsked = succession.handover.holdsObjects === false;
  const basis = wasAsked
    ? "The other cluster was asked, and does not hold their objects."
    : "No cluster confirmed this. It is based on the names and servers in the settings.";
  const hasDigest = labelsOf(change).some((label) => label.startsWith("#"));
  return [line, basis + (hasDigest ? " A cluster without a distinct name is shown as a digest." : "")];
}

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

/** What the engine would really do, by the plugin's own answer where there is one. */
function harm({ target, move, isOwn, newName, succession }: Change): string {
  const { kind, ifNotReplaced, isOwnOnly } = target;
  // Some types treat a changed location or account as an in-place update, which then fails or changes another object.
  if (isOwnOnly && newName === undefined) {
    return `Pulumi would replace most types: it creates empty ones in the new ${kind}, and deletes the old ones.`;
  }
  if (isOwn || newName !== undefined || replacesResources(succession)) {
    return `Pulumi would replace them: it creates empty ones in the new ${kind}, and deletes the old ones.`;
  }
  if (move?.from.kind === "profile") {
    return "If that is another account, Pulumi would lose track of them, and create new ones there after a refresh.";
  }
  // Whether a changed region replaces a provider differs from release to release.
  const isUnsure = succession.handover.replacingInputs instanceof CouldNotTell && (kind === "region" || !ifNotReplaced);
  if (isUnsure) return "Pulumi can replace them, leave them behind, or lose track of them.";
  if (ifNotReplaced === "lost") {
    return `Pulumi would not move them, but look for them in the new ${kind}: later changes go there, and a refresh drops them from state.`;
  }
  if (ifNotReplaced === "left behind") {
    return `They would be left behind in the old ${kind}, while new resources go to the new one.`;
  }
  return `The provider stays, so they would be left behind or lost from state, unless each is replaced for its own ${kind}.`;
}

function wayBack(change: Change, run: Run): string {
  const { target, move, isOwn, cause, deployed, succession } = change;
  const { old, provider, shell } = succession;
  const isOwnChoice = isOwn && cause === "resource";
  // Giving the new provider the old place could move its other resources, and old CLIs would replace these anyway.
  if (changesProvider(succession) && !change.isEarly && !(isOwnChoice && hasSamePlace(change))) {
    return `leave them on ${old.isDefault ? "the default provider" : `the provider ${quote(nameInUrn(old.urn))}`}, as it is deployed.`;
  }
  if (target.wayBack) return target.wayBack(succession, change);
  const variable = target.variablesWin && target.variables.find((name) => shell.env[name]);
  if (variable && !isOwn) return `unset ${variable}, which wins over the provider's own ${target.noun}.`;

  const from = move?.from;
  const owner = isOwnChoice ? `the resource ${quote(nameInUrn(deployed.urn))}` : `the provider ${quote(provider.name)}`;
  const inConfig = !isOwnChoice && hasDefaultProviderUrn(provider);
  const value = from && labelOf(from) === from.value ? from.value : undefined;
  if (inConfig) return `run: ${pinCommand(target, run.stack?.fullName, value)}`;
  return `give ${owner} ${value === undefined ? `its old ${target.noun}` : `${target.key}: "${value}"`}.`;
}

function hasSamePlace({ target, succession }: Change): boolean {
  return target.isOwnOnly === true || !succession.handover.changedInputs.includes(target.key);
}

function shellFix({ target, after, succession }: Change, deployed: string): string {
  const own = target.shellFix?.(succession, deployed);
  if (own !== undefined) return own;
  const variable = target.variables.find((name) => succession.shell.env[name]) ?? target.variables[0];
  if (variable && (!after.isSet || (target.variablesWin && succession.shell.env[variable]))) {
    return `set ${variable} to ${deployed}.`;
  }
  const stored = `state holds another ${target.kind} for the provider than for its resources`;
  return `${stored}. Give the provider ${deployed} again, and run one \`pulumi up\` without a refresh.`;
}
