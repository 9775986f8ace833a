// Variables and fields through which one piece of code can hand something to another that it does not call.
import { closure } from "../../model/collections";
import {
  type Binding,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  isTopLevel,
  variableOf,
} from "../summary";
import { callsNamed } from "./calls";
import { mayWrite, writesBy } from "./containers";
import type { SummaryEvaluator } from "./evaluator";

/** How many aliases of a variable are followed. */
const MAX_ALIASES = 50;

/** The top-level variables and the fields that some code mentions, also through imports and other aliases. */
export function variablesUsedBy(code: readonly FunctionSummary[], evaluator: SummaryEvaluator): Set<Binding> {
  const mentions = code.flatMap((each) => each.mentions);
  return new Set(mentions.flatMap((mention) => variablesBehind(mention, evaluator)));
}

/**
 * The top-level variables and fields that a file adds to or assigns into. A constructor's writes to its own object do
 * not count.
 */
export function variablesChangedBy(file: FileSummary, evaluator: SummaryEvaluator): Binding[] {
  const byCalls = callsNamed([file], mayWrite).flatMap((call) =>
    writesBy(call).map(({ place }) => ({ place, owner: call.owner })),
  );
  return [...file.writes, ...byCalls].flatMap(({ place, owner }) => {
    const ownFields = new Set(owner && isConstructor(owner) ? owner.owner?.members.values() : []);
    return variablesBehind(place, evaluator).filter((variable) => !ownFields.has(variable));
  });
}

/** Whether a function gives a variable or a field a value, some time after it was declared. */
export function isAssignedLater({ values }: Binding): boolean {
  const makersOf = (value: Expression): (FunctionSummary | undefined)[] => {
    if (value.kind === "name") return (variableOf(value)?.values ?? []).map(makerOf);
    return [makerOf(value)];
  };
  return values.flatMap(makersOf).some((maker) => maker?.parent !== undefined && !isConstructor(maker));
}

function makerOf(value: Expression): FunctionSummary | undefined {
  if (value.kind === "function") return value.parent;
  return value.kind === "call" || value.kind === "parameter" ? value.owner : undefined;
}

function isConstructor(code: FunctionSummary): boolean {
  return code.owner?.constructors.includes(code) ?? false;
}

function variablesBehind(start: Expression, evaluator: SummaryEvaluator): Binding[] {
  const found: Binding[] = [];
  const aliasesOf = (each: Expression): readonly Expression[] => {
    if (each.kind === "element") return [each.of];
    if (each.kind !== "name" && each.kind !== "member") return [];
    const bindings = evaluator.bindingsOf(each);
    const isLocal = each.kind === "name" && variableOf(each) !== undefined && !isTopLevel(each);
    if (!isLocal) found.push(...bindings);
    return [...(each.kind === "member" ? [each.object] : []), ...bindings.flatMap(({ values }) => values)];
  };
  closure(start, aliasesOf, MAX_ALIASES);
  return found;
}
