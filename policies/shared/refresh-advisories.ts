import { ADVISORIES, type BuiltInAdvisory } from "../../src/knowledge/advisories";
import type { DeployedProvider, DeployedStack } from "../../src/model/deployed";
import { lines } from "../../src/model/text";
import { providerType } from "../../src/model/urn";
import { givenInputs } from "../../src/model/values";
import { harmAndRecovery } from "./advisory-matching";
import { inRange, versionOf } from "./versions";

/** One message for each release in state that breaks a refresh. A refresh runs those, whatever the program asks for. */
export function refreshAdvisories(state: DeployedStack): string[] {
  return ADVISORIES.filter(({ breaksRefresh }) => breaksRefresh).flatMap((advisory) => {
    const provider = state.providers.find((each) => isAffected(each, advisory));
    if (!provider) return [];
    const what = `A refresh runs version ${versionOf({ props: provider.inputs })} of the ${advisory.package} provider`;
    return lines(`${what}, which state records. That release is known to do harm.`, harmAndRecovery(advisory));
  });
}

function isAffected(provider: DeployedProvider, advisory: BuiltInAdvisory): boolean {
  if (provider.package !== advisory.package || provider.parameterization) return false;
  const version = versionOf({ props: provider.inputs });
  if (version === undefined || !inRange(version, advisory.range)) return false;
  if (!advisory.resources?.includes(providerType(advisory.package))) {
    return provider.resources.some(({ type }) => advisory.resources?.includes(type) ?? true);
  }
  return !advisory.inputs || givenInputs(provider.inputs, advisory.inputs).length > 0;
}
