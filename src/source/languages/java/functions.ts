import type { Expression, FunctionSummary } from "../../summary";
import { OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder } from "../class-based/builder";
import { isStub, keepsItsResult } from "../lazy";
import { typeOf, typeParametersOf } from "./types";

/** Walks a method, a constructor or a lambda. */
export function functionOf(node: SyntaxNode, builder: ClassBuilder, name?: string): FunctionSummary {
  const walk = (summary: FunctionSummary): void => {
    parametersOf(node.field("parameters"), builder);
    summary.results.type = typeOf(node.field("type"), builder);
    const body = node.field("body");
    summary.isAbstract = isStub(body);
    summary.hasNoSelf = node.childOfType("modifiers")?.has("static");
    summary.runsOnce = keepsItsResult(summary, body);
    if (body?.type === "constructor_body" && !body.has("explicit_constructor_invocation")) {
      builder.call(node.field("name") ?? node, builder.self("super"), { args: [] });
    }
    if (body?.type === "block" || body?.type === "constructor_body") builder.statement(body);
    else if (body) builder.returns(builder.expression(body));
    builder.strays(node);
  };
  return builder.withTypeParameters(typeParametersOf(node), () => builder.inFunction(node, name, walk));
}

export function parametersOf(list: SyntaxNode | undefined, builder: ClassBuilder): void {
  if (!list) return;
  const nodes = list.type === "identifier" ? [list] : list.namedChildren;
  let count = 0;
  for (const node of nodes) {
    if (node.type === "spread_parameter") {
      const name = node.childOfType("variable_declarator")?.field("name")?.text ?? "";
      const type = typeOf(node.namedChildren.at(-2), builder);
      builder.declareRest(name, count, type);
    } else if (node.type !== "receiver_parameter") {
      const type = node.field("type");
      builder.declareParameter((node.field("name") ?? node).text, typeOf(type, builder), count++, type?.text);
    }
  }
  builder.function.arity = [count, list.has("spread_parameter") ? Infinity : count];
}

/** `super(…)` and `this(…)`. */
export function chainedConstructor(node: SyntaxNode, args: Expression[], builder: ClassBuilder): void {
  const keyword = node.field("constructor") ?? node;
  // The callee is the class's constructors, since calling the class itself would count as creating another instance.
  const others: Expression = { kind: "either", options: builder.class?.constructors ?? [] };
  builder.call(keyword, keyword.type === "this" ? others : builder.self("super"), { args });
}

/** `receiver::method` is the method. `Type::new` is a function that makes one. */
export function methodReference(node: SyntaxNode, builder: ClassBuilder): Expression {
  const [receiver] = node.namedChildren;
  const name = node.children.at(-1);
  if (!receiver || !name) return OPAQUE;
  const owner = (): Expression =>
    (receiver.type.includes("type") ? typeOf(receiver, builder) : undefined) ?? builder.expression(receiver);
  if (name.type !== "new") return builder.member(owner(), name.text, name.start);
  return builder.inFunction(node, undefined, () => {
    builder.returns(builder.call(receiver, owner(), { args: [builder.parameter()], spread: true, isNew: true }));
  });
}
