import type { SummaryBuilder } from "../../builder";
import { type Expression, type Field, OPAQUE, reference } from "../../summary";
import type { SyntaxNode } from "../../syntax";

/** Generic types that stand for their argument, since `await` is invisible in a summary. */
const WRAPPERS = new Set(["Promise", "Readonly", "Partial", "Required", "NonNullable", "Awaited"]);
const COLLECTIONS = new Set(["Array", "ReadonlyArray", "Record", "Set", "Map", "ReadonlyMap"]);

/** The expression that names an annotation's type. `undefined` for a type that is of no use to the analysis. */
export function typeOf(node: SyntaxNode | undefined, builder: SummaryBuilder): Expression | undefined {
  switch (node?.type) {
    case "type_annotation":
    case "parenthesized_type":
    case "readonly_type":
      return typeOf(node.firstNamed, builder);
    case "identifier":
    case "type_identifier":
      if (node.text.startsWith("import(")) return builder.import(node.text.slice('import("'.length, -2), false);
      return reference(node.text, builder.scope, node.start);
    case "nested_type_identifier":
    case "nested_identifier":
    case "member_expression": {
      const [object, name] = node.namedChildren;
      return name && builder.imported(typeOf(object, builder) ?? OPAQUE, name.text);
    }
    case "generic_type":
      return genericType(node, builder);
    case "array_type":
      return listOf(typeOf(node.firstNamed, builder));
    case "union_type": {
      // `literal_type` covers `undefined` and `null`.
      const options = node.namedChildren.filter(({ type }) => type !== "literal_type");
      return { kind: "either", options: options.map((option) => typeOf(option, builder) ?? OPAQUE) };
    }
    case "object_type":
    case "interface_body":
      return shapeOf(node, builder);
    default:
      return undefined;
  }
}

function genericType(node: SyntaxNode, builder: SummaryBuilder): Expression | undefined {
  const name = node.field("name");
  const last = node.field("type_arguments")?.namedChildren.at(-1);
  if (WRAPPERS.has(name?.text ?? "")) return typeOf(last, builder);
  return COLLECTIONS.has(name?.text ?? "") ? listOf(typeOf(last, builder)) : typeOf(name, builder);
}

function listOf(item: Expression | undefined): Expression | undefined {
  return item && { kind: "list", items: [item] };
}

/** An interface or an object type, as a class that has only typed fields. */
function shapeOf(node: SyntaxNode, builder: SummaryBuilder): Expression | undefined {
  const fields = node.namedChildren.flatMap((member): Pick<Field, "key" | "value">[] => {
    const key = member.type === "property_signature" && member.field("name")?.text;
    const value = key && typeOf(member.field("type"), builder);
    return value ? [{ key, value }] : [];
  });
  if (fields.length === 0 && !node.namedChildren.some(isMethod)) return undefined;
  return builder.inClass(node, undefined, () => {
    for (const { key, value } of fields) builder.declareMember(key, undefined, value);
  });
}

function isMethod(member: SyntaxNode): boolean {
  return member.type === "method_signature" || member.field("type")?.firstNamed?.type === "function_type";
}

/** The types that an `implements` or `extends` clause lists. */
export function typesIn(clause: SyntaxNode | undefined, builder: SummaryBuilder): Expression[] | undefined {
  return clause?.namedChildren.flatMap((each) => typeOf(each, builder) ?? []);
}
