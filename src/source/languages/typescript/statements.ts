import { SummaryBuilder } from "../../builder";
import { type Expression, type Field, type FileSummary, OPAQUE, type Scope } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { classOf, functionOf } from "./declarations";
import { expression } from "./expressions";
import { exportStatement, importStatement } from "./modules";
import { bindPattern } from "./patterns";
import { typeOf } from "./types";

export function summarise(root: SyntaxNode, path: string, text: string): FileSummary {
  const builder = new SummaryBuilder(path, "typescript", text, false);
  for (const child of root.namedChildren) statement(child, builder);
  return builder.finish();
}

/** Walks any node. It gives the value of one that is an expression. */
export function statement(node: SyntaxNode | undefined, builder: SummaryBuilder): Expression {
  if (!node) return OPAQUE;
  if (!/_statement$|_declaration$|^statement_block$|_clause$|^(internal_module|import_alias)$/.test(node.type))
    return expression(node, builder);
  builder.inStatement(node, () => walk(node, builder));
  return OPAQUE;
}

function walk(node: SyntaxNode, builder: SummaryBuilder): void {
  const children = (): void => node.namedChildren.forEach((child) => statement(child, builder));
  switch (node.type) {
    case "import_statement":
      return importStatement(node, builder);
    case "export_statement":
      return exportStatement(node, builder);
    case "return_statement":
      return builder.returns(node.firstNamed && expression(node.firstNamed, builder));
    case "statement_block":
      return builder.inScope(children);
    case "if_statement":
    case "switch_statement":
    case "while_statement":
    case "do_statement":
      return guardedBy(node.field("condition") ?? node.field("value"), node, builder);
    case "for_statement":
      return builder.inScope(() => {
        statement(node.field("initializer"), builder);
        guardedBy(node.field("condition"), node, builder);
      });
    case "for_in_statement":
      return builder.inScope(() => forEach(node, builder));
    case "catch_clause":
      return builder.inScope(() => {
        bindPattern(node.field("parameter"), OPAQUE, builder, (name) => builder.declare(name, OPAQUE));
        statement(node.field("body"), builder);
      });
    default:
      if (!declaration(node, builder)) children();
  }
}

function guardedBy(condition: SyntaxNode | undefined, node: SyntaxNode, builder: SummaryBuilder): void {
  const kind = node.type === "if_statement" || node.type === "switch_statement" ? "condition" : "loop";
  builder.guarded(kind, expression(condition, builder), () => {
    for (const child of node.namedChildren) {
      if (child !== condition && child.role !== "initializer") statement(child, builder);
    }
  });
}

function forEach(node: SyntaxNode, builder: SummaryBuilder): void {
  const collection = expression(node.field("right"), builder);
  const item: Expression = node.has("of")
    ? { kind: "element", of: collection }
    : { kind: "opaque", parts: [collection] };
  bindPattern(node.field("left"), item, builder, (name, value) => builder.declare(name, value));
  builder.guarded("loop", collection, () => statement(node.field("body"), builder));
}

/** Walks a declaration and gives the names that it declares, or nothing if the node is none. */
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
    case "type_alias_declaration":
      return declare(typeOf(node.field("body") ?? node.field("value"), builder));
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
    statement(node, builder);
    return [];
  }
  const pattern = node.field("name");
  const initial = node.field("value");
  const scope = isHoisted ? builder.functionScope : builder.scope;
  if (pattern?.type === "identifier") {
    const value = initial && expression(initial, builder, pattern.text);
    builder.declare(pattern.text, value, typeOf(node.field("type"), builder), scope);
    return [pattern.text];
  }
  const names: string[] = [];
  bindPattern(pattern, expression(initial, builder), builder, (name, value) => {
    builder.declare(name, value, undefined, scope);
    names.push(name);
  });
  return names;
}

/** A namespace is an object of all that it declares. */
function namespace(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const scope = builder.inScope((): Scope => {
    for (const child of node.field("body")?.namedChildren ?? []) statement(child, builder);
    return builder.scope;
  });
  const { start, end } = node;
  const fields = [...scope.bindings.keys()].map((key): Field => ({
    key,
    start,
    end,
    value: { kind: "name", name: key, scope, start, isPrefix: false },
  }));
  return { kind: "record", fields, spreads: [] };
}
