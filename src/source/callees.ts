import type { Evaluator } from "./language";
import {
  argumentFor,
  type Call,
  type Expression,
  type FunctionSummary,
  NOTHING,
  type Parameter,
  variableOf,
} from "./summary";
import { CALLED, type Value } from "./values";

/** The functions that calling a value runs. An object that can be called has a member named `CALLED`. */
export function functionsRunBy(value: Value, evaluator: Evaluator): readonly FunctionSummary[] {
  if (value.kind === "class") return evaluator.classes.lineage(value).flatMap((each) => each.constructors);
  if (value.kind === "object") {
    return evaluator.classes.member(value, CALLED)?.filter((method) => method.kind === "function") ?? [];
  }
  return value.kind === "function" ? [value] : value.kind === "closure" ? [value.function] : NOTHING;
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
      const [first] = variableOf(argument)?.values ?? [];
      return first?.kind === "parameter" ? first.primitive : undefined;
    }
    default:
      return undefined;
  }
}
