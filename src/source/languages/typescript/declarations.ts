import type { SummaryBuilder } from "../../builder";
import { type ClassSummary, type Expression, type FunctionSummary, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { keepsItsResult } from "../lazy";
import { expression, keyOf } from "./expressions";
import { bindPattern } from "./patterns";
import { statement } from "./statements";
import { typeOf } from "./types";

export function functionOf(node: SyntaxNode, builder: SummaryBuilder, name?: string): FunctionSummary {
  const ownName = node.type === "method_definition" ? undefined : node.field("name")?.text;
  return builder.inFunction(node, ownName ?? name, (summary) => {
    if (ownName && !node.type.endsWith("declaration")) builder.declare(ownName, summary);
    const lone = node.field("parameter");
    if (lone) builder.declare(lone.text, builder.parameter());
    for (const each of node.field("parameters")?.namedChildren ?? []) parameter(each, builder);
    summary.results.type = typeOf(node.field("return_type"), builder);

    const body = node.field("body");
    summary.runsOnce = keepsItsResult(summary, body);
    if (body?.type === "statement_block") for (const each of body.namedChildren) statement(each, builder);
    else builder.returns(expression(body, builder));
    for (const stray of node.children) if (stray.type === "ERROR") statement(stray, builder);
  });
}

function parameter(node: SyntaxNode, builder: SummaryBuilder): void {
  const pattern = node.field("pattern");
  if (!pattern || pattern.type === "this") return;
  const type = typeOf(node.field("type"), builder);
  const fallback = node.field("value");
  const options: Expression[] = [builder.parameter(), ...(fallback ? [expression(fallback, builder)] : [])];
  if (pattern.type === "identifier") {
    for (const option of options) builder.declare(pattern.text, option, type);
    const isField = node.has("accessibility_modifier") || node.has("readonly");
    if (isField) builder.declareMember(pattern.text, { kind: "either", options }, type);
    return;
  }
  const value: Expression = { kind: "either", options: type ? [...options, { kind: "instance", type }] : options };
  bindPattern(pattern, value, builder, (name, part) => builder.declare(name, part));
}

export function classOf(node: SyntaxNode, builder: SummaryBuilder, name?: string): ClassSummary {
  const baseNode = node.childOfType("class_heritage")?.childOfType("extends_clause")?.field("value");
  return builder.inClass(node, node.field("name")?.text ?? name, (summary) => {
    const members = node.field("body")?.namedChildren ?? [];
    // The base is walked with the fields, so that naming it is part of the class and not of the file's top level.
    const initialiser = builder.inFunction(node, summary.name, () => {
      if (baseNode) summary.bases.push(expression(baseNode, builder));
      for (const member of members) if (isInstanceField(member)) field(member, builder);
    });
    summary.constructors.push(initialiser);
    for (const member of members) {
      if (member.type === "method_definition") method(member, summary, builder);
      else if (member.type !== "public_field_definition") statement(member, builder);
      else if (!isInstanceField(member)) field(member, builder);
    }
  });
}

function isInstanceField(member: SyntaxNode): boolean {
  return member.type === "public_field_definition" && !member.has("static");
}

function field(node: SyntaxNode, builder: SummaryBuilder): void {
  const name = keyOf(node.field("name"));
  const initial = node.field("value");
  const value = initial && builder.inStatement(node, () => expression(initial, builder, name));
  if (name) builder.declareMember(name, value, typeOf(node.field("type"), builder));
}

function method(node: SyntaxNode, owner: ClassSummary, builder: SummaryBuilder): void {
  const name = keyOf(node.field("name"));
  const summary = functionOf(node, builder, name === "constructor" ? owner.name : name);
  summary.isGetter = node.has("get");
  if (name === "constructor") owner.constructors.push(summary);
  else if (name) builder.declareMember(name, node.has("set") ? OPAQUE : summary);
}
