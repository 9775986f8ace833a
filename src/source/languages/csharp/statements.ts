import { matcherOf } from "../../../model/collections";
import { type Expression, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, itemTypeOf } from "../class-based/builder";
import { functionOf } from "./functions";
import { typeOf } from "./types";

const isStatement = matcherOf(
  /_statement$|^(block|variable_declaration|catch_clause|switch_section|method_declaration)$/,
);

export function statement(node: SyntaxNode, builder: ClassBuilder): Expression {
  if (!isStatement(node.type)) return builder.expression(node);
  if (node.type === "variable_declaration") variables(node, builder);
  else builder.inStatement(node, () => walk(node, builder));
  return OPAQUE;
}

function walk(node: SyntaxNode, builder: ClassBuilder): void {
  const { type: resultType } = builder.function.results;
  switch (node.type) {
    case "return_statement":
      return builder.returns(node.firstNamed && builder.expecting(resultType, node.firstNamed));
    case "yield_statement":
      builder.function.results.values.push({
        kind: "list",
        items: [builder.expecting(itemTypeOf(resultType), node.firstNamed)],
      });
      return;
    case "block":
    case "using_statement":
    case "catch_clause":
    case "switch_section":
      return builder.inScope(() => builder.statements(node));
    case "try_statement":
      return builder.attempting(node);
    case "if_statement":
    case "switch_statement":
      return builder.branching("condition", node, node.field("condition") ?? node.field("value"));
    case "while_statement":
    case "do_statement":
    case "for_statement":
      return builder.inScope(() => builder.branching("loop", node, node.field("condition")));
    case "foreach_statement":
      return builder.inScope(() => forEach(node, builder));
    case "local_function_statement":
    case "method_declaration": {
      const name = node.field("name")?.text ?? "";
      builder.declare(name, functionOf(node, builder, name));
      return;
    }
    default:
      return builder.statements(node);
  }
}

function forEach(node: SyntaxNode, builder: ClassBuilder): void {
  const collection = builder.expression(node.field("right"));
  declareAll(node.field("left"), { kind: "element", of: collection }, typeOf(node.field("type"), builder), builder);
  builder.guarded("loop", collection, () => builder.statement(node.field("body")));
}

/** What follows `=` in a declarator or a property. */
export function initialValueOf(node: SyntaxNode): SyntaxNode | undefined {
  const equals = node.children.findIndex(({ type }) => type === "=");
  return equals < 0 ? undefined : node.children[equals + 1];
}

function variables(node: SyntaxNode, builder: ClassBuilder): void {
  const type = typeOf(node.field("type"), builder);
  for (const declarator of node.namedChildren) {
    if (declarator.type === "ERROR") builder.statement(declarator);
    if (declarator.type !== "variable_declarator") continue;
    const initial = initialValueOf(declarator);
    const value = initial && builder.expecting(type, initial, declarator.field("name")?.text);
    declareAll(declarator.firstNamed, value, type, builder);
    for (const stray of declarator.children) if (stray.type === "ERROR" && stray !== initial) builder.statement(stray);
  }
}

/** Declares a name, or each name of `(a, (b, c))`. */
export function declareAll(
  pattern: SyntaxNode | undefined,
  value: Expression | undefined,
  type: Expression | undefined,
  builder: ClassBuilder,
): void {
  if (pattern?.type === "identifier") return builder.store(builder.declare(pattern.text, undefined, type), value);
  pattern?.namedChildren.forEach((part, index) => {
    const item = value && builder.imported(value, `Item${index + 1}`);
    declareAll(part, item, undefined, builder);
  });
}
