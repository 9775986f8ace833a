import { type Expression, type FileSummary, OPAQUE, type Scope } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { ClassBuilder } from "../class-based/builder";
import { COMMON_PACKAGES } from "../class-based/symbols";
import { typeDeclaration } from "./declarations";
import { expression } from "./expressions";
import { statement } from "./statements";

/** The member of the `project` view that holds the usings of every file. */
export const GLOBAL_USINGS = "global using";

export function summarise(root: SyntaxNode, path: string, text: string): FileSummary {
  const builder = new ClassBuilder(path, "csharp", text, false, { expression, statement });
  builder.scope.wildcards.push(builder.imported(builder.view("project", ""), GLOBAL_USINGS));
  builder.open(builder.view("enclosing", ""));
  namespaceMembers(root.namedChildren, builder);
  return builder.finish();
}

/** Each namespace has two scopes: the inner for what it declares, and the outer for its usings. */
function namespaceMembers(nodes: readonly SyntaxNode[], builder: ClassBuilder): void {
  for (const node of nodes) {
    if (node.type === "using_directive") using(node, builder);
    else if (node.type === "file_scoped_namespace_declaration") enterNamespace(node, builder);
    else if (node.type === "namespace_declaration") blockNamespace(node, builder);
    else if (/^(ERROR|preproc_(if|else|elif))$/.test(node.type)) namespaceMembers(node.namedChildren, builder);
    else if (!typeDeclaration(node, builder)) builder.statement(node);
  }
}

function blockNamespace(node: SyntaxNode, builder: ClassBuilder): void {
  const { scope, types, namespace } = builder;
  enterNamespace(node, builder);
  namespaceMembers(node.field("body")?.namedChildren ?? [], builder);
  Object.assign(builder, { scope, types, namespace });
}

function enterNamespace(node: SyntaxNode, builder: ClassBuilder): void {
  for (const part of partsOfName(node.field("name")?.text ?? "")) {
    builder.namespace = builder.namespace === "" ? part : `${builder.namespace}.${part}`;
    const usings = builder.open();
    builder.open(builder.view("enclosing", builder.namespace));
    if (builder.namespace !== "Pulumi") continue;
    // Code in `Pulumi.Something` sees the SDK, and the providers' namespaces, with no using.
    usings.wildcards.push(builder.view("opened", "Pulumi"));
    for (const name of COMMON_PACKAGES) builder.declare(name, builder.qualified(["Pulumi", name]), undefined, usings);
  }
}

function using(node: SyntaxNode, builder: ClassBuilder): void {
  const scope = node.has("global") ? builder.file.exports : (builder.scope.parent as Scope);
  const alias = node.has("=") ? node.field("name")?.text : undefined;
  const parts = partsOfName(node.namedChildren.at(-1)?.text ?? "");
  if (alias === undefined && !node.has("static")) {
    scope.wildcards.push(builder.view("opened", parts.join(".")));
    // Within a namespace, a using may be relative to it.
    for (let outer = builder.namespace; outer !== ""; outer = outer.replace(/\.?[^.]*$/, "")) {
      scope.wildcards.push(builder.view(outer === "Pulumi" ? "opened" : "own", [outer, ...parts].join(".")));
    }
    return;
  }
  const target = aliasTarget(parts, scope, builder);
  // Whatever uses the alias or the members uses the class.
  for (const part of parts) builder.name(part, node.start);
  if (alias === undefined) scope.wildcards.push(target);
  else builder.declare(alias, target, undefined, scope);
}

/** Resolves the target of a `using`. As in the compiler, the other usings of the same scope are ignored. */
function aliasTarget([first, ...rest]: readonly string[], usings: Scope, builder: ClassBuilder): Expression {
  if (first === undefined) return OPAQUE;
  if (builder.namespace === "" || !usings.parent) return builder.qualified([first, ...rest]);
  const scope: Scope = { ...builder.scope, parent: usings.parent };
  return rest.reduce<Expression>((object, name) => builder.imported(object, name), builder.nameIn(scope, first, 0));
}

export function partsOfName(text: string): string[] {
  return text.replace(/^global\s*::|<.*/gs, "").match(/[\p{L}\p{N}_]+/gu) ?? [];
}
