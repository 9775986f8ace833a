// Decides which resources of a plan `allowMove` covers. An entry that the pack prints for a run must cover the same run
// here. The pack sees secrets, state and the shell, but a plan does not show them. So the part of an entry that the
// plan cannot confirm is trusted, provided that the entry names the resource or its provider.
import { allowanceFor } from "../../policies/shared/allowance";
import { commandAllowing, entryAllowing, labelOf, subjectOf } from "../model/allowed-moves";
import type { Mark } from "../model/place";
import type { StackConfig } from "../model/project";
import { UNKNOWN } from "../model/resource";
import { nameInUrn } from "../model/urn";
import { stackConfigFrom } from "../project/stack-config";
import { targetsOf } from "../providers";
import { providerPlace } from "../providers/places";
import { inputsOf, type Target } from "../providers/target";
import { type Provider, type ProviderPair, providersOf } from "./causes/provider";
import type { Blame, Evidence } from "./causes/reason";
import type { Step } from "./plan/step";

/** What the plan shows of where a target points, before and after. Either may be empty. */
interface Move {
  readonly from: readonly Mark[];
  readonly to: readonly Mark[];
}

export class Allowances {
  private readonly entries: readonly string[];
  private readonly config: StackConfig;

  constructor(private readonly evidence: Evidence) {
    this.config = stackConfigFrom(evidence.plan.config);
    this.entries = this.config.allowedMoves;
  }

  cover(step: Step, blame: Blame): boolean {
    if (this.entries.length === 0) return false;
    const renames = blame.through === undefined ? (blame.renames ?? []) : [];
    const exact = [ownEntry(step), ...renames.map(renameEntry)];
    if (exact.some((entry) => entryAllowing(this.entries, { entry }))) return true;
    if (this.wordsFor(this.evidence.plan.ownersOf(step)).some((words) => words.startsWith("shared objects ")))
      return true;

    // A resource whose name holds its region is renamed by a move.
    const newProvider = step.newProvider ?? this.evidence.plan.steps.get(blame.successor ?? "")?.newProvider;
    const pair = providersOf({ ...step, newProvider }, this.evidence);
    if (!pair) return false;
    const named = this.wordsFor([step.urn, pair.old.urn, pair.current.urn]);
    const moves = this.movesOf(step, pair, blame);
    // When a provider is both replaced and moved, the pack reports only the move.
    const isOnlyReplaced = isOnProvider(pair, blame) && !moves.some(isSureMove);
    if (isOnlyReplaced && this.wordsFor([pair.old.urn, pair.current.urn]).some(isProviderReplaced)) return true;
    return moves.some(
      (move) =>
        named.some((words) => fits(words, move, true)) || this.entries.some((words) => fits(words, move, false)),
    );
  }

  /** The entry that would cover a resource. `undefined` where only the pack can work it out. */
  entryFor(step: Step, blame: Blame): string | undefined {
    const [rename] = blame.through === undefined ? (blame.renames ?? []) : [];
    if (rename) return renameEntry(rename);
    const pair = providersOf(step, this.evidence);
    const isProviders = pair !== undefined && isOnProvider(pair, blame);
    const move = blame.through === undefined ? blame.reason.move : undefined;
    if (move) return `${subjectOf(isProviders ? pair.current.urn : step.urn)}: ${move}`;
    return isProviders ? undefined : ownEntry(step);
  }

  commandFor(added: readonly string[], stack: string | undefined): string {
    return commandAllowing(this.entries, added, stack);
  }

  /** The text after `<subject>:` in each entry whose subject is one of these URNs. */
  private wordsFor(urns: readonly string[]): string[] {
    const prefixes = urns.map((urn) => `${subjectOf(urn)}:`);
    return this.entries.flatMap((entry) =>
      prefixes.flatMap((prefix) => (entry.startsWith(prefix) ? entry.slice(prefix.length).trim() : [])),
    );
  }

  /** The provider's settings that force the replacement. Empty where the plan does not show them. */
  private settingsOf({ current }: ProviderPair, { reason, through }: Blame): readonly string[] {
    if (through === undefined) return reason.keys ?? [];
    return this.evidence.plan.steps.get(current.urn)?.changes.map(({ key }) => key) ?? [];
  }

  private movesOf(step: Step, pair: ProviderPair, blame: Blame): Move[] {
    return targetsOf(pair.current.package).flatMap((target) => {
      const own = step.changes.find(({ path, isSame }) => !isSame && path.replace(/^metadata\./, "") === target.key);
      const ofValue = (value?: string): Mark[] => marksOf(target, { [target.key]: value });
      if (own) return { from: ofValue(own.before), to: ofValue(own.after) };
      if (!(step.op === "delete" || isOnProvider(pair, blame)) || !decides(this.settingsOf(pair, blame), target))
        return [];
      return { from: marksOf(target, pair.old.inputs), to: marksOf(target, this.shownInputs(pair.current)) };
    });
  }

  /** A saved `--json` hides the default provider, but shows the config that it is made from. */
  private shownInputs({ inputs, isDefault, package: name }: Provider): Provider["inputs"] {
    return inputs ?? (isDefault ? this.config.placeInputs(name) : undefined);
  }
}

/** The entry for a change that no policy reports, such as a database that is deleted on purpose. */
function ownEntry({ urn, op, changes }: Step): string {
  const keys = [...new Set(changes.map(({ key }) => key))].join(" ");
  return allowanceFor(urn, op === "delete" ? "deleted" : `replaced${keys && ` for ${keys}`}`, "").entry;
}

function renameEntry([old, successor]: readonly [string, string]): string {
  return allowanceFor(old, `deleted for ${nameInUrn(successor)}`, "").entry;
}

function isOnProvider({ current }: ProviderPair, { reason, through }: Blame): boolean {
  return through === undefined ? reason.kind === "provider" : through === current.urn;
}

function isProviderReplaced(words: string): boolean {
  return words.startsWith("replace #");
}

function isSureMove({ from: [from], to: [to] }: Move): boolean {
  return from?.kind === "value" && to?.kind === "value" && from.value !== to.value;
}

/** Whether a change of these settings can be a move of this target. A change of account alone replaces no resource. */
function decides(settings: readonly string[], target: Target): boolean {
  if (settings.length === 0) return target.kind !== "account";
  return inputsOf(target).some((key) => settings.includes(key));
}

function marksOf(target: Target, props: Provider["inputs"] = {}): Mark[] {
  const place = providerPlace(target, { props });
  return place === UNKNOWN ? [] : [...place.marks];
}

/** Whether `from -> to` can mean this move. An entry without a subject needs the plan to confirm one side. */
function fits(words: string, move: Move, hasSubject: boolean): boolean {
  const [from = "", to] = words.split(" -> ");
  if (to === undefined || (!hasSubject && from.includes(": "))) return false;
  const sides = [judge(from, move.from), judge(to, move.to)];
  return !sides.includes("differs") && (hasSubject || sides.includes("same"));
}

function judge(word: string, marks: readonly Mark[]): "same" | "hidden" | "differs" {
  if (marks.some((mark) => labelOf(mark) === word)) return "same";
  // A context's name does not show its server, which an entry gives as a digest.
  const isHidden = marks.every(({ kind }) => word.startsWith("#") && (kind === "context" || kind === "cluster"));
  return isHidden ? "hidden" : "differs";
}
