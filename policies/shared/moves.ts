import { labelOf, moveWords, subjectOf } from "../../src/model/allowed-moves";
import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Difference, Place } from "../../src/model/place";
import type { Run } from "../../src/model/policy";
import { type Resource, UNKNOWN } from "../../src/model/resource";
import { providerPackage } from "../../src/model/urn";
import { targetsOf } from "../../src/providers";
import { comparePlaces, ownPlace, providerPlace } from "../../src/providers/places";
import { copiesPlace, inputsOf, type Succession, type Target } from "../../src/providers/target";
import { deployedAs, deployedProvidersAs } from "../../src/state/deployed-as";
import { deployedPlace, standsApart } from "../../src/state/deployed-default";
import { replacingInputsOf, successionOf } from "./succession";
import { versionOf } from "./versions";

/** A deployed resource whose target has changed, or may have changed and cannot be compared. */
export interface Change extends Difference {
  readonly target: Target;
  /** The resource's URN in this run, or in state if the run has not reached it yet. */
  readonly urn: string;
  readonly deployed: DeployedResource;
  readonly succession: Succession;
  /** Whether `after` is the resource's own input, and not its provider's. */
  readonly isOwn: boolean;
  /** `provider` if the provider moves all its resources. `resource` if only this one changed its input or provider. */
  readonly cause: "provider" | "resource";
  /** Whether it was found at the provider, before the run reached the resource. */
  readonly isEarly: boolean;
  /** The name of the new resource that takes the deployed one's place, where no URN or alias ties the two. */
  readonly newName?: string;
}

const NOT_SHOWN: Place = { marks: [], isSet: true };

/** A cache, since several policies ask about each resource. */
const knownChanges = (): WeakMap<Resource, readonly Change[]> => new WeakMap();

export function changesOf(resource: Resource, state: DeployedStack, run: Run): readonly Change[] {
  const known = run.remember(knownChanges);
  const changes = known.get(resource) ?? findChanges(resource, state, run);
  known.set(resource, changes);
  return changes;
}

function findChanges(resource: Resource, state: DeployedStack, run: Run): Change[] {
  if (providerPackage(resource) === undefined) {
    const deployed = deployedAs(resource, state);
    return deployed && !state.pendingReplacement.has(deployed.urn) ? changesFrom(deployed, resource, state, run) : [];
  }
  // An update writes a changed provider to state before it looks at the provider's resources. If it were stopped only
  // at the resources, state could lose their old place, and going back could replace them. So it is stopped at the
  // provider.
  if (run.stack?.isPreview) return [];
  return deployedProvidersAs(resource, state).flatMap((old) => earlyChanges(successionOf(old, resource, run)));
}

/** How a resource of this run differs in its targets from a deployed one. */
export function changesFrom(deployed: DeployedResource, resource: Resource, state: DeployedStack, run: Run): Change[] {
  const { provider, urn, type } = resource;
  if (!provider || !deployed.provider) return [];
  const succession = successionOf(deployed.provider, provider, run);
  // A provider may copy its secret into a resource's inputs in plain text.
  const isSecret = (key: string): boolean => resource.isSecret(key) || provider.isSecret(key);
  const changes = targetsIn(succession).flatMap((target): Change[] => {
    const own = ownPlace(target, { type, props: resource.props, isSecret }, versionOf(provider));
    const difference = compare(target, deployed, succession, own);
    if (!difference) return [];
    const isOwn = own !== undefined;
    const isAlone = (isOwn && !isCopy(target, difference.after, succession)) || joinsOthers(succession, state);
    const cause = isAlone ? "resource" : "provider";
    return [{ ...difference, target, urn, deployed, succession, isOwn, cause, isEarly: false }];
  });
  return changes.filter(({ target }) => !changes.some((outer) => outer.move && outer.target.key === target.within));
}

/** The changes that a provider makes to all its deployed resources, whatever the program says of each. */
export function earlyChanges(succession: Succession): Change[] {
  return targetsIn(succession).flatMap((target) =>
    succession.old.resources.flatMap((deployed): Change[] => {
      const difference = canWait(deployed, target) ? undefined : compare(target, deployed, succession, undefined);
      const subject = { target, urn: deployed.urn, deployed, succession };
      return difference ? [{ ...difference, ...subject, isOwn: false, cause: "provider", isEarly: true }] : [];
    }),
  );
}

function targetsIn({ old, provider }: Succession): readonly Target[] {
  const applies = (target: Target): boolean =>
    [old.inputs, provider.props].every((props) => target.appliesTo?.(props) ?? true);
  return targetsOf(providerPackage(provider)).filter(applies);
}

