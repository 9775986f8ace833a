import { digestOfText, isPlain, labelOf, moveWords, subjectOf } from "../../src/model/allowed-moves";
import type { Allowance } from "../../src/model/finding";
import type { Difference, Mark } from "../../src/model/place";
import { PLACE_INPUTS } from "../../src/providers";
import type { Target } from "../../src/providers/target";
import { type Change, labelsOf, wordsOf } from "./moves";

/**
 * The allowance of a finding about one resource or provider. `what` names the exact change, such as "replaces logs", so
 * that a forgotten entry excuses no other.
 */
export function allowanceFor(urn: string, what: string, lead: string): Allowance {
  return { entry: `${subjectOf(urn)}: ${isPlain(what) ? what : digestOfText(what)}`, lead };
}

/**
 * The allowance of a changed target: `aws/default: us-east-1 -> us-west-2`. An entry with only the move, and no
 * subject, allows it for every provider and resource.
 */
export function allowanceOfChange(change: Change, lead: string): Allowance {
  const words = entryWords(change);
  const { deployed, succession, cause } = change;
  const shown = wordsOf(change);
  const alsoBy = namesBothPlaces(change) ? [words, shown] : [words];
  const entryFor = (urn: string): string => `${subjectOf(urn)}: ${words}`;
  if (cause === "provider") return { entry: entryFor(succession.provider.urn), alsoBy, lead };
  return { entry: entryFor(deployed.urn), wider: entryFor(succession.old.urn), alsoBy, lead };
}

/** The entries that allow a move of a default provider between two places that files show. */
export function allowanceOfDefault(change: Difference & { readonly target: Target }): Omit<Allowance, "lead"> {
  const words = wordsOf(change);
  const entryFor = (text: string): string => `${change.target.package}/default: ${text}`;
  // A preview gets such a value as a secret, so the entry that it prints has digests.
  const hidden = change.target.isAlwaysSecret && change.move?.to && [change.move.from, change.move.to];
  const [from, to] = (hidden || []).map((mark) => labelOf({ ...mark, isSecret: true }));
  const inDigests = from && to && ![from, to].includes("[secret]") ? [moveWords(from, to)] : [];
  return { entry: entryFor(words), alsoBy: [words, ...inDigests, ...inDigests.map(entryFor)] };
}

/** `[secret]` and `unknown` would match any value, so they allow nothing. */
function namesBothPlaces(change: Change): boolean {
  return marksOf(change).every((mark) => mark !== undefined && labelOf(mark) !== "[secret]");
}

function marksOf({ before, after, move }: Change): [Mark | undefined, Mark | undefined] {
  return move ? [move.from, move.to] : [before.marks[0], after.marks[0]];
}

/** Like `wordsOf`, but with a digest for a place that is secret or not known. */
function entryWords(change: Change): string {
  const { target, succession } = change;
  const { old, provider } = succession;
  const digest = (text: string): string => digestOfText(`${target.key} ${text}`, old.digestKey);
  const settings = Object.entries(provider.props).filter(([key]) => PLACE_INPUTS.has(key));
  const word = (mark: Mark | undefined, label: string, unknown: string): string => {
    if (!mark) return digest(unknown);
    return mark.isSecret && !isPlain(label) ? digest(mark.value) : label;
  };
  const [[from, to], [fromLabel, toLabel]] = [marksOf(change), labelsOf(change)];
  return moveWords(word(from, fromLabel, "deployed"), word(to, toLabel, JSON.stringify(settings.sort())));
}
