import type { SummaryBuilder } from "../../builder";
import { type Expression, reference, WHOLE_MODULE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { declaration } from "./declarations";
import { keyOf, stringValue } from "./keys";

export function importStatement(node: SyntaxNode, builder: SummaryBuilder): void {
  const required = node.childOfType("import_require_clause");
  const source = (required ?? node).field("source");
  if (!source) return;
  const clauses = node.childOfType("import_clause")?.namedChildren ?? [];
  const specifiers = clauses.flatMap((clause) => (clause.type === "named_imports" ? clause.namedChildren : [clause]));
  const onlyTypes = node.has("type") || (specifiers.length > 0 && specifiers.every((each) => each.has("type")));
  const module = builder.import(stringValue(source), !onlyTypes);

  if (required?.firstNamed) builder.declare(required.firstNamed.text, module);
  for (const specifier of specifiers) {
    if (specifier.type === "identifier") builder.declare(specifier.text, builder.imported(module, "default"));
    else if (specifier.type === "namespace_import") builder.declare(specifier.firstNamed?.text ?? "", module);
    else {
      const [name, alias] = renaming(specifier);
      builder.declare(alias, builder.imported(module, name));
    }
  }
}

export function exportStatement(node: SyntaxNode, builder: SummaryBuilder): void {
  const { exports } = builder.file;
  const local = (name: string): Expression => reference(name, builder.scope, node.start);
  // Inside a namespace, `export` adds to that namespace and not to the file.
  const give = (name: string, value: Expression): void => {
    if (builder.scope === builder.file.scope) builder.declare(name, value, undefined, exports);
  };

  const declared = node.field("declaration");
  const source = node.field("source");
  const module = source && builder.import(stringValue(source), !node.has("type"));
  const clause = node.childOfType("export_clause");
  if (declared) {
    const names = declaration(declared, builder);
    if (!names) builder.statement(declared);
    for (const name of names ?? []) give(node.has("default") ? "default" : name, local(name));
  } else if (clause) {
    for (const [name, alias] of clause.namedChildren.map(renaming)) {
      give(alias, module ? builder.imported(module, name) : local(name));
    }
  } else if (module) {
    const namespace = keyOf(node.childOfType("namespace_export")?.firstNamed);
    if (namespace) give(namespace, module);
    else exports.wildcards.push(module);
  } else {
    const value = builder.expression(node.field("value") ?? node.firstNamed);
    give("default", value);
    if (!node.has("default")) give(WHOLE_MODULE, value);
  }
}

function renaming(specifier: SyntaxNode): [name: string, alias: string] {
  const name = keyOf(specifier.field("name")) ?? "";
  return [name, keyOf(specifier.field("alias")) ?? name];
}

/** Records an assignment to `module.exports` or to one of its members. Returns false for any other target. */
export function assignExport(target: SyntaxNode, value: Expression, builder: SummaryBuilder): boolean {
  if (target.type !== "member_expression") return false;
  const object = target.field("object")?.text;
  const property = target.field("property")?.text ?? "";
  const isWhole = object === "module" && property === "exports";
  if (!isWhole && object !== "exports" && object !== "module.exports") return false;
  for (const name of isWhole ? [WHOLE_MODULE, "default"] : [property]) {
    builder.declare(name, value, undefined, builder.file.exports);
  }
  return true;
}

/** The module that `require(…)` or `import(…)` gives, if the call is one of those. */
export function importCall(node: SyntaxNode, builder: SummaryBuilder): Expression | undefined {
  const callee = node.field("function");
  if (callee?.type !== "import" && (callee?.type !== "identifier" || callee.text !== "require")) return undefined;
  const argument = node.field("arguments")?.firstNamed;
  if (argument?.type === "string" || (argument?.type === "template_string" && !argument.has("template_substitution"))) {
    return builder.import(stringValue(argument));
  }
  if (argument && /^["'`]\./.test(argument.text) && !/\.json["'`]$/.test(argument.text)) {
    const reason = "loads a module by a computed name, so the analysis cannot follow it there";
    builder.file.blindSpots.push({ start: callee.start, end: callee.end, reason });
  }
  return undefined;
}
