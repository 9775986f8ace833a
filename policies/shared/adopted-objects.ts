import { ADVISORIES, type BuiltInAdvisory } from "../../src/knowledge/advisories";
import { addTo, cachedWeakly } from "../../src/model/collections";
import type { DeployedResource, DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import { type ProviderReference, type Resource, UNKNOWN } from "../../src/model/resource";
import { hasDefaultProviderUrn, providerType } from "../../src/model/urn";
import { deployedAs } from "../../src/state/deployed-as";
import { objectHashOf } from "../../src/state/digest";
import { changesOf } from "./moves";
import { inRange, versionOf } from "./versions";

const ADOPTING = ADVISORIES.filter(({ adoptsObjects }) => adoptsObjects);

/** Like `adoptedBy`, with the advisory for the release that the resource's provider runs. */
export function adoptedUnderItsRelease(
  resource: Resource,
  state: DeployedStack,
  run: Run,
): DeployedResource | undefined {
  const version = resource.provider?.type === providerType("kubernetes") ? versionOf(resource.provider) : undefined;
  const advisory = version === undefined ? undefined : ADOPTING.find(({ range }) => inRange(version, range));
  return advisory && adoptedBy(resource, advisory, state, run);
}

/** The deployed resource whose live Kubernetes object a new resource would take over. It is known before the create. */
export function adoptedBy(
  resource: Resource,
  { adoptsObjects: when }: BuiltInAdvisory,
  state: DeployedStack,
  run: Run,
): DeployedResource | undefined {
  const { provider, type } = resource;
  // A Patch is meant for an object that is there already.
  if (!provider || type.endsWith("Patch") || !upserts(provider, when) || deployedAs(resource, state)) return undefined;
  const namesakes = byObject(state).get(`${kindOf(type)} ${objectHashOf(resource.props)}`) ?? [];
  return namesakes.find((old) => {
    if (old.provider?.urn === provider.urn || (old.provider?.isDefault && hasDefaultProviderUrn(provider))) return true;
    // Another provider may serve another cluster, which can have an object of the same name.
    const isKnown = !Object.values(provider.props).includes(UNKNOWN);
    return isKnown && changesOf(asMoved(resource, old), state, run).length === 0;
  });
}

function asMoved({ urn, type, name, props, provider }: Resource, old: DeployedResource): Resource {
  return { urn, type, name, props, provider, aliases: [old.urn], isSecret: () => true };
}

/** SDKs send a provider's booleans as text. */
function upserts({ props }: ProviderReference, when: BuiltInAdvisory["adoptsObjects"]): boolean {
  if (String(props.enableServerSideApply) === "false" || props.renderYamlToDirectory) return false;
  return when === "always" || String(props.upsertExistingObjects) === "true";
}

/** Every version of an API serves the same objects. */
function kindOf(type: string): string {
  return type.replace(/\/[^:]*/, "");
}

const byObject = cachedWeakly((state: DeployedStack) => {
  const index = new Map<string, DeployedResource[]>();
  for (const old of state.resources.values()) {
    const hash = old.inputs.object;
    if (hash !== undefined) addTo(index, `${kindOf(old.type)} ${hash}`, old);
  }
  return index;
});
