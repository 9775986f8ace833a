import { type Binding, bindingIn, type ClassSummary, type Expression, type Scope } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { ClassBuilder } from "../class-based/builder";
import { functionOf, parametersOf } from "./functions";
import { typeOf, typeParametersOf } from "./types";

const TYPE = /^(class|record|interface|enum|annotation_type)_declaration$/;
const FIELD = /^(field|constant)_declaration$/;

/** For each class, the scope from which a method's name is looked up. Variables do not hide methods. */
export const methodScopes = new WeakMap<ClassSummary, Scope>();

/** A field's key among the members: `#name` if a method has the same name, as an accessor often does. */
export function fieldKey(name: string, members: ClassSummary["members"] | undefined): string {
  return members?.has(`#${name}`) ? `#${name}` : name;
}

/** Walks a type's declaration, and tells whether the node is one. */
export function typeDeclaration(node: SyntaxNode, builder: ClassBuilder, isLocal = false): boolean {
  if (!TYPE.test(node.type)) return false;
  const name = node.field("name")?.text ?? "";
  const walkBases = (): (Expression | undefined)[] =>
    node.namedChildren
      .filter(({ type }) => /^(superclass|super_interfaces|extends_interfaces)$/.test(type))
      .flatMap((clause) => (clause.childOfType("type_list") ?? clause).namedChildren)
      .map((base) => typeOf(base, builder));
  const summary = classOf(node, name, node.field("body"), walkBases, builder);
  if (isLocal)
    for (const scope of new Set([builder.scope, builder.types])) builder.declare(name, summary, undefined, scope);
  else builder.declareType(summary);
  return true;
}

export function classOf(
  node: SyntaxNode,
  name: string | undefined,
  body: SyntaxNode | undefined,
  walkBases: () => (Expression | undefined)[],
  builder: ClassBuilder,
): ClassSummary {
  const members = membersOf(body);
  const walk = (summary: ClassSummary): void => {
    methodScopes.set(summary, builder.scope);
    builder.inScope(() => {
      const fieldScope = builder.scope;
      const methods = new Set(members.map((each) => each.type === "method_declaration" && each.field("name")?.text));
      const field = (key: string): Binding => {
        const binding = bindingIn(summary.members, methods.has(key) ? `#${key}` : key);
        fieldScope.bindings.set(key, binding);
        return binding;
      };
      builder.inInitialiser(summary, () => {
        summary.bases.push(...walkBases().filter((base) => base !== undefined));
        recordComponents(node, field, builder);
        for (const member of members) if (!isStatic(member)) initialiser(member, field, builder);
      });
      builder.inFunction(node, name, () => {
        for (const member of members) if (isStatic(member)) initialiser(member, field, builder);
      });
      for (const member of members) method(member, summary, builder);
    });
  };
  return builder.withTypeParameters(typeParametersOf(node), () => builder.inType(node, name, walk));
}

function membersOf(body: SyntaxNode | undefined): SyntaxNode[] {
  const isWrapper = ({ type }: SyntaxNode): boolean => type === "ERROR" || type === "enum_body_declarations";
  return (body?.namedChildren ?? []).flatMap((node) => (isWrapper(node) ? membersOf(node) : [node]));
}

function isStatic(member: SyntaxNode): boolean {
  const isImplied = /^(static_initializer|constant_declaration|enum_constant)$/.test(member.type);
  return isImplied || (member.childOfType("modifiers")?.has("static") ?? false);
}

/** A record's components are its constructor's parameters, its fields and its accessors. */
function recordComponents(node: SyntaxNode, field: (name: string) => Binding, builder: ClassBuilder): void {
  if (node.type !== "record_declaration") return;
  parametersOf(node.field("parameters"), builder);
  for (const [name, { type, values }] of [...builder.scope.bindings]) {
    const accessor = builder.inFunction(node, name, ({ results }) =>
      Object.assign(results, { type, values: [...values] }),
    );
    Object.assign(field(name), { type, values: [...values] });
    const members = (builder.class as ClassSummary).members;
    if (members.has(`#${name}`)) continue;
    members.set(`#${name}`, field(name));
    members.set(name, { values: [accessor] });
  }
}

function initialiser(node: SyntaxNode, field: (name: string) => Binding, builder: ClassBuilder): void {
  if (node.type === "block" || node.type === "static_initializer") {
    builder.statement(node.type === "block" ? node : node.childOfType("block"));
  } else if (node.type === "enum_constant") {
    builder.expression(node.field("arguments"));
    const own = builder.class as ClassSummary;
    const type = node.field("body") ? classOf(node, undefined, node.field("body"), () => [own], builder) : own;
    field(node.field("name")?.text ?? "").values.push({ kind: "instance", type });
  } else if (FIELD.test(node.type)) {
    const type = typeOf(node.field("type"), builder);
    for (const declarator of node.fields("declarator")) {
      const name = declarator.field("name")?.text ?? "";
      const initial = declarator.field("value");
      const binding = Object.assign(field(name), { type });
      builder.inStatement(node, () => builder.store(binding, initial && builder.expression(initial, name)));
    }
  }
}

function method(node: SyntaxNode, owner: ClassSummary, builder: ClassBuilder): void {
  const name = node.field("name")?.text ?? "";
  if (node.type === "method_declaration") builder.declareMember(name, functionOf(node, builder, name));
  else if (node.type.endsWith("constructor_declaration")) owner.constructors.push(functionOf(node, builder, name));
  else if (/_statement$|^local_variable|_expression$|^method_invocation$/.test(node.type)) {
    // Only broken syntax leaves these among members.
    builder.inFunction(node, undefined, () => builder.statement(node));
  } else typeDeclaration(node, builder);
}
