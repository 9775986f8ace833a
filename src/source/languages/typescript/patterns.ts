import type { SummaryBuilder } from "../../builder";
import { type Expression } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { keyOf } from "./keys";

/** Calls `bind` for each name in a pattern, with the part of `value` that it takes. */
export function bindPattern(
  node: SyntaxNode | undefined,
  value: Expression,
  builder: SummaryBuilder,
  bind: (name: string, value: Expression) => void,
): void {
  switch (node?.type) {
    case undefined:
      return;
    case "identifier":
    case "shorthand_property_identifier_pattern":
      return bind(node.text, value);
    case "assignment_pattern":
    case "object_assignment_pattern": {
      const options = [value, builder.expression(node.field("right"))];
      return bindPattern(node.field("left"), { kind: "either", options }, builder, bind);
    }
    case "rest_pattern":
      return bindPattern(node.firstNamed, { kind: "opaque", parts: [value] }, builder, bind);
    case "array_pattern": {
      // Holes are not in the tree, so positions are trusted only where there are none.
      const hasHoles = /[[,]\s*,/.test(node.text);
      const isAligned = value.kind === "list" && value.items.length === node.namedChildren.length;
      return node.namedChildren.forEach((item, position) => {
        const part: Expression = hasHoles
          ? { kind: "opaque", parts: [value] }
          : { kind: "element", of: value, position };
        bindPattern(item, (isAligned && value.items[position]) || part, builder, bind);
      });
    }
    case "object_pattern":
      for (const entry of node.namedChildren) {
        const keyNode =
          entry.type === "rest_pattern" ? undefined : (entry.field("key") ?? entry.field("left") ?? entry);
        const key = keyOf(keyNode);
        const part = key === undefined ? builder.element(value) : builder.member(value, key, keyNode?.start ?? 0);
        bindPattern(entry.field("value") ?? entry, part, builder, bind);
      }
      return;
    default:
      builder.write(builder.expression(node), value);
  }
}
