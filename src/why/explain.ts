import { displayPath } from "../files/paths";
import { holdsData } from "../knowledge/data-types";
import { addTo } from "../model/collections";
import type { AffectedResource, Cause, Explanation } from "../model/explanation";
import { compareText, count } from "../model/text";
import { providerPackage } from "../model/urn";
import { Allowances } from "./allowed";
import { deletionReason } from "./causes/deletion";
import { type Blame, type Evidence, listOf, nameOf, type Reason } from "./causes/reason";
import { blameRenames } from "./causes/rename";
import { blameReplacement } from "./causes/replacement";
import type { Plan } from "./plan/plan";
import type { Step } from "./plan/step";
import { constructionOf, recordedPosition } from "./positions";

/** When more root causes than this have the same wording, they are reported as one. */
const MOST_APART = 3;
/** A longer command could not be read before it is pasted. */
const LONGEST_COMMAND = 600;

interface Blamed extends Blame {
  readonly step: Step;
  readonly isAllowed: boolean;
}

/** Groups every replacement and deletion of a plan under its root cause. */
export function explain(evidence: Evidence): Explanation {
  const alike = new Map<string, Blamed[]>();
  const allowances = new Allowances(evidence);
  const all = blameAll(evidence, allowances);
  for (const blamed of all) addTo(alike, wordsOf(blamed.reason), blamed);
  const causes = [...alike.values()].flatMap(byRoot).map((group) => causeOf(group, evidence));
  const notes = [...notesOn(evidence.plan, causes), ...howToAllow(all.filter(isRisky), allowances, evidence)];
  return { causes: causes.sort(worstFirst), notes, errors: errorsOf(evidence.plan) };
}

/** Whether the program's source can add anything: an `apply`, an `import` option, or a position. */
export function needsSource(plan: Plan): boolean {
  return [...plan.steps.values()].some(
    (step) => isReal(step) && (step.op === "delete" || step.isImported || step.details?.position === undefined),
  );
}

/** Whether a step replaces or deletes a cloud resource. Providers and components are only entries in state. */
function isReal(step: Step): boolean {
  return step.op !== "create" && step.isCustom && providerPackage(step) === undefined;
}

function blameAll(evidence: Evidence, allowances: Allowances): Blamed[] {
  const steps = [...evidence.plan.steps.values(), ...evidence.plan.leftOver];
  const blames = blameRenames(evidence);
  for (const step of steps) {
    const blame = step.op === "replace" && step.isCustom && blameReplacement(step, blames, evidence);
    if (blame) blames.set(step.urn, blame);
  }
  return steps.filter(isReal).map((step) => {
    const blame = (step.isLeftOver ? undefined : blames.get(step.urn)) ?? { reason: deletionReason(step, evidence) };
    return { step, ...blame, isAllowed: allowances.cover(step, blame) };
  });
}

function wordsOf(reason: Reason): string {
  const { because, advice } = reason.folded ?? reason;
  return JSON.stringify([reason.kind, because(""), advice]);
}

function byRoot(alike: readonly Blamed[]): (readonly Blamed[])[] {
  const roots = new Map<string, Blamed[]>();
  for (const blamed of alike) addTo(roots, blamed.reason.urn, blamed);
  // Components bring their own releases of a package, and so several default providers that share one config.
  return roots.size > MOST_APART || alike[0]?.reason.kind === "provider" ? [alike] : [...roots.values()];
}

function causeOf(group: readonly Blamed[], evidence: Evidence): Cause {
  const roots = [...new Set(group.map(({ reason }) => reason.urn))].sort(compareText);
  const { reason } = group.find((each) => each.reason.urn === roots[0]) as Blamed;
  const { because, advice } = roots.length > 1 ? (reason.folded ?? reason) : reason;
  const resources = group.map((blamed) => resourceOf(blamed, evidence)).sort(rootsFirst);
  const verb = [...new Set(resources.map(({ op }) => `${op}d`))].sort().join(" or ");
  const tense = reason.isUncertain ? "may be" : resources.length === 1 ? "is" : "are";
  return {
    kind: reason.kind,
    urn: reason.urn,
    keys: reason.keys ?? [],
    headline: `${count(resources.length, "resource")} ${tense} ${verb} ${because(listOf(roots.map(nameOf)))}.`,
    advice,
    certain: !reason.isUncertain,
    isRisky: group.some(isRisky),
    resources,
  };
}

