import type { FileSummary, Scope } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { ClassBuilder } from "../class-based/builder";
import { typeDeclaration } from "./declarations";
import { expression } from "./expressions";
import { statement } from "./statements";

/** Single imports hide the package's classes, which hide wildcard imports. So each of the three has its own scope. */
export function summarise(root: SyntaxNode, path: string, text: string): FileSummary {
  const builder = new ClassBuilder(path, "java", text, false, { expression, statement });
  const wildcards = builder.scope;
  builder.namespace = partsOf(root.childOfType("package_declaration")).join(".");
  builder.open(builder.view("enclosing", ""));
  if (builder.namespace !== "") builder.open(builder.view("own", builder.namespace));
  builder.open();
  const walk = (node: SyntaxNode): void => {
    if (node.type === "import_declaration") importDeclaration(node, wildcards, builder);
    else if (node.type === "ERROR") node.namedChildren.forEach(walk);
    else if (node.type !== "package_declaration" && !typeDeclaration(node, builder)) builder.statement(node);
  };
  root.namedChildren.forEach(walk);
  return builder.finish();
}

function partsOf(declaration: SyntaxNode | undefined): string[] {
  const name = declaration?.children.find(({ type }) => type.endsWith("identifier"));
  return name?.text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

function importDeclaration(node: SyntaxNode, wildcards: Scope, builder: ClassBuilder): void {
  const parts = partsOf(node);
  const last = parts.at(-1) ?? "";
  const isWildcard = node.has("asterisk");
  // Whatever uses a static member or a nested class uses the class around it.
  for (const part of isWildcard ? parts : parts.slice(0, -1)) if (/^[A-Z]/.test(part)) builder.name(part, node.start);
  if (!isWildcard) builder.declare(last, builder.qualified(parts));
  else if (node.has("static") || /^[A-Z]/.test(last)) wildcards.wildcards.push(builder.qualified(parts));
  else wildcards.wildcards.push(builder.view("opened", parts.join(".")));
}
