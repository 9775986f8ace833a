import { matcherOf } from "../../../model/collections";
import { CONSTANT, declarationOf, type Expression, NULL, OPAQUE, textOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, recordOf } from "../class-based/builder";
import { creation, invocation } from "./calls";
import { fieldKey } from "./declarations";
import { functionOf, methodReference } from "./functions";
import { variable } from "./statements";
import { typeOf } from "./types";

const isConstant = matcherOf(/_(integer|point)_literal$|^(true|false|character_literal)$/);

export function expression(node: SyntaxNode | undefined, builder: ClassBuilder, name?: string): Expression {
  if (!node) return OPAQUE;
  switch (node.type) {
    case "identifier":
      return builder.name(node.text, node.start);
    case "type_identifier":
      return typeOf(node, builder) ?? OPAQUE;
    case "string_literal":
      return { kind: "literal", value: unquoted(node, builder.file.text) };
    case "null_literal":
      return NULL;
    case "this":
      return builder.self();
    case "super":
      return builder.self("super");
    case "field_access":
      return fieldAccess(node, builder);
    case "array_access":
      return builder.element(
        expression(node.field("array"), builder),
        expression(node.field("index"), builder),
        node.field("index"),
      );
    case "method_invocation":
      return invocation(node, builder);
    case "object_creation_expression":
      return creation(node, builder);
    case "array_creation_expression":
      return expression(node.field("value"), builder);
    case "array_initializer":
      return { kind: "list", items: builder.expressions(node.namedChildren) };
    case "lambda_expression":
      return functionOf(node, builder, name);
    case "method_reference":
      return methodReference(node, builder);
    case "parenthesized_expression":
      return parenthesized(node, builder, name);
    case "cast_expression": {
      const value = expression(node.field("value"), builder, name);
      const type = value.kind !== "function" && value.kind !== "record" && typeOf(node.field("type"), builder);
      return type ? { kind: "either", options: [value, { kind: "instance", type }] } : value;
    }
    case "ternary_expression":
      return builder.ternary(node);
    case "switch_expression":
      return switchOf(node, builder);
    case "binary_expression":
      return builder.binary(node);
    case "assignment_expression":
      return assignment(node, builder);
    case "instanceof_expression": {
      const subject: Expression = { kind: "opaque", parts: [expression(node.field("left"), builder)] };
      const type = typeOf(node.field("right"), builder);
      const bound = node.field("name");
      if (bound) builder.declare(bound.text, subject, type);
      expression(node.field("pattern"), builder);
      return subject;
    }
    case "type_pattern":
    case "record_pattern_component":
    case "catch_formal_parameter":
      builder.declare(node.namedChildren.at(-1)?.text ?? "", OPAQUE, typeOf(node.namedChildren.at(-2), builder));
      return OPAQUE;
    case "resource":
      variable(node, typeOf(node.field("type"), builder), builder);
      return OPAQUE;
    default:
      if (isConstant(node.type)) return CONSTANT;
      return { kind: "opaque", parts: builder.partsOf(node) };
  }
}

function parenthesized(node: SyntaxNode, builder: ClassBuilder, name?: string): Expression {
  return node.namedChildren.map((child) => expression(child, builder, name))[0] ?? OPAQUE;
}

function unquoted(node: SyntaxNode, source: string): string {
  const { start, end } = node;
  const isPlain = end - start > 1 && source[end - 1] === '"' && !source.startsWith('"""', start);
  return isPlain ? node.inner : node.text.replace(/^"(?:""\s*)?|"(?:"")?$/g, "");
}

function fieldAccess(node: SyntaxNode, builder: ClassBuilder): Expression {
  const object = expression(node.field("object"), builder);
  const field = node.field("field");
  if (!field) return OPAQUE;
  if (field.type === "this") return { kind: "instance", type: object };
  if (field.text === "Empty" && node.field("object")?.text.match(/(Args|Options)$/)) {
    return recordOf(/\w+$/.exec(node.field("object")?.text ?? "")?.[0], []);
  }
  const name = object.kind === "self" ? fieldKey(field.text, object.class.members) : field.text;
  return builder.member(object, name, field.start);
}

function switchOf(node: SyntaxNode, builder: ClassBuilder): Expression {
  const walkRule = (rule: SyntaxNode): Expression => {
    const body = rule.type === "switch_rule" ? rule.childOfType("expression_statement") : undefined;
    for (const child of rule.namedChildren) if (child !== body) builder.statement(child);
    return body ? builder.inStatement(body, () => expression(body.firstNamed, builder)) : OPAQUE;
  };
  return builder.guarded("condition", expression(node.field("condition"), builder), () =>
    builder.inScope(() => ({ kind: "either", options: (node.field("body")?.namedChildren ?? []).map(walkRule) })),
  );
}

function assignment(node: SyntaxNode, builder: ClassBuilder): Expression {
  const left = node.field("left");
  const right = expression(node.field("right"), builder);
  const value = node.field("operator")?.type === "+=" ? textOf(node, [right]) : right;
  const members = builder.class?.members;
  const ownField = left?.field("object")?.type === "this" ? left.field("field")?.text : undefined;
  const binding = ownField
    ? members?.get(fieldKey(ownField, members))
    : left?.type === "identifier" && declarationOf(left.text, builder.scope);
  if (binding) builder.store(binding, value);
  else if (left?.type === "identifier") builder.assign(left.text, value);
  else builder.write(expression(left, builder), value);
  return value;
}
