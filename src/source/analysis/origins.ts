import type { Evaluator } from "../language";
import { type Expression, type FunctionSummary, type Parameter, variableOf } from "../summary";
import { surely, type Value } from "../values";
import { type ApplySite, CallIndex } from "./calls";
import { RecursionMemo } from "./memo";

const MAX_TEXT_DEPTH = 200;

/** Tells where a value comes from: from an Output that was turned into text, or from an `apply` callback's value. */
export class Origins {
  /** Expressions that are known not to depend on a callback's value. */
  private readonly plain = new Set<Expression>();

  private readonly outputs = new RecursionMemo<undefined, true>(MAX_TEXT_DEPTH, []);
  private readonly index: CallIndex;

  /** A callback's value flows only through the functions that callbacks run, so only their calls are searched. */
  constructor(
    private readonly evaluator: Evaluator,
    sites: readonly ApplySite[],
    private readonly runByCallbacks: ReadonlySet<FunctionSummary>,
  ) {
    const functions = [...runByCallbacks];
    const calls = sites.map(({ call }) => call).concat(functions.flatMap((each) => each.calls));
    this.index = new CallIndex(evaluator, functions, calls);
  }

  isInCallback(code: FunctionSummary): boolean {
    return this.runByCallbacks.has(code) || (!!code.parent && this.isInCallback(code.parent));
  }

  /** Whether every value that the expression can have is an Output, or text with one in it. */
  holdsOutput(expression: Expression): boolean {
    const values = this.evaluator.evaluate(expression);
    // A parameter's field has the type that the parameter declares, whatever a caller passes.
    return surely(
      expression.kind === "member" ? values.filter(({ kind }) => kind !== "argument") : values,
      this.isOrHasOutput,
    );
  }

  private readonly isOrHasOutput = (value: Value): boolean => {
    if (value.kind !== "text" && value.kind !== "list") return value.kind === "output";
    return (value.kind === "text" ? value.parts : value.items).some(this.partHoldsOutput);
  };

  /** A string can be built from itself, as in `s = s + x`, so compound parts go through a memo that handles cycles. */
  private readonly partHoldsOutput = (part: Expression): boolean => {
    const hasParts = this.evaluator.evaluate(part).some(({ kind }) => kind === "text" || kind === "list");
    if (!hasParts) return this.holdsOutput(part);
    return this.outputs.ask(part, undefined, () => (this.holdsOutput(part) ? [true] : [])).length > 0;
  };

  /** Whether the expression is computed from the value that an `apply` gives its callback. */
  usesApplyValue(expression: Expression): boolean {
    const seen = new Set([expression]);
    for (const each of seen) {
      if (each.kind === "parameter" && this.isApplyValue(each)) return true;
      for (const source of this.sourcesOf(each)) if (!this.plain.has(source)) seen.add(source);
    }
    for (const each of seen) this.plain.add(each);
    return false;
  }

  private isApplyValue(parameter: Parameter): boolean {
    if (parameter.hasDefault && parameter.index > 0) return false;
    const { evaluator } = this;
    return this.index.handOffsOf(parameter.owner).some((call) => evaluator.language.applyCallback(call, evaluator));
  }

  /** What flows into an expression. */
  private sourcesOf(expression: Expression): readonly Expression[] {
    switch (expression.kind) {
      case "name":
        return variableOf(expression)?.values ?? [];
      case "member":
        return this.sourcesOfMember(expression.object, expression.name);
      case "element":
        return expression.key ? [expression.of, expression.key] : [expression.of];
      case "call": {
        // Passing a callback's value to a resource does not make the resource itself such a value.
        if (this.evaluator.resourceOf(expression)) return [];
        const receiver = expression.callee.kind === "member" ? [expression.callee.object] : [];
        return [...receiver, ...expression.args, ...expression.named.map(({ value }) => value)];
      }
      case "parameter":
        return [...this.index.argumentsFor(expression), ...this.collectionsOf(expression)];
      case "either":
        return expression.options;
      case "list":
        return expression.items;
      case "record":
        return [...expression.spreads, ...expression.fields.map(({ value }) => value)];
      case "text":
      case "opaque":
        return expression.parts;
      default:
        return [];
    }
  }

  /** If the object's fields are known, only the named field flows into the member. */
  private sourcesOfMember(object: Expression, name: string): readonly Expression[] {
    const origins = this.evaluator.evaluate(object).flatMap((value): readonly Value[] => {
      if (value.kind !== "argument" || value.path.length > 0 || this.isApplyValue(value.parameter)) return [value];
      const passed = this.index.argumentsFor(value.parameter).flatMap((each) => this.evaluator.evaluate(each));
      return passed.length > 0 ? passed : [value];
    });
    if (origins.some(({ kind }) => kind === "record")) {
      return origins
        .flatMap((value) => (value.kind === "record" ? value.fields : []))
        .filter(({ key }) => key === name)
        .map(({ value }) => value);
    }
    return origins.some(({ kind }) => kind === "object") ? [] : [object];
  }

  /** The collections whose items a library passes for a parameter, as `map` does. The index is not among them. */
  private collectionsOf({ owner, index }: Parameter): Expression[] {
    if (index > 0) return [];
    return this.index
      .handOffsOf(owner)
      .flatMap(({ callee, args }) => [
        ...(callee.kind === "member" ? [callee.object] : []),
        ...args.filter(({ kind }) => kind !== "function"),
      ]);
  }
}
