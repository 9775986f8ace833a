import { type Expression, OPAQUE, textOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { GoBuilder } from "./builder";
import { laterResult } from "./functions";
import { annotate, typeOf } from "./types";

/** One line of `var` or `const`. */
export function variables(node: SyntaxNode, builder: GoBuilder): void {
  const names = node.fields("name");
  const type = typeOf(node.field("type"), builder);
  const values = valuesFor(names, node.field("value"), builder);
  names.forEach(({ text }, index) => annotate(builder.introduce(text, values[index]), type));
}

export function assignment(node: SyntaxNode, builder: GoBuilder): void {
  const values = valuesFor(node.field("left")?.namedChildren ?? [], node.field("right"), builder);
  const assigned = node.has("+=") ? [textOf(node, values)] : values;
  bindAll(node, assigned, builder);
  builder.strays(node);
}

/** Declares or assigns to what stands left of `:=` or `=`. */
export function bindAll(node: SyntaxNode, values: readonly Expression[], builder: GoBuilder): void {
  node.field("left")?.namedChildren.forEach((target, index) => {
    const value = values[index] ?? OPAQUE;
    if (node.has(":=")) builder.introduce(target.text, value);
    else assign(target, value, builder);
  });
}

/** The value for each target of an assignment. One call may return them all. */
function valuesFor(targets: readonly SyntaxNode[], right: SyntaxNode | undefined, builder: GoBuilder): Expression[] {
  const nodes = right?.type === "expression_list" ? right.namedChildren : right ? [right] : [];
  const values = nodes.map((each, index) => {
    const target = targets[index];
    return builder.expression(each, target?.type === "identifier" ? target.text : undefined);
  });
  const [first] = values;
  if (!first) return [];
  const later = (index: number): Expression =>
    first.kind === "call" ? laterResult(first, index) : { kind: "opaque", parts: [first] };
  return targets.map((_, index) => values[index] ?? later(index));
}

function assign(target: SyntaxNode, value: Expression, builder: GoBuilder): void {
  if (target.type === "identifier") return builder.assign(target.text, value);
  builder.write(builder.expression(target), value);
  const holder = target.field("operand");
  if (holder?.type === "identifier" && target.type === "unary_expression") builder.assign(holder.text, value);
}
