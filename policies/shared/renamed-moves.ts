// A resource whose name holds its region is renamed when the region changes. The engine then sees no move, only one
// resource that arrives and one that leaves.
import { addTo, cachedWeakly } from "../../src/model/collections";
import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Place } from "../../src/model/place";
import type { Run } from "../../src/model/policy";
import type { Resource } from "../../src/model/resource";
import { nameInUrn, providerPackage } from "../../src/model/urn";
import { comparePlaces } from "../../src/providers/places";
import { isGeographic } from "../../src/providers/target";
import { deployedAs } from "../../src/state/deployed-as";
import { deployedPlace } from "../../src/state/deployed-default";
import { type Change, changesFrom, changesProvider } from "./moves";

/** A new resource, and deployed ones of its type that are together in another place. */
interface Candidate {
  readonly name: string;
  readonly group: readonly DeployedResource[];
  /** The move from the first resource of the group to the new one. */
  readonly move: Change;
}

interface Progress {
  /** The deployed resources that the program has declared so far. */
  readonly staying: Set<DeployedResource>;
  readonly candidates: Candidate[];
}

const noProgress = (): Progress => ({ staying: new Set(), candidates: [] });

/** This limit keeps the time linear when thousands of resources arrive and leave. */
const MOST_NAMES_COMPARED = 1000;

/**
 * Records each resource as it passes. An update deletes before any policy sees the whole stack, so there it returns the
 * move at once, for a new resource that follows its provider to another place.
 */
export function noteForRenamedMoves(resource: Resource, state: DeployedStack, run: Run): Change[] {
  if (!resource.provider || providerPackage(resource) !== undefined) return [];
  const { staying, candidates } = run.remember(noProgress);
  const deployed = deployedAs(resource, state);
  if (deployed) {
    staying.add(deployed);
    return [];
  }
  const own = (groupsByType(state).get(resource.type) ?? []).flatMap((group) =>
    changesFrom(group[0] as DeployedResource, resource, state, run)
      .filter(mayBeRenamedMove)
      .map((move) => ({ name: resource.name, group, move })),
  );
  candidates.push(...own);
  if (run.stack?.isPreview) return [];
  return own
    .filter(({ move }) => followsChangedProvider(move) || followsBlockedProvider(move))
    .flatMap((candidate) => pair(candidate, staying, run) ?? []);
}

export function mayHaveRenamedMoves(run: Run): boolean {
  return run.remember(noProgress).candidates.length > 0;
}

/** The moves under a new name, once the program has ended. A replica is not a move, since its original stays. */
export function renamedMoves(run: Run): Change[] {
  const { staying, candidates } = run.remember(noProgress);
  return candidates.flatMap((candidate) => pair(candidate, staying, run) ?? []);
}

function pair({ name, group, move }: Candidate, staying: Progress["staying"], run: Run): Change | undefined {
  const leaves = (old: DeployedResource): boolean => !staying.has(old) && run.mayChange(old.urn);
  const isNamesake = (old: DeployedResource): boolean => differsByPlace(nameInUrn(old.urn), name, move);
  const old =
    group.slice(0, MOST_NAMES_COMPARED).find((each) => leaves(each) && isNamesake(each)) ??
    (followsChangedProvider(move) ? group.find(leaves) : undefined);
  return old && { ...move, deployed: old, newName: name };
}

/**
 * A resource's own namespace or project often stands for a tenant, and replacing one tenant by another is not a move.
 */
function mayBeRenamedMove({ move, isOwn, cause, target }: Change): boolean {
  return move !== undefined && (!isOwn || cause === "provider" || isGeographic(target));
}

/** Whether the old resources are where their provider pointed, and the new one is where that provider points now. */
function followsChangedProvider({ target, before, cause, succession }: Change): boolean {
  if (cause !== "provider" || changesProvider(succession)) return false;
  const was = succession.old.places[target.key];
  if (was === before) return true;
  return was?.marks.length
    ? comparePlaces(was, before) === "same"
    : succession.handover.changedInputs.includes(target.key);
}

/** A blocked update has stored the provider's new place already. Then most of its resources are still in the old one. */
function followsBlockedProvider({ target, before, after, cause, succession }: Change): boolean {
  const { old } = succession;
  if (cause !== "provider" || changesProvider(succession) || !old.wasUpdated) return false;
  const countIn = (place: Place): number =>
    old.resources.filter(
      (each) => each.ownPlaces[target.key] && comparePlaces(deployedPlace(each, target) as Place, place) === "same",
    ).length;
  return countIn(before) > countIn(after);
}

/** Whether two names differ only where each spells its place, in full or shortened: `logs-use1` and `logs-usw2`. */
function differsByPlace(oldName: string, newName: string, { before, after }: Change): boolean {
  const [a, b] = [letters(oldName), letters(newName)];
  while (a.length > 0 && a[0] === b[0]) for (const each of [a, b]) each.shift();
  while (a.length > 0 && a.at(-1) === b.at(-1)) for (const each of [a, b]) each.pop();
  return spells(a, before) && spells(b, after);
}

function letters(text: string): string[] {
  return text.toLowerCase().match(/[a-z0-9]/g) ?? [];
}

/** Whether the letters occur, in that order, in a name of the place. */
function spells(part: readonly string[], { marks }: Place): boolean {
  const names = marks.filter(({ kind }) => kind !== "server").map(({ value }) => letters(value));
  return (
    part.length === 0 ||
    names.some((name) => name.reduce((at, letter) => at + Number(letter === part[at]), 0) >= part.length)
  );
}

/**
 * Resources with the same provider and the same places of their own compare alike. Equal places are one object in
 * `state`, so they can be Map keys.
 */
const groupsByType = cachedWeakly((state: DeployedStack) => {
  const groups = new Map<string, DeployedResource[][]>();
  for (const provider of state.providers) {
    const byType = new Map<string, DeployedResource[]>();
    for (const resource of provider.resources) addTo(byType, resource.type, resource);
    for (const [type, resources] of byType) {
      const byPlaces = new Map<object, DeployedResource[]>();
      for (const resource of resources) addTo(byPlaces, resource.ownPlaces, resource);
      for (const group of byPlaces.values()) addTo(groups, type, group);
    }
  }
  return groups;
});
