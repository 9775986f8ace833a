// Where a deployed provider points. Its inputs may not say, as with a region from a profile, or may have been changed
// under its resources. So the resources get a vote.
import { addTo, countEach } from "../model/collections";
import type { DeployedProvider, DeployedResource, ProviderPlace } from "../model/deployed";
import { ENCRYPTED, type Mark, type Place } from "../model/place";
import { UNKNOWN } from "../model/resource";
import { holds } from "../model/values";
import { targetsOf } from "../providers";
import { asReference } from "../providers/deployed-provider";
import { providerPlace } from "../providers/places";
import type { Target } from "../providers/target";

const NOWHERE: Place = { marks: [], isSet: false };

export interface Electorate {
  readonly provider: DeployedProvider & { readonly places: Record<string, ProviderPlace> };
  /** Those of its resources that can show where it pointed. */
  readonly voters: readonly DeployedResource[];
}

/** For one target of one provider: what its inputs say, and how many of its resources show each value. */
interface Poll extends Pick<Electorate, "provider"> {
  readonly target: Target;
  readonly given: Place;
  readonly votes: ReadonlyMap<string, number>;
}

/** Fills in each provider's `places`. */
export function settlePlaces(electorates: readonly Electorate[]): void {
  const polls = electorates.flatMap((each) =>
    targetsOf(each.provider.package)
      .filter(({ isOwnOnly }) => !isOwnOnly)
      .map((target) => pollOf(each, target)),
  );
  const siblings = new Map<string | undefined, Poll[]>();
  for (const poll of polls) if (poll.votes.size > 0) addTo(siblings, identityOf(poll), poll);
  siblings.delete(undefined);
  for (const poll of polls) {
    const isSilent = poll.votes.size === 0 && !poll.given.marks.some(({ kind }) => kind === "value");
    const shown = isSilent ? siblings.get(identityOf(poll))?.map(majorityOf) : undefined;
    const votes = shown?.every((value) => value && value === shown[0]) ? countEach(shown as string[]) : poll.votes;
    poll.provider.places[poll.target.key] = settle({ ...poll, votes });
  }
}

function pollOf({ provider, voters }: Electorate, target: Target): Poll {
  const given = providerPlace(target, asReference(provider));
  const values = voters.flatMap(({ ownPlaces, shownPlaces }) =>
    ownPlaces[target.key] ? [] : (shownPlaces[target.key]?.marks[0]?.value ?? []),
  );
  return { provider, target, given: given === UNKNOWN ? NOWHERE : given, votes: countEach(values) };
}

/** Equal for providers that are in one place, as the default providers of two versions are. */
function identityOf({ provider, target }: Poll): string | undefined {
  const inputs = target.sharedThrough?.map((key) => provider.inputs[key]);
  // Two secrets may differ, except between default providers, which all come from the stack's config.
  if (!inputs || (holds(inputs, ENCRYPTED) && !provider.isDefault)) return undefined;
  const spelt = (_key: string, value: unknown): unknown => (typeof value === "symbol" ? value.description : value);
  return JSON.stringify([target.package, target.key, inputs, provider.variableMappings], spelt);
}

function majorityOf({ votes }: Poll): string | undefined {
  const total = [...votes.values()].reduce((sum, count) => sum + count, 0);
  return [...votes].find(([, count]) => count > total / 2)?.[0];
}

/** The value that most of the resources show decides. One odd resource does not overrule the inputs. */
function settle(poll: Poll): ProviderPlace {
  const { provider, target, given, votes } = poll;
  const shown = majorityOf(poll);
  const named = given.marks.find(({ kind }) => kind === "value");
  if (shown === undefined || shown === named?.value) return { ...given, isShownByResources: shown !== undefined };
  const overrules =
    provider.wasUpdated || target.variablesWin || (target.trustsEvidence && (votes.get(shown) ?? 0) > 1);
  // Without a region of its own, a GCP provider has resources in any.
  if (named ? !overrules : target.optional && votes.size > 1) return { ...given, isShownByResources: false };
  // A secret stays one, though resources show its value.
  const isSecret = (given.encrypted === target.key && !target.isAlwaysSecret) || named?.isSecret === true;
  const mark: Mark = { kind: "value", value: shown, isSecret };
  return { ...given, marks: [mark, ...given.marks.filter((other) => other !== named)], isShownByResources: true };
}
