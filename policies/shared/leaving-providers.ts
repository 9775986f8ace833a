// The engine deletes what has left the program with the provider in state and the credentials in the shell, and shows
// no policy a deletion. Where all of a provider's resources leave, nothing else compares that provider with this shell.
import type { DeployedProvider, DeployedStack } from "../../src/model/deployed";
import type { Run } from "../../src/model/policy";
import type { Resource } from "../../src/model/resource";
import { providerPackage } from "../../src/model/urn";
import { targetsOf } from "../../src/providers";
import { deployedAs, deployedProvidersAs } from "../../src/state/deployed-as";

const noneCompared = (): Set<DeployedProvider | undefined> => new Set();

export function noteComparedProviders(resource: Resource, state: DeployedStack, run: Run): void {
  const compared = run.remember(noneCompared);
  if (providerPackage(resource) === undefined) compared.add(deployedAs(resource, state)?.provider);
  else for (const old of deployedProvidersAs(resource, state)) compared.add(old);
}

/**
 * The deployed providers that no resource was compared with, at the end of a preview. In an update that is too late.
 */
export function leavingProviders(state: DeployedStack, run: Run): DeployedProvider[] {
  if (!run.stack?.isPreview) return [];
  const compared = run.remember(noneCompared);
  return state.providers.filter(
    (old) =>
      !compared.has(old) && targetsOf(old.package).length > 0 && old.resources.some(({ urn }) => run.mayChange(urn)),
  );
}
