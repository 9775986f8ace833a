import { CONSTANT, type Expression, type Field, NULL, OPAQUE, textOf, trimmed } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { GoBuilder } from "./builder";
import { call, conversion } from "./calls";
import { functionOf } from "./functions";
import { asserted, typeOf } from "./types";

export function expression(node: SyntaxNode | undefined, builder: GoBuilder, name?: string): Expression {
  if (!node) return OPAQUE;
  switch (node.type) {
    case "identifier":
    case "type_identifier":
    case "package_identifier":
      return builder.name(node.text, node.start);
    case "interpreted_string_literal":
    case "raw_string_literal":
      return { kind: "literal", value: node.inner };
    case "int_literal":
    case "float_literal":
    case "rune_literal":
    case "true":
    case "false":
    case "iota":
      return CONSTANT;
    case "nil":
      return NULL;
    case "selector_expression":
    case "qualified_type": {
      const object = expression(node.firstNamed, builder);
      const member = node.field("field") ?? node.field("name");
      return member ? builder.member(object, member.text, member.start) : OPAQUE;
    }
    case "index_expression":
      return index(node, builder);
    case "call_expression":
      return call(node, builder);
    case "type_conversion_expression":
      return conversion(node, builder);
    case "type_assertion_expression":
      return asserted(expression(node.field("operand"), builder), typeOf(node.field("type"), builder), node.start);
    case "composite_literal":
      return composite(node.field("body"), typeOf(node.field("type"), builder), builder);
    case "func_literal":
      return functionOf(node, builder, name);
    case "variadic_argument":
      return { kind: "element", of: expression(node.firstNamed, builder) };
    case "literal_element":
    case "parenthesized_expression":
    case "slice_expression":
    case "type_instantiation_expression":
      return builder.partsOf(node)[0] ?? OPAQUE;
    case "unary_expression":
      return unary(node, builder);
    case "binary_expression":
      return binary(node, builder);
    default:
      return { kind: "opaque", parts: builder.partsOf(node) };
  }
}

/** A map's key keeps its quotes, which distinguish it from a field's name. */
function index(node: SyntaxNode, builder: GoBuilder): Expression {
  const of = expression(node.field("operand"), builder);
  const key = node.field("index");
  if (key?.type === "interpreted_string_literal") return builder.member(of, key.text, key.start);
  return builder.element(of, expression(key, builder), key);
}

/** An inner literal may leave its type out. It is then the element type of the literal around it. */
function composite(body: SyntaxNode | undefined, type: Expression | undefined, builder: GoBuilder): Expression {
  const valueOf = (element: SyntaxNode | undefined): Expression =>
    element?.firstNamed?.type === "literal_value"
      ? composite(element.firstNamed, type?.kind === "list" ? type.items[0] : undefined, builder)
      : expression(element, builder);
  const fields: Field[] = [];
  const items: Expression[] = [];
  for (const element of body?.namedChildren ?? []) {
    const key = element.type === "keyed_element" && element.field("key");
    if (!key) {
      items.push(valueOf(element));
      continue;
    }
    if (key.firstNamed?.type !== "identifier") valueOf(key);
    fields.push({ key: key.text, value: valueOf(element.field("value")), start: key.start, end: key.end });
  }
  const isList = fields.length === 0 && (items.length > 0 || type?.kind === "list");
  return isList
    ? { kind: "list", items: trimmed(items), type }
    : { kind: "record", fields: trimmed(fields), spreads: trimmed(items), type };
}

function unary(node: SyntaxNode, builder: GoBuilder): Expression {
  const operand = expression(node.field("operand"), builder);
  if (node.has("<-")) builder.wait(node, operand, true);
  // What is reached through `*x.Name` is a plain value, even if the type of `x` looks like a resource's.
  const isSame = node.has("&") || (node.has("*") && operand.kind !== "member");
  return isSame ? operand : { kind: "opaque", parts: [operand] };
}

function binary(node: SyntaxNode, builder: GoBuilder): Expression {
  const parts = builder.partsOf(node);
  if (!node.has("+")) return { kind: "opaque", parts };
  const [left, ...rest] = parts;
  return textOf(node, left?.kind === "text" ? [...left.parts, ...rest] : parts);
}
