import { CONSTANT, declarationOf, type Expression, NULL, OPAQUE, textOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, collectionOf, itemTypeOf, recordOf } from "../class-based/builder";
import { invocation } from "./calls";
import { creation, fieldsIn, valueIn } from "./creations";
import { functionOf } from "./functions";
import { assignment, declarePattern, query, switchExpression } from "./patterns";
import { simpleName, typeOf } from "./types";

/** `target` is the expected type, which a target-typed `new()` takes. */
export function expression(
  node: SyntaxNode | undefined,
  builder: ClassBuilder,
  name?: string,
  target?: Expression,
): Expression {
  if (!node) return OPAQUE;
  switch (node.type) {
    case "identifier":
      return identifier(node, builder);
    case "generic_name":
      return identifier(simpleName(node, builder).name, builder);
    case "predefined_type":
      return builder.name(node.text, node.start);
    case "qualified_name":
    case "alias_qualified_name":
      return typeOf(node, builder) ?? OPAQUE;
    case "string_literal":
    case "verbatim_string_literal":
    case "raw_string_literal":
      return literalOf(node);
    case "integer_literal":
    case "real_literal":
    case "boolean_literal":
    case "character_literal":
      return CONSTANT;
    case "null_literal":
    case "default_expression":
      return NULL;
    case "this":
      return builder.self();
    case "base":
      return builder.self("super");
    case "interpolated_string_expression":
      return interpolated(node, builder);
    case "member_access_expression":
      return memberOf(expression(node.field("expression"), builder), node.field("name"), builder);
    case "conditional_access_expression": {
      const object = expression(node.field("condition"), builder);
      const binding = node.namedChildren.at(-1);
      if (binding?.type === "member_binding_expression") return memberOf(object, binding.field("name"), builder);
      return builder.element(object, expression(binding, builder));
    }
    case "element_access_expression":
      return builder.element(
        expression(node.field("expression"), builder),
        expression(node.field("subscript"), builder),
        node.field("subscript"),
      );
    case "invocation_expression":
      return invocation(node, builder);
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return creation(node, builder, target);
    case "anonymous_object_creation_expression":
    case "tuple_expression":
      return recordOf("", fieldsIn(node, builder));
    case "with_expression":
      return recordOf("", fieldsIn(node, builder), [expression(valueIn(node.children[0]), builder)]);
    case "array_creation_expression":
      return builder.expecting(typeOf(node.field("type"), builder), node.childOfType("initializer_expression"));
    case "implicit_array_creation_expression":
      return expression(node.firstNamed, builder);
    // The grammar takes a collection expression for an index.
    case "element_binding_expression":
    case "initializer_expression":
      return collection(node, builder, target);
    case "range_expression":
      return builder.element(expression(node.namedChildren.at(-1), builder));
    case "lambda_expression":
    case "anonymous_method_expression":
      return functionOf(node, builder, name);
    case "await_expression":
      return builder.wait(node, expression(valueIn(node), builder, name, target));
    case "parenthesized_expression":
    case "postfix_unary_expression":
    case "argument":
      return expression(valueIn(node), builder, name, target);
    case "cast_expression":
      return cast(node.field("value"), typeOf(node.field("type"), builder), builder);
    case "as_expression":
      return cast(node.field("left"), typeOf(node.field("right"), builder), builder);
    case "conditional_expression":
      return builder.ternary(node, target);
    case "switch_expression":
      return switchExpression(node, builder, target);
    case "binary_expression":
      return builder.binary(node, target);
    case "assignment_expression":
      return assignment(node, builder);
    case "is_pattern_expression": {
      const subject = expression(node.field("expression"), builder);
      declarePattern(node.field("pattern"), subject, builder);
      return { kind: "opaque", parts: [subject] };
    }
    case "declaration_expression":
    case "declaration_pattern":
    case "catch_declaration":
      declarePattern(node, OPAQUE, builder);
      return OPAQUE;
    case "query_expression":
      return query(node.namedChildren, builder);
    default:
      return { kind: "opaque", parts: builder.partsOf(node) };
  }
}

function identifier({ text, start }: SyntaxNode, builder: ClassBuilder): Expression {
  // A bare name may be a property of `this`. Record it as a member too, since getters are found only through members.
  if (builder.class && /^[A-Z]/.test(text) && !declarationOf(text, builder.scope)) {
    builder.member(builder.self(), text, start);
  }
  return builder.name(text, start);
}

function memberOf(object: Expression, node: SyntaxNode | undefined, builder: ClassBuilder): Expression {
  const name = node && simpleName(node, builder).name;
  if (name?.text === "Result") builder.wait(name, object, true);
  return name ? builder.member(object, name.text, name.start) : OPAQUE;
}

function literalOf({ text }: SyntaxNode): Expression {
  const quotes = /^[$@]*("{3,}|")/.exec(text);
  return { kind: "literal", value: text.slice(quotes?.[0].length, -(quotes?.[1]?.length ?? 1)) };
}

function interpolated(node: SyntaxNode, builder: ClassBuilder): Expression {
  const holes = node.children.filter(({ type }) => type === "interpolation");
  if (holes.length === 0) return literalOf(node);
  const values = holes.map((hole) => hole.children.find(({ type }) => !type.startsWith("interpolation_")));
  const parts = builder.expressions(values);
  return textOf(node, parts);
}

function collection(node: SyntaxNode, builder: ClassBuilder, type: Expression | undefined): Expression {
  const itemType = itemTypeOf(type);
  const items = node.namedChildren.map((item) => builder.expecting(itemType, item));
  return items.length > 0 ? { kind: "list", items } : collectionOf([], itemType);
}

function cast(node: SyntaxNode | undefined, type: Expression | undefined, builder: ClassBuilder): Expression {
  const value = builder.expecting(type, node);
  const isEvident = value.kind === "record" || value.kind === "function" || value.kind === "literal";
  return type && !isEvident ? { kind: "either", options: [value, { kind: "instance", type }] } : value;
}
