import type { Expression } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, listType } from "../class-based/builder";

/** Generic types that stand for their argument, since `await` is invisible in a summary. */
const WRAPPER = /^(Task|ValueTask|Nullable)$/;
const COLLECTION = /^I?(ReadOnly|Immutable|Async|Hash|Sorted)?(List|Array|Set|Collection|Enumerable|Dictionary)$/;

/** The expression that names a type. `undefined` for a type that is of no use to the analysis. */
export function typeOf(node: SyntaxNode | undefined, builder: ClassBuilder): Expression | undefined {
  switch (node?.type) {
    case "identifier":
      return builder.typeName(node);
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name":
      return namedType(node, builder);
    case "nullable_type":
    case "ref_type":
    case "scoped_type":
      return typeOf(node.field("type"), builder);
    case "array_type":
      return listType(typeOf(node.field("type"), builder));
    case "tuple_type":
      for (const element of node.namedChildren) typeOf(element.field("type"), builder);
      return undefined;
    default:
      return undefined;
  }
}

function namedType(node: SyntaxNode, builder: ClassBuilder): Expression | undefined {
  const last = node.type === "generic_name" ? node : node.field("name");
  if (!last) return undefined;
  const { name, typeArguments } = simpleName(last, builder);
  if (typeArguments.length > 0 && WRAPPER.test(name.text)) return typeArguments[0];
  if (typeArguments.length > 0 && COLLECTION.test(name.text)) return listType(typeArguments.at(-1));
  if (node === last) return builder.typeName(name);
  const qualifier = node.type === "qualified_name" ? typeOf(node.field("qualifier"), builder) : builder.root;
  return qualifier && builder.member(qualifier, name.text, name.start);
}

/** Splits `Name<A, B>`. Its type arguments count as used, as in `Deployment.RunAsync<MyStack>()`. */
export function simpleName(
  node: SyntaxNode,
  builder: ClassBuilder,
): { name: SyntaxNode; typeArguments: (Expression | undefined)[] } {
  if (node.type !== "generic_name") return { name: node, typeArguments: [] };
  const written = node.childOfType("type_argument_list")?.namedChildren ?? [];
  return { name: node.firstNamed ?? node, typeArguments: written.map((each) => typeOf(each, builder)) };
}

export function typeParametersOf(node: SyntaxNode): string[] {
  const parameters = node.childOfType("type_parameter_list")?.namedChildren ?? [];
  return parameters.flatMap((parameter) => parameter.field("name")?.text ?? []);
}
