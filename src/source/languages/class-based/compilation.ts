import { join } from "node:path";
import { addTo, cached } from "../../../model/collections";
import type { Workspace } from "../../language";
import type { FileSummary } from "../../summary";

/**
 * What a text search of a file shows that it declares. It may list too much, which is safe, since a file is parsed
 * before anything in it is used.
 */
export interface Outline {
  readonly namespaces: ReadonlySet<string>;
  /** Its types, and its extension methods under `extensionKey`. */
  readonly names: ReadonlySet<string>;
}

export const extensionKey = cached((name: string): string => `this ${name}`);

/** The files of one project or module, indexed so that only those in use are parsed. */
export class FileIndex {
  readonly namespaces = new Set<string>();
  readonly byName = new Map<string, string[]>();
  private readonly byNamespace = new Map<string, string[]>();

  readonly namespacesWith = cached(
    (name: string) => new Set((this.byName.get(name) ?? []).flatMap((path) => [...this.outlineOf(path).namespaces])),
  );

  constructor(
    files: Iterable<string>,
    private readonly outlineOf: (path: string) => Outline,
  ) {
    for (const path of new Set(files)) {
      const { namespaces, names } = outlineOf(path);
      for (const name of names) addTo(this.byName, name, path);
      for (const namespace of namespaces) addTo(this.byNamespace, namespace, path);
    }
    for (const namespace of this.byNamespace.keys()) {
      for (const { index } of `${namespace}.`.matchAll(/\./g)) this.namespaces.add(namespace.slice(0, index));
    }
  }

  filesDeclaring(namespace: string, name: string): string[] {
    const withName = this.byName.get(name) ?? [];
    const inNamespace = this.byNamespace.get(namespace) ?? [];
    return withName.length < inNamespace.length
      ? withName.filter((path) => this.outlineOf(path).namespaces.has(namespace))
      : inNamespace.filter((path) => this.outlineOf(path).names.has(name));
  }
}

/** The files that are compiled together or against each other. Compilations share the index of a library. */
export class Compilation {
  /** The files that may declare a name in a namespace. */
  readonly filesDeclaring = cached((namespace: string) =>
    cached((name: string): readonly string[] => [
      ...new Set(this.parts.flatMap((part) => part.filesDeclaring(namespace, name))),
    ]),
  );

  private readonly filesNamed = cached((name: string) =>
    [name, extensionKey(name)].flatMap((key) => this.parts.flatMap(({ byName }) => byName.get(key) ?? [])),
  );

  constructor(private readonly parts: readonly FileIndex[]) {}

  /** A quick test, since most names are looked up in many namespaces and are in none of them. */
  mayDeclare(namespace: string, name: string): boolean {
    return this.parts.some((part) => part.byName.has(name) && part.namespacesWith(name).has(namespace));
  }

  hasNamespace(name: string): boolean {
    return this.parts.some(({ namespaces }) => namespaces.has(name));
  }

  /** The files that declare something that a file mentions. In C# and Java, imports do not identify those files. */
  usedBy({ functions }: FileSummary): readonly string[] {
    const names = new Set<string>();
    for (const { mentions } of functions) mentions.forEach(({ name }) => names.add(name));
    return [...names].flatMap(this.filesNamed);
  }
}

/** The files with an extension under a folder, except in hidden folders and those that `skips` names. */
export function filesUnder(
  workspace: Workspace,
  root: string,
  extension: string,
  skips: (folder: string) => boolean,
): string[] {
  const found: string[] = [];
  // Real paths break cycles of symbolic links.
  const folders = new Set([workspace.realPath(root)]);
  for (const folder of folders) {
    const listing = workspace.list(folder);
    for (const name of listing.files) if (name.endsWith(extension)) found.push(join(folder, name));
    for (const name of listing.folders) {
      const path = join(folder, name);
      if (!name.startsWith(".") && name !== "node_modules" && !skips(path)) folders.add(workspace.realPath(path));
    }
  }
  return found;
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
}

/**
 * Maps each file to its project, among the projects that one request has met. A file may lie outside its project's
 * folder.
 */
export class Owners {
  private readonly owners = new Map<string, string>();
  private readonly projects = new Set<string>();

  constructor(private readonly filesOf: (project: string) => readonly string[]) {}

  add(projects: readonly string[]): void {
    for (const project of projects) {
      if (this.projects.has(project)) continue;
      this.projects.add(project);
      for (const file of this.filesOf(project)) if (!this.owners.has(file)) this.owners.set(file, project);
    }
  }

  of(file: string): string | undefined {
    return this.owners.get(file);
  }
}
