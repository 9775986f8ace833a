import type { SummaryBuilder } from "../../builder";
import { noteLiteralName } from "../../literal-names";
import { COMPUTED_KEY, CONSTANT, type Expression, type Field, NULL, OPAQUE, trimmed } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { call } from "./calls";
import { functionOf } from "./declarations";
import { operands } from "./nodes";
import { plainString, stringOf } from "./strings";
import { assignment, binary, bindTarget, itemOf, loopOver } from "./targets";

const MAX_CLAUSES = 20;

export function expression(node: SyntaxNode | undefined, builder: SummaryBuilder, name?: string): Expression {
  if (!node) return OPAQUE;
  switch (node.type) {
    case "identifier":
      return builder.name(node.text, node.start);
    case "string":
    case "concatenated_string":
      return stringOf(node, builder);
    case "integer":
    case "float":
    case "true":
    case "false":
      return CONSTANT;
    case "none":
      return NULL;
    case "attribute": {
      const object = expression(node.field("object"), builder);
      const attribute = node.field("attribute");
      return attribute ? builder.member(object, attribute.text, attribute.start) : OPAQUE;
    }
    case "subscript":
      return subscript(node, builder);
    case "call":
      return call(node, builder);
    case "lambda":
      return functionOf(node, builder, name);
    case "dictionary":
      return dictionary(node, builder);
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
      return { kind: "list", items: builder.expressions(operands(node)) };
    case "list_splat":
      return itemOf(expression(node.firstNamed, builder));
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
    case "dictionary_comprehension":
      return comprehension(node, builder);
    case "parenthesized_expression":
    case "await": {
      const value = node.has("ERROR") ? computed(node, builder) : expression(operands(node)[0], builder, name);
      return node.type === "await" ? builder.wait(node, value) : value;
    }
    case "keyword_argument":
      return expression(node.field("value"), builder);
    case "conditional_expression":
      return conditional(node, builder);
    case "boolean_operator":
      return shortCircuit(node, builder);
    case "binary_operator":
      return binary(node, expression(node.field("left"), builder), expression(node.field("right"), builder));
    case "assignment":
    case "augmented_assignment":
    case "named_expression":
      return assignment(node, builder);
    case "as_pattern": {
      // `with` gives what `__enter__` returns, which is nearly always the object itself.
      const value = expression(node.firstNamed, builder);
      bindTarget(node.field("alias")?.firstNamed, { kind: "either", options: [value, OPAQUE] }, builder);
      return value;
    }
    case "yield":
      builder.function.results.values.push({ kind: "list", items: [expression(node.firstNamed, builder), OPAQUE] });
      return OPAQUE;
    default:
      return computed(node, builder);
  }
}

function shortCircuit(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const left = expression(node.field("left"), builder);
  const right = builder.guarded("condition", left, () => expression(node.field("right"), builder));
  return { kind: "either", options: [left, right] };
}

function computed(node: SyntaxNode, builder: SummaryBuilder): Expression {
  return { kind: "opaque", parts: operands(node).map((child) => builder.statement(child)) };
}

function subscript(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const object = expression(node.field("value"), builder);
  const indexes = node.fields("subscript");
  const [index] = indexes;
  const key = plainString(index);
  if (index && key !== undefined) return builder.member(object, key, index.start + 1);
  const keys = builder.expressions(indexes);
  return index?.type === "slice"
    ? { kind: "opaque", parts: [object, ...keys] }
    : builder.element(object, keys[0], index);
}

function dictionary(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const fields: Field[] = [];
  const spreads: Expression[] = [];
  for (const entry of operands(node)) {
    const keyNode = entry.field("key");
    if (!keyNode) {
      spreads.push(expression(entry.type === "dictionary_splat" ? entry.firstNamed : entry, builder));
      continue;
    }
    const key = plainString(keyNode);
    const value = expression(entry.field("value"), builder, key);
    noteLiteralName(key, keyNode, value, builder.file);
    if (key === undefined) spreads.push({ kind: "opaque", parts: [expression(keyNode, builder)] });
    fields.push({ key: key ?? COMPUTED_KEY, value, start: keyNode.start, end: keyNode.end });
  }
  return { kind: "record", fields: trimmed(fields), spreads: trimmed(spreads) };
}

function comprehension(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const body = node.field("body");
  const clauses = operands(node).filter((child) => child !== body);
  const from = (position: number): Expression => {
    const clause = clauses[position];
    // The clauses are siblings, so the limit on nesting does not bound them.
    if (clause && position > MAX_CLAUSES) {
      const reason = `has a comprehension with more than the limit of ${MAX_CLAUSES} clauses`;
      builder.file.blindSpots.push({ start: clause.start, end: clause.end, reason });
    }
    if (!clause || position > MAX_CLAUSES) return collected(node, body, builder);
    if (clause.type === "for_in_clause") return loopOver(clause, builder, () => from(position + 1));
    return builder.guarded("condition", computed(clause, builder), () => from(position + 1));
  };
  return builder.inScope(() => from(0));
}

function collected(node: SyntaxNode, body: SyntaxNode | undefined, builder: SummaryBuilder): Expression {
  if (body?.type !== "pair") return { kind: "list", items: [expression(body, builder)] };
  const key = expression(body.field("key"), builder);
  const field = {
    key: COMPUTED_KEY,
    value: expression(body.field("value"), builder),
    start: node.start,
    end: node.end,
  };
  return { kind: "record", fields: [field], spreads: [{ kind: "opaque", parts: [key] }] };
}

function conditional(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const [consequence, condition, ...alternatives] = operands(node);
  const on = expression(condition, builder);
  return builder.guarded("condition", on, () => ({
    kind: "either",
    on,
    options: [consequence, ...alternatives].map((option) => expression(option, builder)),
  }));
}
