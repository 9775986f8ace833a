import { onlyOf } from "../../model/collections";
import { functionsRunBy } from "../callees";
import {
  type Call,
  calleeName,
  type Expression,
  type FunctionSummary,
  isTopLevel,
  OPAQUE,
  variableOf,
} from "../summary";
import type { Value } from "../values";
import type { SummaryEvaluator } from "./evaluator";
import type { Flow } from "./flow";

/** Helpers deeper than this are assumed to depend on their arguments. The limit also ends recursion. */
const MAX_DEPTH = 4;

/**
 * Finds the functions that run the same code whatever their arguments, such as `(arn) => policyFor(arn)`. Most
 * callbacks are like this, and the search need not trace their arguments.
 */
export class FixedCalls {
  private readonly known = new Map<FunctionSummary, boolean>();

  constructor(
    private readonly evaluator: SummaryEvaluator,
    private readonly flow: Flow,
    private readonly mayRunGetter: (code: FunctionSummary) => boolean,
  ) {}

  ignoresArguments(value: Value, depth = 0): boolean {
    if (value.kind !== "function") return false;
    let isFixed = this.known.get(value);
    if (isFixed === undefined && depth < MAX_DEPTH) {
      isFixed = value.calls.every((call) => this.isFixed(call, depth)) && !this.mayRunGetter(value);
      this.known.set(value, isFixed);
    }
    return isFixed === true;
  }

  private isFixed(call: Call, depth: number): boolean {
    const { evaluator } = this;
    const { each, once } = evaluator.language.callers;
    const name = calleeName(call) ?? "";
    if (!this.isGlobal(call.callee) || each.has(name) || once.has(name)) return false;
    if (evaluator.language.applyCallback(call, evaluator)) return false;
    return this.flow
      .resolve(call.callee, undefined)
      .every(({ value }) => functionsRunBy(value, evaluator).length === 0 || this.ignoresArguments(value, depth + 1));
  }

  /** Whether an expression means the same in every call of the function around it. */
  private isGlobal(expression: Expression): boolean {
    const root = rootOf(expression);
    if (root.kind !== "name") return root.kind === "literal" || root.kind === "import";
    const binding = variableOf(root);
    if (!binding) return !this.evaluator.implicitSelf(root);
    // Java's imports and C#'s aliases have a scope of their own.
    const isImported = rootOf(onlyOf(binding.values) ?? OPAQUE).kind === "import";
    return (isImported || isTopLevel(root)) && !this.evaluator.implicitSelf(root);
  }
}

/** `a` in `a.b.c`. */
function rootOf(expression: Expression): Expression {
  let root = expression;
  while (root.kind === "member") root = root.object;
  return root;
}
