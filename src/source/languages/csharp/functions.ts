import { type ClassSummary, type Expression, type FunctionSummary, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, itemTypeOf } from "../class-based/builder";
import { isStub, keepsItsResult } from "../lazy";
import { argumentsOf } from "./calls";
import { receivers } from "./extensions";
import { typeOf, typeParametersOf } from "./types";

const ANONYMOUS = /^(lambda|anonymous_method)_expression$/;

/**
 * Walks a method, constructor, operator, local function or lambda. `receiver` is the receiver parameter of the
 * extension block around it.
 */
export function functionOf(
  node: SyntaxNode,
  builder: ClassBuilder,
  name?: string,
  receiver?: SyntaxNode,
): FunctionSummary {
  const walk = (summary: FunctionSummary): void => {
    if (receiver) declareReceiver(receiver, builder);
    parametersOf(node.field("parameters"), builder);
    summary.results.type = typeOf(node.field("returns") ?? node.field("type"), builder);
    if (node.type === "constructor_declaration") chainedConstructor(node, builder);
    const body = node.field("body") ?? node.childOfType("block");
    summary.isAbstract = isStub(body);
    summary.hasNoSelf = hasModifier(node, "static");
    if (ANONYMOUS.test(node.type)) bodyOf(body, builder);
    else builder.inStatement(node, () => bodyOf(body, builder));
    builder.strays(node);
  };
  return builder.withTypeParameters(typeParametersOf(node), () => builder.inFunction(node, name, walk));
}

export function bodyOf(body: SyntaxNode | undefined, builder: ClassBuilder): void {
  builder.function.runsOnce = keepsItsResult(builder.function, body);
  const value = body?.type === "arrow_expression_clause" ? body.firstNamed : body;
  if (body?.type === "block") builder.statement(body);
  else if (value) builder.returns(builder.expecting(builder.function.results.type, value));
}

export function parametersOf(list: SyntaxNode | undefined, builder: ClassBuilder): void {
  if (list?.type === "implicit_parameter") builder.declareParameter(list.text);
  if (!list?.type.endsWith("parameter_list")) return;
  let fewest = 0;
  let most = 0;
  for (const node of list.children.filter(({ type }) => type === "parameter")) {
    if (hasModifier(node, "this")) {
      declareReceiver(node, builder);
      continue;
    }
    const type = node.field("type");
    builder.declareParameter(node.field("name")?.text ?? "", typeOf(type, builder), most++, type?.text);
    if (!node.has("=")) fewest = most;
  }
  // The grammar spreads a `params` parameter over the list itself.
  const rest = list.field("name");
  if (rest) {
    const type = typeOf(list.field("type"), builder);
    builder.declareRest(rest.text, most, itemTypeOf(type));
  }
  builder.function.arity = [fewest, rest ? Infinity : most];
}

function declareReceiver(node: SyntaxNode, builder: ClassBuilder): void {
  const type = typeOf(node.field("type"), builder);
  builder.declareParameter(node.field("name")?.text ?? "", type, -1);
  receivers.set(builder.function, type ? { kind: "instance", type } : OPAQUE);
}

function chainedConstructor(node: SyntaxNode, builder: ClassBuilder): void {
  const chained = node.childOfType("constructor_initializer");
  // The callee is the class's constructors, since calling the class itself would count as creating another instance.
  const others: Expression = { kind: "either", options: (builder.class as ClassSummary).constructors };
  const callee = chained?.has("this") ? others : builder.self("super");
  const span = chained ?? node.field("name") ?? node;
  builder.inStatement(node, () => builder.call(span, callee, argumentsOf(chained?.firstNamed, builder)));
}

export function hasModifier(node: SyntaxNode, word: string): boolean {
  return node.children.some((child) => child.type === "modifier" && child.text === word);
}
