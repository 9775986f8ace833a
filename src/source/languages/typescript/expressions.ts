import type { SummaryBuilder } from "../../builder";
import { noteLiteralName } from "../../literal-names";
import {
  COMPUTED_KEY,
  CONSTANT,
  type Expression,
  type Field,
  mergesOptions,
  NULL,
  OPAQUE,
  textOf,
  trimmed,
} from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { classOf, functionOf } from "./declarations";
import { keyOf, stringValue } from "./keys";
import { assignExport, importCall } from "./modules";
import { bindPattern } from "./patterns";
import { typeOf } from "./types";

export function expression(node: SyntaxNode | undefined, builder: SummaryBuilder, name?: string): Expression {
  if (!node) return OPAQUE;
  switch (node.type) {
    case "identifier":
    case "shorthand_property_identifier":
      return builder.name(node.text, node.start);
    case "string":
      return { kind: "literal", value: stringValue(node) };
    case "number":
    case "true":
    case "false":
    case "regex":
      return CONSTANT;
    case "null":
    case "undefined":
      return NULL;
    case "this":
      return builder.self();
    case "super":
      return builder.self("super");
    case "template_string":
      return template(node, builder);
    case "member_expression": {
      const object = expression(node.field("object"), builder);
      const property = node.field("property");
      return property ? builder.member(object, property.text, property.start) : OPAQUE;
    }
    case "subscript_expression": {
      const object = expression(node.field("object"), builder);
      const index = node.field("index");
      if (index?.type === "string") return builder.member(object, stringValue(index), index.start + 1);
      return builder.element(object, expression(index, builder), index);
    }
    case "call_expression":
      return importCall(node, builder) ?? maybeAwaitedCall(node, builder);
    case "new_expression": {
      const target = node.field("constructor");
      const callee = expression(target, builder);
      const { args, spread } = argumentsOf(node, builder);
      return builder.call(target ?? node, callee, { args, spread, isNew: true });
    }
    case "object":
      return record(node, builder);
    case "array":
      return { kind: "list", items: builder.expressions(node.namedChildren) };
    case "spread_element":
      return builder.element(expression(node.firstNamed, builder));
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return functionOf(node, builder, name);
    case "class":
      return classOf(node, builder, name);
    case "await_expression":
      return builder.wait(node, expression(node.firstNamed, builder, name));
    case "parenthesized_expression":
    case "non_null_expression":
    case "satisfies_expression":
    case "instantiation_expression":
      return expression(node.firstNamed, builder, name);
    case "as_expression":
      return cast(node, builder, name);
    case "type_assertion":
      return expression(node.namedChildren.at(-1), builder, name);
    case "ternary_expression":
      return builder.ternary(node);
    case "binary_expression":
      return binary(node, builder);
    case "assignment_expression":
    case "augmented_assignment_expression":
      return assignment(node, builder);
    default:
      return { kind: "opaque", parts: builder.partsOf(node) };
  }
}

function template(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const holes = node.children.filter(({ type }) => type === "template_substitution");
  if (holes.length === 0) return { kind: "literal", value: stringValue(node) };
  const parts = holes.map((hole) => expression(hole.firstNamed, builder));
  return textOf(node, parts);
}

/** Arguments after a spread have no known position, so they are walked and left out. */
function argumentsOf(node: SyntaxNode, builder: SummaryBuilder): { args: Expression[]; spread: boolean } {
  const list = node.field("arguments");
  const nodes = list?.type === "template_string" ? [list] : (list?.namedChildren ?? []);
  const args = builder.expressions(nodes);
  const firstSpread = nodes.findIndex(({ type }) => type === "spread_element");
  return firstSpread < 0 ? { args, spread: false } : { args: args.slice(0, firstSpread), spread: true };
}

/** The grammar reads `await f<T>(x)` as `(await f)<T>(x)`. The wait belongs after the call. */
function maybeAwaitedCall(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const target = node.field("function") ?? node;
  if (target.type !== "await_expression") return call(node, target, builder);
  return builder.wait(node, call(node, target.firstNamed ?? node, builder));
}

