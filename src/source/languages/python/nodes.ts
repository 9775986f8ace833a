import type { SyntaxNode } from "../../syntax";

/** Keeps the value under a computed key in sight, as in a table of functions by an enum's members. */
export const COMPUTED_KEY = "[]";

/** A node's named children, less any backslash that continues a line. */
export function operands(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ isNamed, type }) => isNamed && type !== "line_continuation") ?? [];
}
