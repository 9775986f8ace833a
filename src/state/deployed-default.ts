import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedProvider, DeployedResource, DeployedStack } from "../model/deployed";
import type { Mark, Place } from "../model/place";
import type { Target } from "../providers/target";

/** The deployed resources whose place follows the stack's config: those on a default provider that name no other. */
export function onDefaultProvider(state: DeployedStack, target: Target): DeployedResource[] {
  return state.providers
    .filter((provider) => provider.isDefault && provider.package === target.package)
    .flatMap((provider) => followersOf(provider, target));
}

/** The one value that pins a stack to where those resources are. Nothing if there are none. It never guesses. */
export function deployedDefault(state: DeployedStack, target: Target): Told<string | undefined> {
  const kind = target.kind === "cluster" ? "context" : "value";
  const marks = onDefaultProvider(state, target).map((resource) => markOf(deployedPlace(resource, target), kind));
  if (marks.length === 0) return undefined;
  if (marks.some((mark) => mark?.isSecret)) return new CouldNotTell(`the deployed ${target.noun} is a secret`);
  const values = new Set(marks.map((mark) => mark?.value));
  if (values.has(undefined)) return new CouldNotTell(`state does not show the ${target.noun}`);
  return values.size === 1 ? [...values][0] : new CouldNotTell(`state shows more than one ${target.noun}`);
}

/** Where state says that a resource is. */
export function deployedPlace({ ownPlaces, provider }: DeployedResource, target: Target): Place | undefined {
  return ownPlaces[target.key] ?? (target.outputDefault === undefined ? provider?.places[target.key] : undefined);
}

function followersOf({ resources, places, wasUpdated }: DeployedProvider, target: Target): readonly DeployedResource[] {
  if (!target.isCopied) return resources.filter(({ ownPlaces }) => !ownPlaces[target.key]);
  // aws 7 copies its region into each resource, so only another region shows a choice of the resource's own.
  const inherited = markOf(places[target.key], "value")?.value ?? target.outputDefault;
  // A region from a profile shows only in those copies. A resource without one is global, as IAM's are.
  const regional = inherited === undefined ? resources.filter(({ ownPlaces }) => ownPlaces[target.key]) : [];
  if (regional.length > 0) return regional;
  const there = resources.filter((resource) => markOf(deployedPlace(resource, target), "value")?.value === inherited);
  if (target.outputDefault !== undefined) return there;
  // If none is there, a blocked update may have left another region on the provider.
  return inherited === undefined || (there.length === 0 && wasUpdated) ? resources : there;
}

function markOf(place: Place | undefined, kind: Mark["kind"]): Mark | undefined {
  return place?.marks.find((mark) => mark.kind === kind);
}
