import { cachedWeakly } from "../../../model/collections";
import type { Workspace } from "../../language";
import type { Expression, FileSummary, Import } from "../../summary";
import { NOTHING } from "../../summary";
import type { Module } from "../../values";
import type { Compilation } from "./compilation";
import { isSdkNamespace } from "./symbols";

/**
 * What an import shows of a namespace or package.
 * - `any`: all that a qualified name can reach, in the repository or outside it.
 * - `enclosing`: the repository's types and namespaces, as seen from within.
 * - `opened`: its types alone, as `using` and `import ….*` show them.
 * - `own`: the same, but only the repository's.
 * - `project`: not a namespace, but what every file of a C# project imports.
 */
export type View = "any" | "enclosing" | "opened" | "own" | "project";

export function specifier(view: View, namespace: string): string {
  return `${view}:${namespace}`;
}

/** The names that a file declares, without their namespaces. */
const namesIn = cachedWeakly(
  ({ exports }: FileSummary) =>
    new Set(Array.from(exports.bindings.keys(), (key) => key.slice(key.lastIndexOf(".") + 1))),
);

export function namespaceModule(from: Import, compilation: Compilation, workspace: Workspace): Module {
  const [view, namespace = ""] = from.specifier.split(":");
  const own = namesIn(from.file);

  function declarations(within: string, name: string): readonly Expression[] {
    if (!own.has(name) && !compilation.mayDeclare(within, name)) return NOTHING;
    const key = `${within}.${name}`;
    const declaredIn = (file: FileSummary | undefined): readonly Expression[] =>
      file?.exports.bindings.get(key)?.values ?? NOTHING;
    // A test or a loose file is in no compilation, but sees what it declares itself.
    let declared = declaredIn(from.file);
    const others = compilation
      .filesDeclaring(within)(name)
      .filter((path) => path !== from.file.path);
    if (others.length > 0) declared = declared.concat(others.flatMap((path) => declaredIn(workspace.summary(path))));
    return declared;
  }

  function moduleOf(name: string, external: string | undefined, nests: boolean): Module {
    const find = (member: string): Module | readonly Expression[] | undefined => {
      const declared = declarations(name, member);
      if (declared.length > 0) return declared;
      if (!nests) return undefined;
      const inner = name === "" ? member : `${name}.${member}`;
      return compilation.hasNamespace(inner) ? moduleOf(inner, inner, true) : undefined;
    };
    return { files: [], find, external };
  }

  if (view === "own") return moduleOf(namespace, undefined, false);
  if (view !== "opened") return moduleOf(namespace, view === "any" ? namespace : undefined, true);
  // A program may add classes of its own to one of Pulumi's namespaces.
  const isOwn = compilation.hasNamespace(namespace) && !isSdkNamespace(namespace);
  return moduleOf(namespace, isOwn ? undefined : namespace, false);
}
