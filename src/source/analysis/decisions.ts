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

type Decisions = Pick<CreatingApply, "decides" | "alsoDecides" | "mayDecideMore" | "createsSeveral" | "isValueUnused">;

/** What an `apply` callback's value decides about all the resources that the callback creates. */
export function decisionsOf(site: ApplySite, { visits }: Creation, evaluator: Evaluator, origins: Origins): Decisions {
  const flowIn = (visit: Visit): Choice[] => [
    ...choicesOnWayTo(visit),
    ...visit.made.flatMap(({ call }) => choicesAround(call)),
  ];
  const namesIn = ({ made }: Visit): Choice[] =>
    made
      .flatMap(({ call, resource }) => evaluator.language.partsOf(call, resource, evaluator).name ?? [])
      .map((by) => ({ decides: "name", by }));
  const usesValue = ({ by }: Choice): boolean => origins.usesApplyValue(by);
  const outer = visits.filter(({ isInResource }) => !isInResource);
  const inner = visits.filter(({ isInResource }) => isInResource);
  const flow = outer.flatMap(flowIn);
  const decided = [...flow, ...outer.flatMap(namesIn)].filter(usesValue).map((choice) => choice.decides);
  const [decides = "inputs", ...alsoDecides] = DECISIONS.filter((decision) => decided.includes(decision));
  return {
    decides,
    alsoDecides,
    // The value can reach a loop or a condition in ways that are not followed, as through a field. And inside a
    // component we cannot be sure, since it may get the value in one field of its arguments and test another field.
    mayDecideMore:
      flow.some((choice) => choice.by !== OPAQUE && !usesValue(choice)) || inner.flatMap(flowIn).some(usesValue),
    createsSeveral: outer.flatMap(({ made }) => made).length > 1,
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
