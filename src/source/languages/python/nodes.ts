import type { SyntaxNode } from "../../syntax";

/** A node's named children, less any backslash that continues a line. */
export function operands(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ isNamed, type }) => isNamed && type !== "line_continuation") ?? [];
}
