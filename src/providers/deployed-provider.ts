import { isDeepStrictEqual } from "node:util";
import { cachedWeakly } from "../model/collections";
import { CouldNotTell } from "../model/could-not-tell";
import type { DeployedProvider } from "../model/deployed";
import type { Handover } from "../model/handover";
import { ENCRYPTED, type Shell } from "../model/place";
import { type Properties, type ProviderReference, UNKNOWN } from "../model/resource";
import { nameInUrn, providerType } from "../model/urn";
import { holds } from "../model/values";

/** A deployed provider as a refresh or destroy runs it: with the inputs in state. */
export function asReference({ urn, package: name, inputs, secretInputs }: DeployedProvider): ProviderReference {
  const isSecret = (key: string): boolean => secretInputs.includes(key);
  return { urn, type: providerType(name), name: nameInUrn(urn), props: inputs, isSecret };
}

/** The shell as a provider's plugin sees it. Policies are not shown `envVarMappings`, so those in state are used. */
export function shellOf(provider: DeployedProvider, { env, dir }: Shell): Shell {
  return { env: mappedEnvironments(env)(provider), dir };
}

/** Cached, because the files that an environment leads to are read once for each such object. */
const mappedEnvironments = cachedWeakly((env: Shell["env"]) =>
  cachedWeakly(({ variableMappings }: DeployedProvider): Shell["env"] => {
    const mapped = Object.entries(variableMappings).filter(([from]) => env[from] !== undefined);
    return mapped.length === 0 ? env : { ...env, ...Object.fromEntries(mapped.map(([from, to]) => [to, env[from]])) };
  }),
);

export function compareInputs(olds: Properties, news: Properties): Pick<Handover, "changedInputs" | "encryptedInputs"> {
  const keys = Object.keys({ ...olds, ...news }).filter((key) => !holds(news[key], UNKNOWN));
  const encryptedInputs = keys.filter((key) => holds(olds[key], ENCRYPTED));
  const isChanged = (key: string): boolean => !isDeepStrictEqual(olds[key] ?? null, news[key] ?? null);
  return { changedInputs: keys.filter((key) => !encryptedInputs.includes(key) && isChanged(key)), encryptedInputs };
}

export const NOT_ASKED = new CouldNotTell("it was not asked");

/** What the inputs alone show of a handover. */
export function unasked(old: DeployedProvider, provider?: ProviderReference): Handover {
  const inputs = provider ? compareInputs(old.inputs, provider.props) : { changedInputs: [], encryptedInputs: [] };
  return { ...inputs, replacingInputs: inputs.changedInputs.length > 0 ? NOT_ASKED : [], isReplacedByCli: false };
}
