import { addTo, cachedWeakly } from "../../src/model/collections";
import type { CloudObjects, DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import type { Resource } from "../../src/model/resource";
import { hasDefaultProviderUrn } from "../../src/model/urn";
import { deployedAs } from "../../src/state/deployed-as";
import { holderOf, objectsOf } from "../../src/state/objects";

/** A resource of this run whose inputs name cloud objects. */
export interface Claim {
  readonly urn: string;
  readonly type: string;
  readonly objects: CloudObjects;
  /** Its provider's URN. `undefined` stands for a default provider, whose URN changes with its version. */
  readonly provider?: string;
  readonly deployed?: DeployedResource;
}

/** This run deletes or replaces `old`, and that removes an object which `keeper` still manages. */
export interface Conflict {
  readonly old: DeployedResource;
  /** The resource that `old` is in this run. `undefined` if it was removed from the program. */
  readonly successor?: Claim;
  readonly keeper: Claim;
  readonly object: string;
}

/** The claims of this run so far. A stack policy sees no inputs, so they are taken from each resource as it passes. */
class Claims {
  readonly byUrn = new Map<string, Claim>();
  readonly byObject = new Map<string, Claim[]>();
  readonly byDeployed = new Map<DeployedResource, Claim>();
}

const noClaims = (): Claims => new Claims();

export function noteClaim(resource: Resource, state: DeployedStack, run: Run): Claim | undefined {
  const { urn, type, provider } = resource;
  const claims = run.remember(noClaims);
  if (!provider || state.resources.size === 0 || claims.byUrn.has(urn)) return claims.byUrn.get(urn);
  const objects = objectsOf(resource);
  if (!objects) return undefined;
  const deployed = deployedAs(resource, state);
  const claim = { urn, type, objects, deployed, provider: hasDefaultProviderUrn(provider) ? undefined : provider.urn };
  claims.byUrn.set(urn, claim);
  if (deployed) claims.byDeployed.set(deployed, claim);
  for (const object of [...objects.owns, ...objects.relies]) addTo(claims.byObject, object, claim);
  return claim;
}

/** All conflicts, once the program has ended. `staying` holds its URNs and aliases, also of resources with no claim. */
export function conflictsIn(state: DeployedStack, run: Run, staying?: ReadonlySet<string>): Conflict[] {
  const { byDeployed, byUrn } = run.remember(noClaims);
  if (byUrn.size === 0) return [];
  return [...state.resources.values()]
    .filter((old) => old.objects && (byDeployed.has(old) || !staying?.has(old.urn)))
    .flatMap((old) => conflictOf(old, run) ?? [])
    .filter((conflict) => isInScope(conflict, run));
}

/**
 * The conflict between one deployed resource and the claims so far. A resource with no claim in this run counts as
 * deleted.
 */
export function conflictOf(old: DeployedResource, run: Run): Conflict | undefined {
  if (old.onDelete === "retain") return undefined;
  const { byObject, byDeployed } = run.remember(noClaims);
  const successor = byDeployed.get(old);
  const kept = new Set(successor?.objects.owns);
  for (const object of (old.objects?.owns ?? []).filter((each) => !kept.has(each))) {
    const keepers = (byObject.get(object) ?? []).filter((claim) => claim !== successor && isInSamePlace(claim, old));
    // An unknown input may turn out to be unchanged. So it counts as changed only if another resource newly claims the
    // object.
    const isSure = successor?.objects.isWhole ?? true;
    const keeper = keepers.find((claim) => !hadObject(claim, object)) ?? (isSure ? keepers[0] : undefined);
    if (keeper) return { old, successor, keeper, object };
  }
  return undefined;
}

export function isInScope({ old, successor }: Conflict, run: Run): boolean {
  return run.mayChange(old.urn) || (successor !== undefined && run.mayChange(successor.urn));
}

export function hadObject({ deployed }: Claim, object: string): boolean {
  return [deployed?.objects?.owns, deployed?.objects?.relies].some((objects) => objects?.includes(object));
}

/** Another account can have a role of the same name, so two such objects are equal only under the same provider. */
function isInSamePlace({ objects, provider, deployed }: Claim, old: DeployedResource): boolean {
  if (objects.isGlobal) return true;
  const [region, oldRegion] = [objects.region, old.objects?.region];
  if (region !== undefined && oldRegion !== undefined && region !== oldRegion) return false;
  const oldProvider = old.provider?.isDefault ? undefined : old.provider?.urn;
  return provider === oldProvider || (deployed !== undefined && deployed.provider === old.provider);
}

/** The deployed resources that own an object on each holder. */
export const deployedByHolder = cachedWeakly((state: DeployedStack) => {
  const index = new Map<string, DeployedResource[]>();
  for (const old of state.resources.values()) {
    for (const holder of new Set(old.objects?.owns.map(holderOf))) addTo(index, holder, old);
  }
  return index;
});