function isRisky({ step, reason, isAllowed }: Blamed): boolean {
  // A retained resource that is deleted only leaves state.
  const losesData = holdsData(step.type) && !(step.isRetained && step.op === "delete");
  return !isAllowed && (reason.kind === "provider" || losesData);
}

/** One command for all, since setting the key replaces its value. */
function howToAllow(risky: readonly Blamed[], allowances: Allowances, { stack }: Evidence): string[] {
  const entries = [...new Set(risky.map((blamed) => allowances.entryFor(blamed.step, blamed)))];
  const known = entries.filter((entry) => entry !== undefined).sort(compareText);
  if (known.length === 0 || known.length < entries.length) return [];
  const command = allowances.commandFor(known, stack);
  return command.length > LONGEST_COMMAND ? [] : [`If all this is on purpose: ${command}`];
}

function resourceOf({ step, through, alias, isAllowed }: Blamed, evidence: Evidence): AffectedResource {
  const recorded = recordedPosition(step, evidence);
  // A deleted resource's position was recorded at an earlier update, so the current source is more accurate.
  const inSource = recorded && step.op !== "delete" ? undefined : constructionOf(step, evidence);
  const position = inSource?.location ?? recorded;
  return {
    urn: step.urn,
    type: step.type,
    op: step.op === "delete" ? "delete" : "replace",
    holdsData: holdsData(step.type),
    file: position && displayPath(position.file),
    line: position?.line,
    isOldPosition: step.op === "delete" && !inSource,
    through,
    alias,
    isRetained: step.isRetained,
    isProtected: step.isProtected,
    isAllowed,
  };
}

/** The engine's order changes from run to run, so none of it is kept. */
function rootsFirst(a: AffectedResource, b: AffectedResource): number {
  return (
    Number(a.through !== undefined) - Number(b.through !== undefined) ||
    Number(b.holdsData) - Number(a.holdsData) ||
    compareText(a.file ?? "", b.file ?? "") ||
    (a.line ?? 0) - (b.line ?? 0) ||
    compareText(a.urn, b.urn)
  );
}

function worstFirst(a: Cause, b: Cause): number {
  const data = ({ resources }: Cause): number => resources.filter((each) => each.holdsData).length;
  return (
    Number(b.isRisky) - Number(a.isRisky) ||
    Number(b.certain) - Number(a.certain) ||
    Number(b.kind === "provider") - Number(a.kind === "provider") ||
    data(b) - data(a) ||
    b.resources.length - a.resources.length ||
    compareText(a.urn, b.urn)
  );
}

function notesOn({ steps, missing, errors }: Plan, causes: readonly Cause[]): string[] {
  const notes: string[] = [];
  const entries = [...steps.values()].filter((step) => step.op !== "create" && !isReal(step));
  if (causes.length === 0 && entries.length > 0) {
    notes.push("It replaces or deletes providers or components, which are only entries in state.");
  }
  if (missing.size > 0) {
    notes.push(
      `The refresh did not find ${listOf([...missing].sort(compareText).map(nameOf))}, so Pulumi would create what the program still has. ` +
        "If that is a surprise, this shell may point at another account or cluster: `safe-providers doctor` shows where it points.",
    );
  }
  if (errors.size > 0 && causes.length > 0)
    notes.push("The preview failed, so it may replace or delete more than this.");
  return notes;
}

/** A program or a plugin that crashes says why on standard error, and the engine only that it failed. */
function errorsOf({ errors, stderr }: Plan): string[] {
  const told = [...errors].filter((error) => errors.size === 1 || error !== "preview failed");
  return errors.size > 0 && stderr.length > 0 ? [stderr.join("\n"), ...told] : told;
}
