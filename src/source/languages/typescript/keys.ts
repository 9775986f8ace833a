import type { SyntaxNode } from "../../syntax";

export function stringValue(node: SyntaxNode): string {
  return node.inner;
}

/** The text of a key, where it is not computed. */
export function keyOf(node: SyntaxNode | undefined): string | undefined {
  if (!node || node.type === "computed_property_name") return undefined;
  return node.type === "string" ? stringValue(node) : node.text;
}
