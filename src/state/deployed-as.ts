import type { DeployedProvider, DeployedResource, DeployedStack } from "../model/deployed";
import type { Resource } from "../model/resource";

/**
 * The deployed resource that the engine matches this one with. The engine sends the one alias that matched, as a URN.
 */
export function deployedAs({ urn, aliases }: Resource, state: DeployedStack): DeployedResource | undefined {
  return [urn, ...aliases].map((each) => state.resources.get(each)).find(Boolean);
}

/** The same for a provider. An interrupted update can leave two providers with the same URN. */
export function deployedProvidersAs({ urn, aliases }: Resource, state: DeployedStack): DeployedProvider[] {
  return state.providers.filter((old) => old.urn === urn || aliases.includes(old.urn));
}
