import { matcherOf } from "../../../model/collections";
import { CHANNEL_SEND, type Expression, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { assignment, bindAll, variables } from "./assignments";
import type { GoBuilder } from "./builder";
import { functionOf, method, returnStatement } from "./functions";
import { asserted, typeDeclaration, typeOf } from "./types";

const isStatement = matcherOf(/_(statement|declaration|spec|spec_list|case)$|^(block|statement_list|type_alias)$/);
const ERROR_CHECK = /^(err\w*|\w*Err(or)?|e) *[!=]= *nil$/;

export function statement(node: SyntaxNode, builder: GoBuilder): Expression {
  if (!isStatement(node.type)) return builder.expression(node);
  builder.inStatement(node, () => walk(node, builder));
  return OPAQUE;
}

function walk(node: SyntaxNode, builder: GoBuilder): void {
  switch (node.type) {
    case "import_declaration":
      return;
    case "function_declaration":
      return functionDeclaration(node, builder);
    case "method_declaration":
      return method(node, builder);
    case "type_spec":
    case "type_alias":
      return typeDeclaration(node, builder);
    case "var_spec":
    case "const_spec":
      return variables(node, builder);
    case "short_var_declaration":
    case "assignment_statement":
    case "receive_statement":
      return assignment(node, builder);
    case "send_statement":
      builder.member(builder.expression(node.field("channel")), CHANNEL_SEND, node.start);
      return void builder.expression(node.field("value"));
    case "return_statement":
      return returnStatement(node, builder);
    case "block":
    case "default_case":
    case "communication_case":
      return builder.inBlock(node, () => builder.statements(node));
    case "expression_case":
      return builder.inBlock(node, () => guardedBy(node.field("value"), node, builder));
    case "if_statement":
    case "expression_switch_statement":
    case "type_switch_statement":
      return builder.inBlock(node, () => {
        builder.statement(node.field("initializer"));
        if (node.type === "type_switch_statement") typeSwitch(node, builder);
        else guardedBy(node.field("condition") ?? node.field("value"), node, builder);
      });
    case "for_statement":
      return builder.inBlock(node, () => loop(node, builder));
    default:
      return builder.statements(node);
  }
}

function functionDeclaration(node: SyntaxNode, builder: GoBuilder): void {
  const name = node.field("name")?.text;
  const summary = functionOf(node, builder, name);
  summary.runsUnnamed = name === "init" || name === "main";
  if (name) builder.declare(name, summary);
}

function guardedBy(condition: SyntaxNode | undefined, node: SyntaxNode, builder: GoBuilder): void {
  const on = builder.expression(condition);
  // Nearly every call is followed by a check of its error, which does not count as a condition on what is created.
  const isErrorCheck = condition !== undefined && ERROR_CHECK.test(condition.text);
  const walkRest = (): void => {
    for (const child of node.namedChildren) {
      if (child !== condition && child.role !== "initializer") builder.statement(child);
    }
  };
  if (isErrorCheck) builder.guarded("condition", OPAQUE, walkRest);
  else builder.guarded("condition", on, walkRest, node);
}

function typeSwitch(node: SyntaxNode, builder: GoBuilder): void {
  const value = builder.expression(node.field("value"));
  const alias = node.field("alias")?.text;
  const clause = (each: SyntaxNode): void => {
    const [type, ...others] = each.fields("type").map((written) => typeOf(written, builder));
    if (alias) builder.introduce(alias, others.length > 0 ? value : asserted(value, type, each.start));
    for (const child of each.namedChildren) if (child.role !== "type") builder.statement(child);
  };
  builder.guarded("condition", value, () => {
    for (const each of node.namedChildren) if (!each.role) builder.inBlock(each, () => clause(each));
  });
}

function loop(node: SyntaxNode, builder: GoBuilder): void {
  const body = node.field("body");
  const head = node.namedChildren.find((child) => child !== body);
  builder.guarded("loop", loopHead(head, builder), () => builder.statement(body));
}

/** Gives what decides how often a loop runs. */
function loopHead(head: SyntaxNode | undefined, builder: GoBuilder): Expression {
  if (head?.type !== "range_clause") return builder.expression(head);
  const collection = builder.expression(head.field("right"));
  const key: Expression = { kind: "opaque", parts: [collection] };
  bindAll(head, [key, { kind: "element", of: collection }], builder);
  return collection;
}
