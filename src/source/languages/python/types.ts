import type { SummaryBuilder } from "../../builder";
import { COMPUTED_KEY, type Expression, OPAQUE, reference } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { plainString } from "./strings";

/** Generic types that stand for their first argument, since `await` is invisible in a summary. */
const WRAPPERS = /^(Optional|Annotated|Final|ClassVar|Awaitable|Required|NotRequired|InitVar)$/;
const SEQUENCES = /^([lL]ist|[sS]et|(Mutable)?Sequence|Iterable|Iterator|Collection)$/;
const MAPPINGS = /^([dD]ict|(Mutable)?Mapping)$/;
/** In quotes, only a class is understood, with or without `Optional[…]`, `| None` or type arguments. */
const QUOTED = /^(?:(?:\w+\.)?Optional\[)?([\w.]{1,200})(?:\[[\w.]*\])?\]?(?: ?\| ?None)?$/;

/** The expression that names an annotation's type. `undefined` for a type that is of no use to the analysis. */
export function typeOf(node: SyntaxNode | undefined, builder: SummaryBuilder): Expression | undefined {
  switch (node?.type) {
    case "type":
    case "parenthesized_expression":
      return typeOf(node.firstNamed, builder);
    case "identifier":
      return /^(str|int|float|bool|bytes|dict|list|Any)$/.test(node.text) ? undefined : named(node.text, node, builder);
    case "attribute":
    case "member_type": {
      const [object, name] = node.namedChildren;
      return name && builder.imported(typeOf(object, builder) ?? OPAQUE, name.text);
    }
    case "string": {
      const name = QUOTED.exec(plainString(node) ?? "")?.[1];
      return name === undefined ? undefined : named(name, node, builder);
    }
    case "generic_type":
      return generic(node.firstNamed, node.childOfType("type_parameter")?.namedChildren ?? [], builder);
    case "subscript":
      return generic(node.field("value"), node.fields("subscript"), builder);
    case "union_type":
    case "binary_operator":
      return union(node.namedChildren, builder);
    default:
      return undefined;
  }
}

function named(dotted: string, { start }: SyntaxNode, builder: SummaryBuilder): Expression {
  const [name = "", ...members] = dotted.split(".");
  const first: Expression = reference(name, builder.scope, start);
  return members.reduce<Expression>((object, member) => builder.imported(object, member), first);
}

function generic(
  base: SyntaxNode | undefined,
  args: readonly SyntaxNode[],
  builder: SummaryBuilder,
): Expression | undefined {
  const name = (base?.field("attribute") ?? base)?.text ?? "";
  if (WRAPPERS.test(name)) return typeOf(args[0], builder);
  if (name === "Union") return union(args, builder);
  // A loop over a mapping gives its keys, so it cannot pass for a list of its values.
  if (MAPPINGS.test(name)) {
    const type = typeOf(args[1], builder);
    return (
      type && {
        kind: "record",
        fields: [{ key: COMPUTED_KEY, value: { kind: "instance", type }, start: 0, end: 0 }],
        spreads: [],
      }
    );
  }
  if (!SEQUENCES.test(name)) return typeOf(base, builder);
  const item = typeOf(args[0], builder);
  return item && { kind: "list", items: [item] };
}

function union(nodes: readonly SyntaxNode[], builder: SummaryBuilder): Expression {
  const options = nodes.filter(({ text }) => text !== "None").map((option) => typeOf(option, builder) ?? OPAQUE);
  return { kind: "either", options };
}
