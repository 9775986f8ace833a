import { cachedWeakly } from "../../../model/collections";
import { addValue } from "../../builder";
import {
  type Binding,
  type Call,
  calleeName,
  type Expression,
  type FunctionSummary,
  newBinding,
  NULL,
  OPAQUE,
  type Parameter,
} from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { GoBuilder } from "./builder";
import { keepsItsResult } from "./memo";
import { annotate, declareTypeParameters, typeOf } from "./types";

const ONLY_FAILS = /^\{\s*(panic\(|return (.*, )?(errors\.|fmt\.Errorf|[\w.]*(Err\w*|Error)\s*\}$))/;

/** A summary has only one result, so a function's further results are modelled as its members `_1`, `_2` and so on. */
const laterResults = new WeakMap<FunctionSummary, Binding[]>();

export function functionOf(node: SyntaxNode, builder: GoBuilder, name?: string): FunctionSummary {
  return builder.inFunction(node, name, (summary) =>
    builder.inBlock(node, () => {
      declareTypeParameters(node.field("type_parameters"), builder);
      // All the signature's types are resolved before its names are declared, since those names are not in scope for
      // the types.
      const variables = [
        ...parameters(node.field("receiver"), builder, -1),
        ...parameters(node.field("parameters"), builder, 0),
        ...results(node.field("result"), summary, builder),
      ];
      for (const { name, value, type } of variables) annotate(builder.introduce(name, value), type);
      returnNamedResults(variables, builder);
      builder.statements(node.field("body"));
      summary.isAbstract = ONLY_FAILS.test(node.field("body")?.text.slice(0, 200) ?? "");
      summary.runsOnce = keepsItsResult(node.field("body"));
    }),
  );
}

/** The methods of a type may be spread over a package, so each is held by a class of its own with the type's name. */
export function method(node: SyntaxNode, builder: GoBuilder): void {
  const name = node.field("name")?.text ?? "";
  const receiver = node.field("receiver")?.firstNamed?.field("type")?.text ?? "";
  const [type, ...typeParameters] = receiver.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const part = builder.inClass(node, type, () =>
    builder.inScope(() => {
      for (const parameter of typeParameters) builder.declare(parameter, OPAQUE);
      builder.declareMember(name, functionOf(node, builder, name));
    }),
  );
  part.isPart = true;
}

interface Variable {
  readonly name: string;
  value?: Parameter;
  readonly type?: Expression;
  readonly isRest: boolean;
  /** The result that it is. */
  result?: Binding;
}

function variablesOf(list: SyntaxNode | undefined, builder: GoBuilder): Variable[] {
  const variables: Variable[] = [];
  for (const declaration of list?.namedChildren ?? []) {
    const isRest = declaration.has("...");
    const written = typeOf(declaration.field("type"), builder);
    const type: Expression | undefined = written && isRest ? { kind: "list", items: [written] } : written;
    const names = declaration.fields("name").map(({ text }) => text);
    for (const name of names.length > 0 ? names : ["_"]) variables.push(variable(name, type, isRest));
  }
  return variables;
}

function variable(name: string, type: Expression | undefined, isRest = false): Variable {
  return { name, type, isRest, value: undefined, result: undefined };
}

function parameters(list: SyntaxNode | undefined, builder: GoBuilder, first: number): Variable[] {
  const variables = variablesOf(list, builder);
  variables.forEach((each, index) => {
    each.value = builder.parameter(each.name, first + index);
    each.value.isRest = each.isRest;
  });
  return variables;
}

function results(node: SyntaxNode | undefined, summary: FunctionSummary, builder: GoBuilder): Variable[] {
  const variables =
    node?.type === "parameter_list" ? variablesOf(node, builder) : [variable("_", typeOf(node, builder))];
  const bindings = variables.map(
    (each, index) => (each.result = annotate(index === 0 ? summary.results : newBinding(), each.type)),
  );
  if (bindings.length > 1) laterResults.set(summary, bindings);
  return variables;
}

function returnNamedResults(variables: readonly Variable[], builder: GoBuilder): void {
  for (const { name, result } of variables) {
    if (name !== "_") result?.values.push(builder.name(name, builder.function.start));
  }
}

export function returnStatement(node: SyntaxNode, builder: GoBuilder): void {
  const values = builder.expressions(node.firstNamed?.namedChildren ?? []);
  // Returning an error ends the program, so such a `return` neither gives a value nor decides whether a resource
  // exists.
  const last = values.at(-1);
  if (last?.kind === "call" && makesError(last)) return;
  const bindings = laterResults.get(builder.function) ?? [builder.function.results];
  bindings.forEach((binding, index) => {
    const value = values[index] ?? NULL;
    if (value.kind !== "literal" || value.value !== null) addValue(binding, value);
  });
  builder.returns();
}

function makesError(call: Call): boolean {
  const from = call.callee.kind === "member" && call.callee.object.kind === "name" && call.callee.object.name;
  return from === "errors" || (from === "fmt" && calleeName(call) === "Errorf");
}

/** A call's result at `index`, for any result but the first. */
export function laterResult(call: Call, index: number): Expression {
  const { start, end, args, named, spread, isNew, owner, statement, guard } = call;
  const callee: Expression = { kind: "member", object: call.callee, name: `_${index}`, start };
  return { kind: "call", start, end, callee, args, named, spread, isNew, owner, statement, guard };
}

/** The function as if its only result were the one that `laterResult` names. */
export function withLaterResult(summary: FunctionSummary, name: string): FunctionSummary | undefined {
  return narrowings(summary)[Number(name.slice(1))];
}

const narrowings = cachedWeakly((summary: FunctionSummary) =>
  (laterResults.get(summary) ?? []).map((results) => ({ ...summary, results })),
);
