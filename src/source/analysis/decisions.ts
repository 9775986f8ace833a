import { addTo, cachedWeakly, closure } from "../../model/collections";
import { type CreatingApply, type Decision, DECISIONS } from "../../model/source";
import type { Evaluator } from "../language";
import {
  type Call,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  guardsFrom,
  OPAQUE,
  variableOf,
} from "../summary";
import type { ApplySite } from "./calls";
import type { Creation, Visit } from "./creation";
import type { Origins } from "./origins";

/** A loop, a condition or a name, and what it decides about a resource. */
interface Choice {
  readonly decides: Decision;
  readonly by: Expression;
}

type Decisions = Pick<CreatingApply, "decides" | "alsoDecides" | "mayDecideMore" | "isValueUnused">;

/** What an `apply` callback's value decides about all the resources that the callback creates. */
export function decisionsOf(
  site: ApplySite,
  { visits, all: made }: Creation,
  evaluator: Evaluator,
  origins: Origins,
): Decisions {
  const names = made.flatMap(({ call, resource }) => evaluator.language.partsOf(call, resource, evaluator).name ?? []);
  const flow = [...visits.flatMap(choicesOnWayTo), ...made.flatMap(({ call }) => choicesAround(call))];
  const choices = [...flow, ...names.map((by): Choice => ({ decides: "name", by }))];
  const isDecided = (decision: Decision): boolean =>
    choices.some(({ decides, by }) => decides === decision && origins.usesApplyValue(by));
  const [decides = "inputs", ...alsoDecides] = DECISIONS.filter(isDecided);
  return {
    decides,
    alsoDecides,
    // The value can reach a loop or a condition in ways that are not followed, as through a field.
    mayDecideMore: flow.some(({ by }) => by !== OPAQUE && !origins.usesApplyValue(by)),
    isValueUnused: evaluator
      .evaluate(site.callback)
      .every((value) => value.kind === "function" && ignoresArguments(value)),
  };
}

function choicesOnWayTo({ step }: Visit): Choice[] {
  if (step?.at.kind !== "call") return [];
  return [...choicesAround(step.at), ...(step.repeats ? [{ decides: "count" as const, by: step.at }] : [])];
}

function choicesAround({ guard }: Call): Choice[] {
  return guardsFrom(guard).map(({ kind, on }) => ({ decides: kind === "loop" ? "count" : "existence", by: on }));
}

function ignoresArguments(callback: FunctionSummary): boolean {
  const nested = closure(callback, (code) => functionsIn(code.file).get(code) ?? []);
  const isArgument = (value: Expression): boolean =>
    value.kind === "parameter" ? value.owner === callback : partsOfPattern(value).some(isArgument);
  const variables = nested.flatMap(({ mentions }) =>
    mentions.flatMap((mention) => (mention.kind === "name" && variableOf(mention)) || []),
  );
  return !variables.some(({ values }) => values.some(isArgument));
}

/** What a destructured parameter is taken from. */
function partsOfPattern(value: Expression): readonly Expression[] {
  if (value.kind === "member") return [value.object];
  if (value.kind === "element") return [value.of];
  return value.kind === "either" ? value.options : value.kind === "opaque" ? value.parts : [];
}

/** A file's functions, by the function that each is written in. */
const functionsIn = cachedWeakly(({ functions }: FileSummary) => {
  const byParent = new Map<FunctionSummary | undefined, FunctionSummary[]>();
  for (const code of functions) addTo(byParent, code.parent, code);
  return byParent;
});
