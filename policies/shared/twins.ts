import { addTo } from "../../src/model/collections";
import { type DeployedResource, type InputDigest, NOT_COMPARABLE } from "../../src/model/deployed";
import { nameInUrn } from "../../src/model/urn";

/** A resource of this run that state does not have. */
export interface Arrival {
  readonly urn: string;
  readonly type: string;
  readonly inputs: InputDigest;
}

export interface Twins {
  readonly arrival: Arrival;
  /** The deployed resources that it resembles most. With several, nothing tells which it was. */
  readonly candidates: readonly DeployedResource[];
}

/** Inputs that say which real thing a resource is. Two that differ in one are not twins, whatever else they share. */
const IDENTIFYING = /name$|identifier$|arn$|^bucket$|^key$|^metadata$/i;
/** So that a stack of thousands of look-alikes takes linear time. */
const MOST_CANDIDATES = 50;

/** Pairs resources that arrive with deployed ones that leave: of one type, and with the same name or the same inputs. */
export function findTwins(arrivals: readonly Arrival[], leavers: readonly DeployedResource[]): Twins[] {
  const index = new Map<string, DeployedResource[]>();
  for (const leaver of leavers) for (const trait of traitsOf(leaver)) addTo(index, trait, leaver);
  const ranked = arrivals.map((arrival) => ({ arrival, matches: matchesOf(arrival, index) }));
  // The surest pairs choose first, and a deployed resource has one successor.
  ranked.sort((a, b) => (b.matches[0]?.score ?? 0) - (a.matches[0]?.score ?? 0));
  const taken = new Set<DeployedResource>();
  return ranked.flatMap(({ arrival, matches }) => {
    const free = matches.filter(({ leaver }) => !taken.has(leaver));
    const candidates = free.filter(({ score }) => score === free[0]?.score).map(({ leaver }) => leaver);
    if (candidates.length === 1 && candidates[0]) taken.add(candidates[0]);
    return candidates.length > 0 ? [{ arrival, candidates }] : [];
  });
}

function traitsOf({ urn, type, inputs }: Arrival): string[] {
  const values = inputs.keys.flatMap((key, at) =>
    inputs.hashes[at] === NOT_COMPARABLE ? [] : `${type} ${key}=${inputs.hashes[at]}`,
  );
  return [`${type} named ${nameInUrn(urn)}`, ...values, type];
}

function matchesOf(
  arrival: Arrival,
  index: ReadonlyMap<string, DeployedResource[]>,
): { leaver: DeployedResource; score: number }[] {
  const rarestFirst = traitsOf(arrival)
    .map((trait) => index.get(trait) ?? [])
    .sort((a, b) => a.length - b.length);
  const candidates = [...new Set(rarestFirst.flatMap((group) => group.slice(0, MOST_CANDIDATES)))];
  return candidates
    .slice(0, MOST_CANDIDATES)
    .map((leaver) => ({ leaver, score: likeness(arrival, leaver) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}

/** Zero for resources that are not twins. */
function likeness(arrival: Arrival, leaver: DeployedResource): number {
  const [before, after] = [leaver.inputs, arrival.inputs];
  const hash = ({ keys, hashes }: InputDigest, key: string): number | undefined => hashes[keys.indexOf(key)];
  const compared = [...new Set([...before.keys, ...after.keys])].filter(
    (key) => hash(before, key) !== NOT_COMPARABLE && hash(after, key) !== NOT_COMPARABLE,
  );
  const different = compared.filter((key) => hash(before, key) !== hash(after, key));
  const same = compared.length - different.length;
  if (different.some((key) => IDENTIFYING.test(key) && before.keys.includes(key) && after.keys.includes(key))) return 0;
  if (nameInUrn(arrival.urn) === nameInUrn(leaver.urn)) return 1000 + same;
  return different.length === 0 || same > different.length ? 1 + same - different.length / 100 : 0;
}
