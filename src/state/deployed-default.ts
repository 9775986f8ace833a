import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { DeployedProvider, DeployedResource, DeployedStack } from "../model/deployed";
import type { Mark, Place } from "../model/place";
import { comparePlaces } from "../providers/places";
import { copiesPlace, type Target } from "../providers/target";

/** The deployed resources whose place follows the stack's config: those on a default provider that name no other. */
export function onDefaultProvider(state: DeployedStack, target: Target): DeployedResource[] {
  return state.providers
    .filter((provider) => provider.isDefault && provider.package === target.package)
    .flatMap((provider) => followersOf(provider, target));
}

/** The one value that pins a stack to where those resources are. `undefined` if there are none. It never guesses. */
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
export function deployedPlace(resource: DeployedResource, target: Target): Place | undefined {
  const { ownPlaces, shownPlaces, provider } = resource;
  const { key } = target;
  if (ownPlaces[key] || target.outputDefault !== undefined) return ownPlaces[key];
  return standsApart(resource, target) ? shownPlaces[key] : provider?.places[key];
}

/** Whether state shows that a resource does not take the place from its provider, though it names none itself. */
export function standsApart({ shownPlaces, provider }: DeployedResource, target: Target): boolean {
  if (!target.isShownByEach) return target.isOwnOnly === true;
  const [shown, inherited] = [shownPlaces[target.key], provider?.places[target.key]];
  return !shown || !inherited || typeof comparePlaces(shown, inherited) === "object";
}

/** The resources that take a place from their provider. */
export function followersOf(provider: DeployedProvider, target: Target): readonly DeployedResource[] {
  const { resources, places, wasUpdated } = provider;
  if (!copiesPlace(target, provider)) {
    return resources.filter((each) => !each.ownPlaces[target.key] && !standsApart(each, target));
  }
  // aws 7 copies its region into each resource, so only another region shows a choice of the resource's own.
  const inherited = markOf(places[target.key], "value")?.value ?? target.outputDefault;
  // A region from a profile shows only in those copies. A resource without one is global, as IAM's are.
  const regional = inherited === undefined ? resources.filter(({ ownPlaces }) => ownPlaces[target.key]) : [];
  if (regional.length > 0) return regional;
  const there = resources.filter((resource) => markOf(deployedPlace(resource, target), "value")?.value === inherited);
  if (target.outputDefault !== undefined) return there;
  // If no resource is in the provider's region, a blocked update may have left another region on the provider.
  return inherited === undefined || (there.length === 0 && wasUpdated) ? resources : there;
}

function markOf(place: Place | undefined, kind: Mark["kind"]): Mark | undefined {
  return place?.marks.find((mark) => mark.kind === kind);
}
