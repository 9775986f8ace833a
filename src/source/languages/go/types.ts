import {
  type Binding,
  bindingIn,
  type ClassSummary,
  type Expression,
  newScope,
  OPAQUE,
  reference,
} from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { GoBuilder } from "./builder";

export const PREDECLARED_TYPE = /^(string|bool|error|any|byte|rune|uintptr|u?int\d*|float\d+|complex\d+|comparable)$/;

/**
 * The type that a node names, or `undefined` if it is of no use to the analysis. A collection is a list of its
 * element's type.
 */
export function typeOf(node: SyntaxNode | undefined, builder: GoBuilder, isPointer = false): Expression | undefined {
  switch (node?.type) {
    case undefined:
      return undefined;
    case "identifier":
    case "type_identifier":
      return PREDECLARED_TYPE.test(node.text) ? undefined : builder.name(node.text, node.start);
    case "qualified_type":
      return qualified(node, builder, isPointer);
    case "pointer_type":
      return typeOf(node.firstNamed, builder, true);
    case "parenthesized_type":
      return typeOf(node.firstNamed, builder, isPointer);
    case "generic_type":
      typeOf(node.field("type_arguments"), builder);
      return typeOf(node.field("type"), builder, isPointer);
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
    case "map_type":
    case "channel_type": {
      typeOf(node.field("key"), builder);
      const element = typeOf(node.field("element") ?? node.field("value"), builder);
      return element && { kind: "list", items: [element] };
    }
    default:
      // A type that is mentioned anywhere may have its methods called.
      for (const child of node?.namedChildren ?? []) if (child.role !== "name") typeOf(child, builder);
      return undefined;
  }
}

function qualified(node: SyntaxNode, builder: GoBuilder, isPointer: boolean): Expression | undefined {
  const [from, name] = [node.field("package"), node.field("name")];
  if (!from || !name) return undefined;
  // Resources are always held by pointer. An SDK's other structs have plain fields, such as `Name string`.
  const mayBeResource = isPointer && !/^(Get|Lookup)[A-Z]/.test(name.text);
  if (builder.sdkNames.has(from.text) && !mayBeResource && !/(Output|Args)$/.test(name.text)) return undefined;
  return builder.member(builder.name(from.text, from.start), name.text, name.start);
}

/**
 * Gives a binding its declared type. If that is one of Pulumi's Output types, the binding holds an Output whatever is
 * assigned to it.
 */
export function annotate(binding: Binding, type: Expression | undefined): Binding {
  if (type) binding.type = type;
  if (type?.kind === "member" && type.name.endsWith("Output")) binding.values.push(OPAQUE);
  return binding;
}

/** A type assertion, modelled as an unnamed variable of that type. */
export function asserted(value: Expression, type: Expression | undefined, start: number): Expression {
  if (!type) return value;
  const scope = newScope();
  annotate(bindingIn(scope.bindings, ""), type).values.unshift(value, OPAQUE);
  return reference("", scope, start);
}

export function declareTypeParameters(list: SyntaxNode | undefined, builder: GoBuilder): void {
  for (const declaration of list?.namedChildren ?? []) {
    for (const name of declaration.fields("name")) builder.declare(name.text, OPAQUE);
  }
}

/**
 * A defined type is modelled as a class. The types that a struct embeds are its bases, since it gains their fields and
 * methods.
 */
export function typeDeclaration(node: SyntaxNode, builder: GoBuilder): void {
  const name = node.field("name")?.text;
  const definition = node.field("type");
  if (!name || !definition) return;
  if (node.type === "type_alias") {
    builder.introduce(name, typeOf(definition, builder) ?? OPAQUE);
    return;
  }
  const summary = builder.inClass(node, name, (self) =>
    // The fields are walked in a function of the class, so that their types count as used only if the class is.
    builder.inFunction(node, undefined, () => {
      declareTypeParameters(node.field("type_parameters"), builder);
      if (definition.type !== "struct_type") typeOf(definition, builder);
      else for (const field of definition.firstNamed?.namedChildren ?? []) structField(field, self, builder);
    }),
  );
  if (definition.type === "interface_type") summary.requires = methodNamesOf(definition);
  summary.converts = definition.type !== "struct_type";
  builder.introduce(name, summary);
}

function structField(node: SyntaxNode, struct: ClassSummary, builder: GoBuilder): void {
  const type = typeOf(node.field("type"), builder, node.has("*"));
  const names = node.fields("name");
  for (const { text } of names) builder.declareMember(text, undefined, type);
  if (names.length > 0 || (type?.kind !== "name" && type?.kind !== "member")) return;
  struct.bases.push(type);
  builder.declareMember(type.name, undefined, type);
}

function methodNamesOf({ namedChildren }: SyntaxNode): string[] {
  return namedChildren.flatMap((each) => each.field("name")?.text ?? []);
}
