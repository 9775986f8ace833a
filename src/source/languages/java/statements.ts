import { matcherOf } from "../../../model/collections";
import { type Expression, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { ClassBuilder } from "../class-based/builder";
import { argumentsOf } from "./calls";
import { typeDeclaration } from "./declarations";
import { chainedConstructor, functionOf } from "./functions";
import { typeOf } from "./types";

const isStatement = matcherOf(
  /_statement$|_declaration$|^(block|constructor_body|catch_clause|explicit_constructor_invocation)$/,
);

export function statement(node: SyntaxNode, builder: ClassBuilder): Expression {
  // The grammar has no separate node for a `switch` that is a statement.
  if (node.type === "switch_expression") return builder.inStatement(node, () => builder.expression(node));
  if (!isStatement(node.type)) return builder.expression(node);
  builder.inStatement(node, () => walk(node, builder));
  return OPAQUE;
}

function walk(node: SyntaxNode, builder: ClassBuilder): void {
  switch (node.type) {
    case "return_statement":
      return builder.returns(node.firstNamed && builder.expression(node.firstNamed));
    case "block":
    case "constructor_body":
    case "catch_clause":
    case "try_with_resources_statement":
      return builder.inScope(() => builder.statements(node));
    case "try_statement":
      return builder.attempting(node);
    case "if_statement":
      return builder.branching("condition", node, node.field("condition"));
    case "while_statement":
    case "do_statement":
    case "for_statement":
      return builder.inScope(() => builder.branching("loop", node, node.field("condition")));
    case "enhanced_for_statement":
      return builder.inScope(() => forEach(node, builder));
    case "local_variable_declaration": {
      const type = typeOf(node.field("type"), builder);
      for (const declarator of node.fields("declarator")) variable(declarator, type, builder);
      builder.strays(node);
      return;
    }
    case "explicit_constructor_invocation":
      return chainedConstructor(node, argumentsOf(node, builder), builder);
    // A compact source file has methods and no class.
    case "method_declaration": {
      const name = node.field("name")?.text ?? "";
      builder.declare(name, functionOf(node, builder, name));
      return;
    }
    default:
      if (!typeDeclaration(node, builder, true)) builder.statements(node);
  }
}

function forEach(node: SyntaxNode, builder: ClassBuilder): void {
  const collection = builder.expression(node.field("value"));
  const binding = builder.declare(node.field("name")?.text ?? "", undefined, typeOf(node.field("type"), builder));
  builder.store(binding, { kind: "element", of: collection });
  builder.guarded("loop", collection, () => builder.statement(node.field("body")));
}

/** Declares the `name` of a node, with its `value` if it has one. */
export function variable(node: SyntaxNode, type: Expression | undefined, builder: ClassBuilder): void {
  const name = node.field("name")?.text ?? "";
  const initial = node.field("value");
  const value = initial && builder.expression(initial, name);
  builder.store(builder.declare(name, undefined, type), value);
}
