import type { Expression } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, listType } from "../class-based/builder";

const COLLECTION = /^((Array|Linked|Immutable|Hash|Tree|LinkedHash)?(List|Set|Map)|Collection|Iterable|Stream)$/;

/** The expression that names a type. `undefined` for a type that is of no use to the analysis. */
export function typeOf(node: SyntaxNode | undefined, builder: ClassBuilder): Expression | undefined {
  switch (node?.type) {
    case "type_identifier":
    case "identifier":
      return /^(var|String|Object)$/.test(node.text) ? undefined : builder.typeName(node);
    case "scoped_type_identifier": {
      const qualifier = typeOf(node.firstNamed, builder);
      const name = node.namedChildren.at(-1);
      return qualifier && name && builder.member(qualifier, name.text, name.start);
    }
    case "generic_type": {
      const written = node.childOfType("type_arguments")?.namedChildren ?? [];
      const item = written.map((each) => typeOf(each, builder)).at(-1);
      return COLLECTION.test(node.firstNamed?.text ?? "") ? listType(item) : typeOf(node.firstNamed, builder);
    }
    case "array_type":
      return listType(typeOf(node.field("element"), builder));
    case "annotated_type":
    case "wildcard":
      return typeOf(node.namedChildren.at(-1), builder);
    default:
      return undefined;
  }
}

export function typeParametersOf(node: SyntaxNode): string[] {
  const parameters = node.field("type_parameters")?.namedChildren ?? [];
  return parameters.flatMap((parameter) => parameter.childOfType("type_identifier")?.text ?? []);
}
