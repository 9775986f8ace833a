import { bindingIn, type ClassSummary, type Expression, type FunctionSummary, OPAQUE, newBinding } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { ClassBuilder } from "../class-based/builder";
import { extensionKey } from "../class-based/compilation";
import { argumentsOf } from "./calls";
import { bodyOf, functionOf, hasModifier, parametersOf } from "./functions";
import { initialValueOf } from "./statements";
import { typeOf, typeParametersOf } from "./types";

const TYPE = /^(class|struct|record|interface|enum|delegate)_declaration$/;
const WRAPPER = /^(ERROR|preproc_(if|else|elif))$/;

/** Walks a type's declaration, and tells whether the node is one. */
export function typeDeclaration(node: SyntaxNode, builder: ClassBuilder): boolean {
  if (!TYPE.test(node.type)) return false;
  const members = node.type === "enum_declaration" ? [] : membersOf(node.field("body"));
  const declared = builder.withTypeParameters(typeParametersOf(node), () =>
    builder.inType(node, node.field("name")?.text, (summary) => {
      builder.inInitialiser(summary, (initialiser) => {
        // A field's initialiser cannot use `this`.
        initialiser.hasNoSelf = true;
        primaryConstructor(node, initialiser, builder);
        fields(
          members.filter((member) => !isStatic(member)),
          builder,
        );
      });
      builder.inFunction(node, summary.name, () => fields(members.filter(isStatic), builder));
      for (const member of members) method(member, summary, builder);
    }),
  );
  builder.declareType(declared);
  return true;
}

function isStatic(member: SyntaxNode): boolean {
  return hasModifier(member, "static") || hasModifier(member, "const");
}

function fields(members: readonly SyntaxNode[], builder: ClassBuilder): void {
  for (const initialise of members.flatMap((member) => declareFields(member, builder))) initialise();
}

function membersOf(body: SyntaxNode | undefined): SyntaxNode[] {
  return (body?.namedChildren ?? []).flatMap((node) => (WRAPPER.test(node.type) ? membersOf(node) : [node]));
}

function primaryConstructor(node: SyntaxNode, initialiser: FunctionSummary, builder: ClassBuilder): void {
  const summary = builder.class as ClassSummary;
  const list = node.childOfType("parameter_list");
  const hasOthers = node.field("body")?.has("constructor_declaration");
  if (list) parametersOf(list, builder);
  // The field initialisers run whichever constructor is called.
  if (list && hasOthers) initialiser.arity = undefined;
  for (const [name, binding] of builder.scope.bindings) summary.members.set(name, binding);

  for (const base of node.childOfType("base_list")?.namedChildren ?? []) {
    const type = typeOf(base.type === "primary_constructor_base_type" ? base.field("type") : base, builder);
    if (type) summary.bases.push(type);
    const passed = base.type === "argument_list" ? base : base.childOfType("argument_list");
    if (passed) builder.call(base, builder.self("super"), argumentsOf(passed, builder));
  }
  // Each part of a partial class has the others' members, just as if they were its bases.
  const name = node.field("name");
  if (name && hasModifier(node, "partial")) summary.bases.push(builder.typeName(name));
}

/** Declares fields and properties. Their initialisers are walked later, when all their types are known. */
function declareFields(node: SyntaxNode, builder: ClassBuilder): (() => void)[] {
  const isProperty = node.type === "property_declaration";
  const declaration = isProperty ? node : node.childOfType("variable_declaration");
  if (!declaration || (!isProperty && !node.type.endsWith("field_declaration"))) return [];
  const type = typeOf(declaration.field("type"), builder);
  const declarators = isProperty ? [node] : declaration.children.filter((each) => each.type === "variable_declarator");
  return declarators.map((declarator) => {
    const binding = bindingIn((builder.class as ClassSummary).members, declarator.field("name")?.text ?? "");
    binding.type = type;
    const initial = initialValueOf(declarator);
    return () => builder.inStatement(node, () => builder.store(binding, initial && builder.expecting(type, initial)));
  });
}

function method(node: SyntaxNode, owner: ClassSummary, builder: ClassBuilder): void {
  const name = node.field("name")?.text;
  switch (node.type) {
    case "constructor_declaration":
      if (isStatic(node)) functionOf(node, builder, owner.name);
      else owner.constructors.push(functionOf(node, builder, owner.name));
      return;
    case "method_declaration":
      return declareMethod(functionOf(node, builder, name), builder);
    case "property_declaration":
    case "indexer_declaration":
    case "event_declaration":
      return accessors(node, builder);
    case "field_declaration":
    case "event_field_declaration":
      return;
    default:
      if (node.type === "class_declaration" && node.text.startsWith("extension"))
        return builder.withTypeParameters(typeParametersOf(node), () => extensionBlock(node, builder));
      if (typeDeclaration(node, builder)) return;
      if (node.field("body")) functionOf(node, builder, name);
      else builder.inFunction(node, undefined, () => builder.statement(node));
  }
}

function declareMethod(summary: FunctionSummary, builder: ClassBuilder): void {
  const { name, parameters, arity } = summary;
  if (name === undefined) return;
  builder.declareMember(name, summary);
  if (parameters[0]?.index !== -1 || !arity) return;
  bindingIn(builder.file.exports.bindings, `${builder.namespace}.${extensionKey(name)}`).values.push(summary);
  builder.declareMember(extensionKey(name), summary);
  // An extension method can also be called as a static one, with its receiver first.
  const asStatic = builder.inFunction(summary, name, (wrapper) => {
    wrapper.arity = [arity[0] + 1, arity[1] + 1];
    const [, ...args] = parameters.map((parameter) => builder.parameter(parameter.name));
    builder.returns(builder.call(summary, summary, { args }));
  });
  builder.declareMember(name, asStatic);
}

function extensionBlock(node: SyntaxNode, builder: ClassBuilder): void {
  const receiver = node.childOfType("parameter_list")?.firstNamed;
  for (const member of membersOf(node.field("body"))) {
    if (member.type !== "method_declaration") accessors(member, builder);
    else declareMethod(functionOf(member, builder, member.field("name")?.text, receiver), builder);
  }
}

function accessors(node: SyntaxNode, builder: ClassBuilder): void {
  const name = node.field("name")?.text;
  // Since C# 14, `field` in an accessor is the property's own storage. Older code may have a member of that name.
  const backingField = builder.class?.members.has("field")
    ? undefined
    : { ...newBinding(), type: typeOf(node.field("type"), builder) };
  const walk = (body: SyntaxNode | undefined, isGetter: boolean): Expression | undefined =>
    body &&
    builder.inFunction(body, name, (summary) => {
      summary.isGetter = isGetter;
      summary.hasNoSelf = isStatic(node);
      summary.results.type = typeOf(node.field("type"), builder);
      parametersOf(node.field("parameters"), builder);
      if (!isGetter) builder.declare("value", OPAQUE);
      if (backingField) builder.scope.bindings.set("field", backingField);
      builder.inStatement(node, () => bodyOf(body, builder));
      if (name && isGetter) builder.declareMember(name, summary);
    });
  walk(node.childOfType("arrow_expression_clause"), true);
  for (const accessor of node.field("accessors")?.namedChildren ?? [])
    walk(accessor.field("body"), accessor.has("get"));
}
