import { type ClassSummary, type Expression, type FunctionSummary, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, collectionOf, itemTypeOf } from "../class-based/builder";
import { argumentsOf } from "./calls";
import { hasModifier } from "./declarations";
import { expression } from "./expressions";
import { receiverTypes } from "./extensions";
import { statement } from "./statements";
import { typeOf, typeParametersOf } from "./types";

const ANONYMOUS = /^(lambda|anonymous_method)_expression$/;

/** Walks a method, constructor, operator, local function or lambda. `begin` runs first, in its scope. */
export function functionOf(
  node: SyntaxNode,
  builder: ClassBuilder,
  name?: string,
  begin?: (summary: FunctionSummary) => void,
): FunctionSummary {
  const walk = (summary: FunctionSummary): void => {
    begin?.(summary);
    parametersOf(node.field("parameters"), builder);
    summary.results.type = typeOf(node.field("returns") ?? node.field("type"), builder);
    if (node.type === "constructor_declaration") chainedConstructor(node, builder);
    const body = node.field("body") ?? node.childOfType("block");
    if (ANONYMOUS.test(node.type)) bodyOf(body, builder);
    else builder.inStatement(node, () => bodyOf(body, builder));
    for (const stray of node.children) if (stray.type === "ERROR") statement(stray, builder);
  };
  return builder.withTypeParameters(typeParametersOf(node), () => builder.inFunction(node, name, walk));
}

export function bodyOf(body: SyntaxNode | undefined, builder: ClassBuilder): void {
  const value = body?.type === "arrow_expression_clause" ? body.firstNamed : body;
  if (body?.type === "block") statement(body, builder);
  else if (value) builder.returns(expression(value, builder, builder.function.results.type));
}

export function parametersOf(list: SyntaxNode | undefined, builder: ClassBuilder): void {
  if (list?.type === "implicit_parameter") builder.declareParameter(list.text);
  if (!list?.type.endsWith("parameter_list")) return;
  let fewest = 0;
  let most = 0;
  for (const node of list.children.filter(({ type }) => type === "parameter")) {
    const name = node.field("name")?.text ?? "";
    const type = typeOf(node.field("type"), builder);
    if (hasModifier(node, "this")) {
      builder.declareParameter(name, type, -1);
      receiverTypes.set(builder.function, type ?? OPAQUE);
      continue;
    }
    builder.declareParameter(name, type, most++);
    if (!node.has("=")) fewest = most;
  }
  // The grammar spreads a `params` parameter over the list itself.
  const rest = list.field("name");
  if (rest) {
    const type = typeOf(list.field("type"), builder);
    builder.declare(rest.text, collectionOf([builder.parameter(rest.text, most)], itemTypeOf(type)));
  }
  builder.function.arity = [fewest, rest ? Infinity : most];
}

function chainedConstructor(node: SyntaxNode, builder: ClassBuilder): void {
  const chained = node.childOfType("constructor_initializer");
  // Naming the class itself would count as making another.
  const others: Expression = { kind: "either", options: (builder.class as ClassSummary).constructors };
  const callee = chained?.has("this") ? others : builder.self("super");
  const span = chained ?? node.field("name") ?? node;
  builder.inStatement(node, () => builder.call(span, callee, argumentsOf(chained?.firstNamed, builder)));
}