/**
 * Whether the comparison can wait until the run reaches the resource. It can if the resource may name its old place
 * itself in this run, and state would keep showing that place even if the provider changed.
 */
function canWait({ type, ownPlaces, provider }: DeployedResource, target: Target): boolean {
  if (ownPlaces[target.key]) return true;
  // A release that copies its place into resources would have set `ownPlaces`. An earlier release may replace the
  // provider instead, so the comparison cannot wait.
  if (copiesPlace(target, provider) || !target.isPerResource?.(type, provider?.version)) return false;
  return provider?.places[target.key]?.isShownByResources === true;
}

/** `own` is the place that the resource's own inputs name in this run, if they do. */
function compare(
  target: Target,
  deployed: DeployedResource,
  succession: Succession,
  own: Place | typeof UNKNOWN | undefined,
): Difference | undefined {
  if (target.compare) return target.compare(succession);
  if (!own && !followsProvider(deployed, target, succession)) return undefined;
  const after = own ?? providerPlace(target, succession.provider, succession.shell);
  // An unknown value is compared in the update, when it is known.
  if (after === UNKNOWN) return undefined;
  const before = deployedPlace(deployed, target) ?? NOT_SHOWN;
  const move = comparePlaces(before, after);
  if (move === "same" || (!move && !mayDiffer(target, deployed, succession, own !== undefined))) return undefined;
  if (!move && target.optional && !before.encrypted) return undefined;
  const [from] = before.marks;
  const isLost = !move && from !== undefined && !after.isSet && replacingInputsOf(succession).includes(target.key);
  const difference = { before, after, move: isLost ? { from } : move };
  return target.isHarmless?.(difference, succession) ? undefined : difference;
}

/** Whether a resource that names no place in this run goes wherever its provider points. */
function followsProvider(deployed: DeployedResource, target: Target, { provider }: Succession): boolean {
  if (target.outputDefault !== undefined || target.isOwnOnly) return false;
  if (deployed.ownPlaces[target.key]) return true;
  return !standsApart(deployed, target) && !target.isPlaceless?.(deployed, versionOf(provider));
}

/**
 * Whether the inputs behind a target may have changed. A target that is left to the shell, before and now, is reported
 * by the policies that ask for it to be pinned.
 */
function mayDiffer(target: Target, { type }: DeployedResource, { old, handover }: Succession, isOwn: boolean): boolean {
  // An own input counts only if the deployed release had it too. An upgrade that adds the input is not a change.
  if (isOwn && target.isPerResource?.(type, old.version)) return true;
  return inputsOf(target).some((key) => handover.changedInputs.includes(key) || handover.encryptedInputs.includes(key));
}

/** Whether a resource's own input is only its provider's new value, copied in by the plugin, as with aws 7's region. */
function isCopy(target: Target, own: Place, { old, provider, shell }: Succession): boolean {
  const was = old.places[target.key];
  const is = providerPlace(target, provider, shell);
  if (!copiesPlace(target, old) || is === UNKNOWN || comparePlaces(is, own) !== "same") return false;
  // A blocked update may have stored the new value already.
  return old.wasUpdated || !was || comparePlaces(was, own) !== "same";
}

/** Whether the resource goes to another provider that has deployed resources of its own. */
function joinsOthers(succession: Succession, state: DeployedStack): boolean {
  const { urn } = succession.provider;
  return changesProvider(succession) && state.providers.some((each) => each.urn === urn && each.resources.length > 0);
}

/** A default provider of another version is still the same provider. */
export function changesProvider({ old, provider }: Succession): boolean {
  return old.urn !== provider.urn && subjectOf(old.urn) !== subjectOf(provider.urn);
}

/** What a change's two places are called, in a message and in `allowMove`. */
export function labelsOf({ before, after, move }: Difference): [string, string] {
  const [from, to] = move ? [move.from, move.to] : [before.marks[0], after.marks[0]];
  const [oldContext, newContext] = [before, after].map(({ marks }) =>
    marks.find(({ kind, isSecret }) => kind === "context" && !isSecret),
  );
  if (move && oldContext && newContext && oldContext.value !== newContext.value) {
    return [labelOf(oldContext), labelOf(newContext)];
  }
  return [from ? labelOf(from) : "unknown", to ? labelOf(to) : "unknown"];
}

export function wordsOf(change: Difference): string {
  return moveWords(...labelsOf(change));
}
