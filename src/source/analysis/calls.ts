import { addTo } from "../../model/collections";
import {
  argumentFor,
  type Call,
  calleeName,
  declarationOf,
  type Expression,
  type FunctionSummary,
  type Member,
  type Parameter,
} from "../summary";
import { CALLED, type Value } from "../values";
import type { Evaluator } from "./evaluator";

export interface ApplySite {
  readonly call: Call;
  readonly callback: Expression;
}

export function applySitesAmong(calls: readonly Call[], evaluator: Evaluator): ApplySite[] {
  const sites: ApplySite[] = [];
  for (const call of calls) {
    const callback = evaluator.language.applyCallback(call, evaluator);
    if (callback) sites.push({ call, callback });
  }
  return sites;
}

/** Who calls what, among some calls. */
export class CallIndex {
  private callerIndex?: Map<FunctionSummary, Call[]>;
  private readerIndex?: Map<FunctionSummary, FunctionSummary[]>;
  private handOffIndex?: Map<FunctionSummary, Call[]>;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly calls: readonly Call[],
  ) {}

  callersOf(callee: FunctionSummary): readonly Call[] {
    this.callerIndex ??= this.index(this.calls, (call) => [call.callee]);
    return this.callerIndex.get(callee) ?? [];
  }

  /** The functions that call a function or, if it is a getter, read it. */
  usersOf(used: FunctionSummary): readonly FunctionSummary[] {
    if (!used.isGetter) return this.callersOf(used).map(({ owner }) => owner);
    this.readerIndex ??= this.indexReaders();
    return this.readerIndex.get(used) ?? [];
  }

  private indexReaders(): Map<FunctionSummary, FunctionSummary[]> {
    const index = new Map<FunctionSummary, FunctionSummary[]>();
    const files = new Set(this.calls.map(({ owner }) => owner.file));
    for (const reader of [...files].flatMap((file) => file.functions)) {
      for (const mention of reader.mentions) {
        if (mention.kind !== "member") continue;
        for (const getter of gettersRunBy(mention, this.evaluator)) addTo(index, getter, reader);
      }
    }
    return index;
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

/** The functions that calling a value runs. An object that can be called has a member named `CALLED`. */
export function functionsRunBy(value: Value, evaluator: Evaluator): readonly FunctionSummary[] {
  if (value.kind === "class") return evaluator.classes.constructorsOf(value);
  if (value.kind === "object") {
    return evaluator.classes.member(value, CALLED)?.filter((method) => method.kind === "function") ?? [];
  }
  return value.kind === "function" ? [value] : value.kind === "closure" ? [value.function] : [];
}

/** Whether an overload takes as many arguments as a call has, and none of them is plainly of another type. */
export function fits({ arity, parameters }: FunctionSummary, call: Call): boolean {
  if (!arity || call.spread) return true;
  const count = call.args.length + call.named.length;
  const accepts = (parameter: Parameter): boolean => {
    const passed = parameter.primitive && sortOf(argumentFor(call, parameter));
    return !passed || passed === parameter.primitive;
  };
  return count >= arity[0] && count <= arity[1] && parameters.every(accepts);
}

function sortOf(argument: Expression | undefined): Parameter["primitive"] | "other" {
  switch (argument?.kind) {
    case "literal":
      return argument.value === null ? undefined : argument.value === true ? "constant" : "text";
    case "function":
    case "record":
    case "self":
      return "other";
    case "name": {
      const [first] = declarationOf(argument.name, argument.scope)?.values ?? [];
      return first?.kind === "parameter" ? first.primitive : undefined;
    }
    default:
      return undefined;
  }
}

/** The getters that reading a member runs. */
export function gettersRunBy({ object, name }: Member, evaluator: Evaluator): readonly FunctionSummary[] {
  return evaluator
    .evaluate(object)
    .flatMap((value) =>
      value.kind === "object" || value.kind === "class" ? evaluator.classes.getters(value, name) : [],
    );
}
