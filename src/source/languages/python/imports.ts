import type { SummaryBuilder } from "../../builder";
import { type Call, declarationOf, type Expression, OPAQUE, type Scope, variableOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";

/** As the last part of a specifier: every module of the package. */
export const ANY_MODULE = "*";

export function importStatement(node: SyntaxNode, builder: SummaryBuilder): void {
  const from = node.field("module_name");
  const source = from && specifierOf(from);
  const module = source === undefined ? undefined : builder.import(source);
  if (module && node.has("wildcard_import")) builder.scope.wildcards.push(module);

  for (const item of node.fields("name")) {
    const name = specifierOf(item.field("name") ?? item);
    const alias = item.field("alias")?.text;
    if (module) {
      // The name may be a submodule, which this loads.
      builder.import(within(module.specifier, name));
      // Only the top level's aliases are traced back to the names that they stand for.
      const isTop = builder.scope === builder.file.scope;
      builder.declare(alias ?? name, isTop ? builder.imported(module, name) : builder.member(module, name, item.start));
    } else if (alias) {
      builder.declare(alias, builder.import(name));
    } else {
      const [first = name] = name.split(".");
      builder.import(name);
      builder.declare(first, builder.import(first, false));
    }
  }
}

/** Walks code whose imports only bring names for a type checker. */
export function withoutLoading({ file: { imports } }: SummaryBuilder, walk: () => void): void {
  const { length } = imports;
  walk();
  imports.length = length;
}

function specifierOf(node: SyntaxNode): string {
  return node.text.replace(/[\s\\]/g, "");
}

function within(parent: string, name: string): string {
  return parent.endsWith(".") ? parent + name : `${parent}.${name}`;
}

/**
 * The dotted name of something imported or built in, such as `functools.partial`, as far as the file has been walked.
 * Imports come before their use, so that is far enough.
 */
export function qualifiedName(expression: Expression, depth = 0): string | undefined {
  if (depth > 4) return undefined;
  if (expression.kind === "import") return expression.specifier;
  if (expression.kind === "member") {
    const object = qualifiedName(expression.object, depth + 1);
    return object && `${object}.${expression.name}`;
  }
  if (expression.kind !== "name") return undefined;
  const binding = variableOf(expression);
  return binding ? qualifiedName(binding.values[0] ?? OPAQUE, depth + 1) : expression.name;
}

/** The module that `importlib.import_module(…)` or `__import__(…)` gives. `argument` is the syntax of its name. */
export function dynamicImport(call: Call, argument: SyntaxNode | undefined, builder: SummaryBuilder): Expression {
  const names = literalsOf(call.args[0] ?? OPAQUE, builder.scope);
  if (names) {
    const modules = names.map((name) => builder.import(name));
    return modules.length === 1 ? (modules[0] ?? call) : { kind: "either", options: modules };
  }
  // In `f"stacks.{name}"`, any module of the package may be meant.
  const parent = /^f?["']([\w.]*\.)(\{|%s|["']\s*\+)/.exec(argument?.text ?? "")?.[1];
  return parent ? builder.import(parent + ANY_MODULE) : cannotFollow(call, builder);
}

/** Notes a call that loads code from a place that only running the program would show. */
export function cannotFollow(call: Call, { file }: SummaryBuilder): Call {
  const reason = "loads code by a computed name or path, so the analysis cannot follow it there";
  file.blindSpots.push({ start: call.start, end: call.end, reason });
  return call;
}

/** All the strings that an expression can be, where the file spells them out. */
function literalsOf(start: Expression, scope: Scope): string[] | undefined {
  const strings: string[] = [];
  const pending = new Set([start]);
  for (const each of pending) {
    if (each.kind === "literal" && typeof each.value === "string") strings.push(each.value);
    else {
      const sources = sourcesOf(each, scope);
      if (!sources?.length) return undefined;
      for (const source of sources) pending.add(source);
    }
  }
  return strings;
}

function sourcesOf(expression: Expression, scope: Scope): readonly Expression[] | undefined {
  switch (expression.kind) {
    case "name":
      return declarationOf(expression.name, scope)?.values;
    case "either":
      return expression.options;
    case "element":
      return [expression.of];
    case "list":
      return expression.items;
    default:
      return undefined;
  }
}
