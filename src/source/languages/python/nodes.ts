import type { SyntaxNode } from "../../syntax";

/** A node's named children, without any backslash that continues a line. */
export function operands(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  const named = node?.namedChildren ?? [];
  return node?.has("line_continuation") ? named.filter(({ type }) => type !== "line_continuation") : named;
}
