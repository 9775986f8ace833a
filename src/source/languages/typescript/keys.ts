import type { SyntaxNode } from "../../syntax";

export function stringValue(node: SyntaxNode): string {
  return node.text.slice(1, -1);
}

/** The text of a key, where it is not computed. */
export function keyOf(node: SyntaxNode | undefined): string | undefined {
  if (!node || node.type === "computed_property_name") return undefined;
  return node.type === "string" ? stringValue(node) : node.text;
}
