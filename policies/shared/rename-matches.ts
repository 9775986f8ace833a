import { kindOf } from "../../src/knowledge/kinds";
import { addTo } from "../../src/model/collections";
import { type CloudObjects, type DeployedResource, type InputDigest, NOT_COMPARABLE } from "../../src/model/deployed";
import { nameInUrn } from "../../src/model/urn";

/** A resource of this run that state does not have. */
export interface Arrival {
  readonly urn: string;
  readonly type: string;
  readonly inputs: InputDigest;
  readonly objects?: CloudObjects;
  /** The deployed resource whose live Kubernetes object its create takes over. */
  readonly adopts?: DeployedResource;
}

export interface RenameMatch {
  readonly arrival: Arrival;
  /** The deployed resources that it resembles most. If there are several, it could have been any of them. */
  readonly candidates: readonly [DeployedResource, ...DeployedResource[]];
}

/**
 * Inputs that identify the cloud object. Resources that differ in one of these never match, whatever else they share.
 */
const IDENTIFYING = /name$|identifier$|arn$|^(?:bucket|key|role|member)$|^metadata\.namespace$/i;
/** This limit keeps the time linear for a stack with thousands of similar resources. */
const MOST_CANDIDATES = 50;

/** The score for each sign that two resources are the same one. Each equal input adds 1. */
const WEIGHTS = { object: 4000, fixedName: 2000, name: 1000 };

/**
 * Pairs resources that arrive with deployed ones that leave: of one type, in any API version, and with the same name or
 * mostly the same inputs.
 */
export function findRenameMatches(arrivals: readonly Arrival[], leavers: readonly DeployedResource[]): RenameMatch[] {
  const index = new Map<string, DeployedResource[]>();
  for (const leaver of leavers) for (const trait of traitsOf(leaver)) addTo(index, trait, leaver);
  const ranked = arrivals.map((arrival) => ({ arrival, matches: matchesOf(arrival, index) }));
  // The best-scoring arrivals choose first, since a deployed resource can have only one successor.
  ranked.sort((a, b) => (b.matches[0]?.score ?? 0) - (a.matches[0]?.score ?? 0));
  const taken = new Set<DeployedResource>();
  return ranked.flatMap(({ arrival, matches }): RenameMatch[] => {
    const free = matches.filter(({ leaver }) => !taken.has(leaver));
    const [first, ...others] = free.filter(({ score }) => score === free[0]?.score).map(({ leaver }) => leaver);
    if (first && others.length === 0) taken.add(first);
    return first ? [{ arrival, candidates: [first, ...others] }] : [];
  });
}

export function shareObject(arrival: Arrival, leaver: DeployedResource): boolean {
  if (arrival.adopts === leaver) return true;
  const owned = new Set(arrival.objects?.owns);
  return leaver.objects?.owns.some((object) => owned.has(object)) ?? false;
}

/** The input in which the program gives both the same physical name, such as `name`, or a Vault's `vaultName`. */
export function sharedFixedName({ type, inputs }: Arrival, leaver: DeployedResource): string | undefined {
  const className = kindOf(type).replace(/.*:/, "").toLowerCase();
  const namesItself = (key: string): boolean => {
    const stem = /^(?:metadata\.)?(\w*)(?:name|identifier)$/.exec(key.toLowerCase())?.[1];
    return stem === undefined ? key === className : className.endsWith(stem);
  };
  const isShared = (key: string): boolean =>
    hash(inputs, key) !== NOT_COMPARABLE && hash(inputs, key) === hash(leaver.inputs, key);
  return inputs.keys.find((key) => isShared(key) && namesItself(key));
}

function hash({ keys, hashes }: InputDigest, key: string): number | undefined {
  return hashes[keys.indexOf(key)];
}

function traitsOf({ urn, type: token, inputs, objects }: Arrival): string[] {
  const type = kindOf(token);
  const owned = (objects?.owns ?? []).map((object) => `${type} owns ${object}`);
  const values = inputs.keys.flatMap((key, at) =>
    inputs.hashes[at] === NOT_COMPARABLE ? [] : `${type} ${key}=${inputs.hashes[at]}`,
  );
  return [...owned, `${type} named ${nameInUrn(urn)}`, ...values, type];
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

/** Zero where the arrival cannot be the leaver under a new URN. */
function likeness(arrival: Arrival, leaver: DeployedResource): number {
  const [before, after] = [leaver.inputs, arrival.inputs];
  const compared = [...new Set([...before.keys, ...after.keys])].filter(
    (key) => hash(before, key) !== NOT_COMPARABLE && hash(after, key) !== NOT_COMPARABLE,
  );
  const different = compared.filter((key) => hash(before, key) !== hash(after, key));
  const same = compared.length - different.length;
  const byName = nameInUrn(arrival.urn) === nameInUrn(leaver.urn) ? WEIGHTS.name : 0;
  if (shareObject(arrival, leaver)) return WEIGHTS.object + byName + same;
  if (different.some((key) => IDENTIFYING.test(key) && before.keys.includes(key) && after.keys.includes(key))) return 0;
  const byNames = byName + (sharedFixedName(arrival, leaver) === undefined ? 0 : WEIGHTS.fixedName);
  if (byNames > 0) return byNames + same;
  return different.length === 0 || same > different.length ? 1 + same - different.length / 100 : 0;
}
