import type { SummaryBuilder } from "../../builder";
import { type Expression, textOf, variableOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";

/** The value of a string that has nothing interpolated. */
export function plainString(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" || node.has("interpolation")) return undefined;
  return node.childOfType("string_content")?.text ?? "";
}

/** A string, an f-string, or several of them side by side. */
export function stringOf(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const plain = plainString(node);
  if (plain !== undefined) return { kind: "literal", value: plain };
  const pieces = node.type === "string" ? [node] : node.namedChildren;
  const holes = pieces.flatMap(({ children }) => children.filter(({ type }) => type === "interpolation"));
  if (holes.length === 0) return { kind: "literal", value: pieces.map(plainString).join("") };
  const parts = holes.map((hole) => builder.expression(hole.field("expression")));
  return textOf(node, parts);
}

/**
 * Whether a value is a string, or a variable that so far holds only strings. `%` and `.format` on it then format text.
 */
export function isString(value: Expression): boolean {
  const values = value.kind === "name" ? (variableOf(value)?.values ?? []) : [value];
  const isText = (each: Expression): boolean =>
    each.kind === "text" || (each.kind === "literal" && typeof each.value === "string");
  return values.length > 0 && values.every(isText);
}
