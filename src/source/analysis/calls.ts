import { addTo } from "../maps";
import {
  argumentFor,
  type Call,
  calleeName,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  type Parameter,
} from "../summary";
import type { Value } from "../values";
import type { Evaluator } from "./evaluator";

export interface ApplySite {
  readonly call: Call;
  readonly callback: Expression;
}

/** Every call in the files under analysis, and who calls what. */
export class CallIndex {
  readonly calls: readonly Call[];
  readonly applies: readonly ApplySite[];
  private callerIndex?: Map<FunctionSummary, Call[]>;
  private handOffIndex?: Map<FunctionSummary, Call[]>;

  constructor(
    private readonly evaluator: Evaluator,
    files: readonly FileSummary[],
  ) {
    this.calls = files.flatMap((file) => file.functions.flatMap((each) => each.calls));
    this.applies = this.calls.flatMap((call) => {
      const callback = evaluator.language.applyCallback(call, evaluator);
      return callback ? [{ call, callback }] : [];
    });
  }

  callersOf(callee: FunctionSummary): readonly Call[] {
    this.callerIndex ??= this.index(this.calls, (call) => [call.callee]);
    return this.callerIndex.get(callee) ?? [];
  }

  /** What the known callers pass for a parameter. */
  argumentsFor(parameter: Parameter): Expression[] {
    return this.callersOf(parameter.owner).flatMap((call) => argumentFor(call, parameter) ?? []);
  }

  /** The `apply` calls, and the library calls such as `map`, that a function is handed to. */
  handOffsOf(callback: FunctionSummary): readonly Call[] {
    const { language } = this.evaluator;
    this.handOffIndex ??= this.index(this.calls, (call) => {
      const applied = language.applyCallback(call, this.evaluator);
      return applied ? [applied] : language.callers.each.has(calleeName(call) ?? "") ? call.args : [];
    });
    return this.handOffIndex.get(callback) ?? [];
  }

  private index(calls: readonly Call[], targets: (call: Call) => readonly Expression[]): Map<FunctionSummary, Call[]> {
    const index = new Map<FunctionSummary, Call[]>();
    for (const call of calls) {
      const values = targets(call).flatMap((target) => this.evaluator.evaluate(target));
      for (const target of values.flatMap((value) => functionsRunBy(value, this.evaluator))) {
        addTo(index, target, call);
      }
    }
    return index;
  }
}

/** The functions that calling a value runs. */
export function functionsRunBy(value: Value, evaluator: Evaluator): readonly FunctionSummary[] {
  if (value.kind === "class") return evaluator.classes.constructorsOf(value);
  return value.kind === "function" ? [value] : value.kind === "closure" ? [value.function] : [];
}

/** Whether an overload takes as many arguments as a call has. */
export function fits({ arity }: FunctionSummary, { args, named, spread }: Call): boolean {
  const count = args.length + named.length;
  return !arity || spread || (count >= arity[0] && count <= arity[1]);
}
