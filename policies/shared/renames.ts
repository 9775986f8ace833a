import { holdsData } from "../../src/knowledge/data-types";
import { onlyOf } from "../../src/model/collections";
import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import type { Resource, StackResource } from "../../src/model/resource";
import { nameInUrn, providerPackage } from "../../src/model/urn";
import { deployedAs } from "../../src/state/deployed-as";
import { digestOf } from "../../src/state/digest";
import { adoptedUnderItsRelease } from "./adopted-objects";
import { conflictOf, noteClaim } from "./conflicts";
import { renamedMoves } from "./renamed-moves";
import { type Arrival, findRenameMatches, sharedFixedName, shareObject } from "./rename-matches";

/** A resource of this run, and the deployed ones that it may have been. */
export interface Rename {
  readonly resource: StackResource;
  readonly candidates: readonly [DeployedResource, ...DeployedResource[]];
  /** The cloud resources that leave: the candidates themselves, or the children of a component. */
  readonly pairs: readonly Pair[];
}

/** A deployed resource that leaves, and what it has in common with its successor. */
export interface Pair {
  readonly old: DeployedResource;
  /** The input that gives both the same physical name. */
  readonly fixedName?: string;
  /** Whether deleting it removes the same cloud object that its successor manages. */
  readonly isOneObject: boolean;
}

const noArrivals = (): Map<string, Arrival> => new Map();

/** A stack policy sees no inputs, so they are taken from each resource as it passes. */
export function noteArrival(resource: Resource, state: DeployedStack, run: Run): void {
  const { urn, type, name, provider } = resource;
  const arrivals = run.remember(noArrivals);
  if (state.resources.size === 0 || !provider || providerPackage(resource) || arrivals.has(urn)) return;
  const claim = noteClaim(resource, state, run);
  if (deployedAs(resource, state)) return;
  const inputs = digestOf(name, resource.props, (key) => resource.isSecret(key));
  arrivals.set(urn, {
    urn,
    type,
    inputs,
    objects: claim?.objects,
    adopts: adoptedUnderItsRelease(resource, state, run),
  });
}

export function hasArrivals(run: Run): boolean {
  return run.remember(noArrivals).size > 0;
}

/** The worst that a rename does. Each harm has a policy of its own, so exactly one policy reports each rename. */
export function harmOf(rename: Rename): "data" | "object" | "other" {
  if (dataLostBy(rename).length > 0) return "data";
  return rename.pairs.some(({ isOneObject }) => isOneObject) ? "object" : "other";
}

export function dataLostBy({ pairs }: Rename): DeployedResource[] {
  return pairs.map(({ old }) => old).filter(({ type, onDelete }) => holdsData(type) && onDelete !== "retain");
}

/** The renames in this run. A renamed component is reported in place of its children, since its alias covers them. */
export function renamesIn(resources: readonly StackResource[], state: DeployedStack, run: Run): Rename[] {
  const byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
  const staying = new Set(resources.flatMap(({ urn, aliases }) => [urn, ...aliases]));
  const leavers = [...state.resources.values()].filter(({ urn, isCustom }) => isCustom && !staying.has(urn));

  const outermost = (resource: StackResource, old: DeployedResource): Omit<Rename, "pairs"> => {
    const [parent, oldParent] = [byUrn.get(resource.parent ?? ""), state.resources.get(old.parent ?? "")];
    if (
      !parent ||
      !oldParent ||
      parent.type !== oldParent.type ||
      staying.has(oldParent.urn) ||
      deployedAs(parent, state)
    ) {
      return { resource, candidates: [old] };
    }
    // The engine gives a child the name that it would have had under its parent's old name.
    const suffix = resource.name.startsWith(parent.name) ? resource.name.slice(parent.name.length) : undefined;
    const inherited = suffix === undefined ? resource.name : nameInUrn(oldParent.urn) + suffix;
    return inherited === nameInUrn(old.urn) ? outermost(parent, oldParent) : { resource, candidates: [old] };
  };

  const renames = new Map<StackResource, Rename & { readonly pairs: Pair[] }>();
  // An alias would not save a resource that also moves. That is provider-target-changed's finding.
  const moved = new Set(renamedMoves(run).map(({ urn }) => urn));
  const arrivals = [...run.remember(noArrivals).values()].filter(({ urn }) => !moved.has(urn));
  for (const { arrival, candidates } of findRenameMatches(arrivals, leavers)) {
    const resource = byUrn.get(arrival.urn);
    // A targeted run that only creates the successor counts too: the next run would show no more than a removal.
    if (!resource || ![arrival, ...candidates].some(({ urn }) => run.mayChange(urn))) continue;
    const each = candidates.map((old) => ({ old, ...outermost(resource, old) }));
    const lifted = onlyOf(each.filter((rename) => rename.resource !== resource));
    const outer = lifted ?? { resource, candidates };
    const rename = renames.get(outer.resource) ?? { resource: outer.resource, candidates: outer.candidates, pairs: [] };
    for (const old of lifted ? [lifted.old] : candidates) {
      const isShared = shareObject(arrival, old);
      // The new one takes the object over, and nothing is deleted.
      if (isShared && old.onDelete === "retain") continue;
      const isOneObject = isShared && (arrival.adopts === old || conflictOf(old, run) !== undefined);
      rename.pairs.push({ old, fixedName: isShared ? undefined : sharedFixedName(arrival, old), isOneObject });
    }
    if (rename.pairs.length > 0) renames.set(outer.resource, rename);
  }
  return [...renames.values()];
}
