import type { SummaryBuilder } from "../../builder";
import { noteLiteralName } from "../../literal-names";
import type { Field, Scope } from "../../summary";
import { type ClassSummary, type Expression, type FunctionSummary, OPAQUE, reference } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { isStub, keepsItsResult } from "../lazy";
import { keyOf } from "./keys";
import { bindPattern } from "./patterns";
import { typeOf, typesIn } from "./types";

/** Walks a declaration and returns the names that it declares, or `undefined` if the node is not a declaration. */
export function declaration(node: SyntaxNode, builder: SummaryBuilder): string[] | undefined {
  const name = node.field("name")?.text;
  const declare = (value: Expression | undefined): string[] => {
    if (name) builder.declare(name, value);
    return name ? [name] : [];
  };
  switch (node.type) {
    case "lexical_declaration":
    case "variable_declaration":
      return node.namedChildren.flatMap((each) => variables(each, node.type === "variable_declaration", builder));
    case "function_declaration":
    case "generator_function_declaration":
      return declare(functionOf(node, builder));
    case "class_declaration":
    case "abstract_class_declaration":
      return declare(classOf(node, builder));
    case "interface_declaration":
    case "type_alias_declaration": {
      const type = typeOf(node.field("body") ?? node.field("value"), builder);
      if (type?.kind === "class") type.interfaces = typesIn(node.childOfType("extends_type_clause"), builder);
      return declare(type);
    }
    case "internal_module":
      return declare(namespace(node, builder));
    case "import_alias": {
      const [alias, target] = node.namedChildren;
      if (alias) builder.declare(alias.text, typeOf(target, builder));
      return alias ? [alias.text] : [];
    }
    case "enum_declaration":
    case "ambient_declaration":
      return [];
    default:
      return undefined;
  }
}

function variables(node: SyntaxNode, isHoisted: boolean, builder: SummaryBuilder): string[] {
  if (node.type !== "variable_declarator") {
    builder.statement(node);
    return [];
  }
  const pattern = node.field("name");
  const initial = node.field("value");
  const scope = isHoisted ? builder.functionScope : builder.scope;
  if (pattern?.type === "identifier") {
    const value = initial && builder.expression(initial, pattern.text);
    builder.declare(pattern.text, value, typeOf(node.field("type"), builder), scope);
    return [pattern.text];
  }
  const names: string[] = [];
  bindPattern(pattern, builder.expression(initial), builder, (name, value) => {
    builder.declare(name, value, undefined, scope);
    names.push(name);
  });
  return names;
}

/** A namespace is an object of all that it declares. */
function namespace(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const scope = builder.inScope((): Scope => {
    builder.statements(node.field("body"));
    return builder.scope;
  });
  const { start, end } = node;
  const fields = [...scope.bindings.keys()].map((key): Field => ({
    key,
    start,
    end,
    value: reference(key, scope, start),
  }));
  return { kind: "record", fields, spreads: [] };
}

export function functionOf(node: SyntaxNode, builder: SummaryBuilder, name?: string): FunctionSummary {
  const ownName = node.type === "method_definition" ? undefined : node.field("name")?.text;
  return builder.inFunction(node, ownName ?? name, (summary) => {
    if (ownName && !node.type.endsWith("declaration")) builder.declare(ownName, summary);
    summary.hasNoSelf = node.type !== "arrow_function";
    const lone = node.field("parameter");
    if (lone) builder.declare(lone.text, builder.parameter());
    for (const each of node.field("parameters")?.namedChildren ?? []) parameter(each, builder);
    summary.results.type = typeOf(node.field("return_type"), builder);

    const body = node.field("body");
    summary.isAbstract = isStub(body);
    summary.runsOnce = keepsItsResult(summary, body);
    if (body?.type === "statement_block") builder.statements(body);
    else builder.returns(builder.expression(body));
    builder.strays(node);
  });
}

function parameter(node: SyntaxNode, builder: SummaryBuilder): void {
  const pattern = node.field("pattern");
  if (!pattern || pattern.type === "this") return;
  const type = typeOf(node.field("type"), builder);
  const fallback = node.field("value");
  const passed = builder.parameter();
  if (pattern.type === "rest_pattern") {
    passed.isRest = true;
    return bindPattern(pattern.firstNamed, passed, builder, (name, part) => builder.declare(name, part));
  }
  const options: Expression[] = [passed, ...(fallback ? [builder.expression(fallback)] : [])];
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
    summary.interfaces = typesIn(node.childOfType("class_heritage")?.childOfType("implements_clause"), builder);
    // The base is walked with the fields, so that naming it is part of the class and not of the file's top level.
    const initialiser = builder.inFunction(node, summary.name, () => {
      if (baseNode) summary.bases.push(builder.expression(baseNode));
      for (const member of members) if (isInstanceField(member)) field(member, builder);
    });
    summary.constructors.push(initialiser);
    for (const member of members) {
      if (member.type === "method_definition") method(member, summary, builder);
      else if (member.type !== "public_field_definition") builder.statement(member);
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
  const value = initial && builder.inStatement(node, () => builder.expression(initial, name));
  noteLiteralName(name, node.field("name"), value, builder.file);
  if (value?.kind === "function" && node.has("static")) value.hasNoSelf = true;
  if (name) builder.declareMember(name, value, typeOf(node.field("type"), builder));
}

function method(node: SyntaxNode, owner: ClassSummary, builder: SummaryBuilder): void {
  const name = keyOf(node.field("name"));
  const summary = functionOf(node, builder, name === "constructor" ? owner.name : name);
  if (name !== "constructor") noteLiteralName(name, node.field("name"), summary, builder.file);
  summary.isGetter = node.has("get");
  summary.hasNoSelf = node.has("static");
  if (name === "constructor") owner.constructors.push(summary);
  else if (name) builder.declareMember(name, node.has("set") ? OPAQUE : summary);
}
