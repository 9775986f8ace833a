import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import type { Resource, StackResource } from "../../src/model/resource";
import { nameInUrn, providerPackage } from "../../src/model/urn";
import { digestOf } from "../../src/state/digest";
import { deployedAs } from "./moves";
import { type Arrival, findTwins } from "./twins";

/** A resource of this run, and the deployed ones that it may have been. */
export interface Rename {
  readonly resource: StackResource;
  readonly candidates: readonly DeployedResource[];
}

const noArrivals = (): Map<string, Arrival> => new Map();

/** A stack policy sees no inputs, so they are taken from each resource as it passes. */
export function noteArrival(resource: Resource, state: DeployedStack, run: Run): void {
  const { urn, type, name, provider } = resource;
  if (state.resources.size === 0 || !provider || providerPackage(resource) || deployedAs(resource, state)) return;
  run
    .remember(noArrivals)
    .set(urn, { urn, type, inputs: digestOf(name, resource.props, (key) => resource.isSecret(key)) });
}

export function hasArrivals(run: Run): boolean {
  return run.remember(noArrivals).size > 0;
}

/** Where a whole component was renamed, it stands for its children, since its alias covers theirs. */
export function renamesIn(resources: readonly StackResource[], state: DeployedStack, run: Run): Rename[] {
  const byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
  const staying = new Set(resources.flatMap(({ urn, aliases }) => [urn, ...aliases]));
  const leavers = [...state.resources.values()].filter(({ urn, isCustom }) => isCustom && !staying.has(urn));

  const outermost = (resource: StackResource, old: DeployedResource): Rename => {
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

  const renames = findTwins([...run.remember(noArrivals).values()], leavers).flatMap(
    ({ arrival, candidates }): Rename[] => {
      const resource = byUrn.get(arrival.urn);
      if (!resource) return [];
      const each = candidates.map((old) => outermost(resource, old));
      const lifted = each.filter((rename) => rename.resource !== resource);
      return lifted.length === 1 ? lifted : [{ resource, candidates }];
    },
  );
  return [...new Map(renames.map((rename) => [rename.resource, rename])).values()];
}
