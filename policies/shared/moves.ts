import { labelOf, moveWords, subjectOf } from "../../src/model/allowed-moves";
import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Mark, Place } from "../../src/model/place";
import type { Run } from "../../src/model/policy";
import { type ProviderReference, type Resource, UNKNOWN } from "../../src/model/resource";
import { providerPackage } from "../../src/model/urn";
import { targetsOf } from "../../src/providers";
import type { Target } from "../../src/providers/target";
import { deployedPlace } from "../../src/state/deployed-default";
import { comparePlaces, ownPlace, providerPlace } from "../../src/state/places";
import { versionOf } from "./versions";

/** A deployed resource with a target that is not, or cannot be shown to be, what it was. */
export interface Change {
  readonly target: Target;
  /** The resource's URN in this run, or in state if the run has not reached it yet. */
  readonly urn: string;
  readonly deployed: DeployedResource;
  readonly provider: ProviderReference;
  readonly before: Place;
  readonly after: Place;
  /** Whether `after` is the resource's own input, and not its provider's. */
  readonly isOwn: boolean;
  /** Whether the provider takes all its resources along, or this one alone has changed its input or its provider. */
  readonly cause: "provider" | "resource";
  /** Whether it was found at the provider, before the run reached the resource. */
  readonly isEarly: boolean;
  /** Nothing when the two places cannot be compared. A move always has `from`. */
  readonly move?: { readonly from: Mark; readonly to?: Mark };
}

/** The deployed resource that the engine takes this one for. It sends the one alias that matched, as a URN. */
export function deployedAs({ urn, aliases }: Resource, state: DeployedStack): DeployedResource | undefined {
  return [urn, ...aliases].map((each) => state.resources.get(each)).find(Boolean);
}

export function changesOf(resource: Resource, state: DeployedStack, run: Run): Change[] {
  if (providerPackage(resource) !== undefined) return run.stack?.isPreview ? [] : earlyChanges(resource, state, run);
  const { provider, urn } = resource;
  const deployed = deployedAs(resource, state);
  if (!provider || !deployed?.isCustom) return [];
  return targetsOf(providerPackage(provider)).flatMap((target) => {
    // A provider may copy its secret into a resource's inputs in plain text.
    const isSecret = (key: string): boolean => resource.isSecret(key) || provider.isSecret(key);
    const own = ownPlace(target, { type: resource.type, props: resource.props, isSecret }, versionOf(provider));
    const after = own ?? providerPlace(target, provider, run);
    const change = compare({ target, urn, deployed, provider, isOwn: own !== undefined, isEarly: false }, after);
    return change ? { ...change, cause: causeOf(change, state, run) } : [];
  });
}

function causeOf(change: Change, state: DeployedStack, run: Run): Change["cause"] {
  const { target, deployed, provider, after, isOwn } = change;
  const old = deployed.provider;
  if (isOwn) {
    // aws 7 copies its provider's region into each resource, so an input of the resource's may not be the program's.
    const place = providerPlace(target, provider, run);
    const wasThere = old?.places[target.key] && comparePlaces(old.places[target.key] as Place, after) === "same";
    const follows = target.isCopied && place !== UNKNOWN && comparePlaces(place, after) === "same";
    if (!follows || (wasThere && !old.wasUpdated)) return "resource";
  }
  const hasOthers = state.providers.some(({ urn, resources }) => urn === provider.urn && resources.length > 0);
  return !old || subjectOf(old.urn) === subjectOf(provider.urn) || !hasOthers ? "provider" : "resource";
}

/**
 * An update writes a changed provider to state before it looks at the provider's resources. Were it stopped only at
 * those, state could lose their old place, and going back could replace them. So it is stopped at the provider.
 */
function earlyChanges(provider: Resource, state: DeployedStack, run: Run): Change[] {
  const urns = [provider.urn, ...provider.aliases];
  const standing = state.providers.filter(({ urn }) => urns.includes(urn)).flatMap(({ resources }) => resources);
  return targetsOf(providerPackage(provider)).flatMap((target) => {
    const after = providerPlace(target, provider, run);
    return standing
      .filter((deployed) => !canWait(deployed, target))
      .flatMap(
        (deployed) =>
          compare({ target, urn: deployed.urn, deployed, provider, isOwn: false, isEarly: true }, after) ?? [],
      );
  });
}

/** The resource may name its old place in this very run, and state would show that place in any case. */
function canWait({ type, ownPlaces, provider }: DeployedResource, target: Target): boolean {
  if (ownPlaces[target.key]) return true;
  // A provider that copies its place would have done so. This one is a release that may replace itself instead.
  if (target.isCopied || !target.isPerResource?.(type, provider?.version)) return false;
  return provider?.places[target.key]?.isShownByResources === true;
}

function compare(
  subject: Omit<Change, "before" | "after" | "cause">,
  after: Place | typeof UNKNOWN,
): Change | undefined {
  const { target, deployed, provider } = subject;
  // It is judged in the update, which knows it.
  if (after === UNKNOWN) return undefined;
  const before = deployedPlace(deployed, target) ?? { marks: [], isSet: true };
  const difference = comparePlaces(before, after);
  if (difference)
    return difference === "same" ? undefined : { ...subject, cause: "provider", before, after, move: difference };
  // A target that was and is left to the shell is the finding of the policies that ask for it to be pinned.
  const isNamed = before.isSet || after.isSet || (after.marks.length > 0 && target.kind !== "account");
  if (!isNamed || target.optional) return undefined;
  const [from] = before.marks;
  const replacesOnLoss = target.replacesWhenUnset?.(versionOf(provider));
  return {
    ...subject,
    cause: "provider",
    before,
    after,
    move: replacesOnLoss && from && !after.isSet ? { from } : undefined,
  };
}

/** What a change's two places are called, in a message and in `allowMove`. */
export function labelsOf({ before, after, move }: Pick<Change, "before" | "after" | "move">): [string, string] {
  const [from, to] = move ? [move.from, move.to] : [before.marks[0], after.marks[0]];
  const [oldContext, newContext] = [before, after].map(({ marks }) =>
    marks.find(({ kind, isSecret }) => kind === "context" && !isSecret),
  );
  if (move && oldContext && newContext && oldContext.value !== newContext.value) {
    return [labelOf(oldContext), labelOf(newContext)];
  }
  return [from ? labelOf(from) : "unknown", to ? labelOf(to) : "unknown"];
}

export function wordsOf(change: Pick<Change, "before" | "after" | "move">): string {
  return moveWords(...labelsOf(change));
}