function call(node: SyntaxNode, target: SyntaxNode, builder: SummaryBuilder): Expression {
  const callee = target === node ? OPAQUE : expression(target, builder);
  const parts = argumentsOf(node, builder);
  const result = builder.call(target, callee, parts);
  // Any function may fill in the arguments or the options that it is given.
  for (const argument of parts.args) if (argument.kind === "name" && !mergesOptions(callee)) argument.isPrefix = true;
  if (callee.kind === "name" && callee.name === "String") return textOf(node, parts.args);
  if (callee.kind !== "member") return result;

  const { object, name } = callee;
  if (name === "bind") return { kind: "either", options: [object, result] };
  // `f.call(self, …)` and `f.apply(self, […])` run `f`.
  if (name === "call") builder.call(target, object, { args: parts.args.slice(1) });
  if (name === "apply" && parts.args.length === 2) builder.call(target, object, { args: [], spread: true });
  if (name === "toString" || (name === "join" && object.kind === "list")) return textOf(node, [object]);
  if (name === "stringify" && object.kind === "name" && object.name === "JSON") return textOf(node, parts.args);
  if (name === "concat" && object.kind === "literal") return textOf(node, parts.args);
  return result;
}

function record(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const fields: Field[] = [];
  const spreads: Expression[] = [];
  for (const entry of node.children) {
    if (entry.type === "spread_element") {
      spreads.push(expression(entry.firstNamed, builder));
      continue;
    }
    const keyNode =
      entry.type === "shorthand_property_identifier" ? entry : (entry.field("key") ?? entry.field("name"));
    const key = keyOf(keyNode);
    const value =
      entry.type === "method_definition"
        ? functionOf(entry, builder, key)
        : expression(entry.field("value") ?? entry, builder, key);
    noteLiteralName(key, keyNode, value, builder.file);
    if (keyNode && key !== undefined) fields.push({ key, value, start: keyNode.start, end: keyNode.end });
    else {
      spreads.push({ kind: "opaque", parts: [expression(keyNode, builder), value] });
      if (keyNode) fields.push({ key: COMPUTED_KEY, value, start: keyNode.start, end: keyNode.end });
    }
  }
  return { kind: "record", fields: trimmed(fields), spreads: trimmed(spreads) };
}

/** A cast to one of the program's classes tells which methods a value has. A cast to an Output proves nothing. */
function cast(node: SyntaxNode, builder: SummaryBuilder, name?: string): Expression {
  const [inner, annotation] = node.namedChildren;
  const value = expression(inner, builder, name);
  const type = value.kind !== "record" && annotation?.type === "type_identifier" && typeOf(annotation, builder);
  return type ? { kind: "either", options: [value, { kind: "instance", type }] } : value;
}

function binary(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const operator = node.field("operator")?.type;
  const left = expression(node.field("left"), builder);
  const walkRight = (): Expression => expression(node.field("right"), builder);
  if (operator === "&&" || operator === "||" || operator === "??") {
    return {
      kind: "either",
      options: [left, builder.guarded("condition", left, walkRight)],
      on: left,
      isAnd: operator === "&&",
    };
  }
  const right = walkRight();
  if (operator !== "+") return { kind: "opaque", parts: [left, right] };
  return textOf(node, left.kind === "text" ? [...left.parts, right] : [left, right]);
}

function assignment(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const left = node.field("left");
  const name = left?.type === "member_expression" ? left.field("property")?.text : left?.text;
  const right = expression(node.field("right"), builder, left?.type.endsWith("pattern") ? undefined : name);
  noteLiteralName(name, left, right, builder.file);
  const value = node.field("operator")?.type === "+=" ? textOf(node, [right]) : right;
  if (!left) return value;
  if (left.type === "member_expression" && left.field("object")?.type === "this") {
    if (name) builder.declareMember(name, value);
  } else if (!assignExport(left, value, builder)) {
    bindPattern(left, value, builder, (target, part) => builder.assign(target, part));
  }
  return value;
}
