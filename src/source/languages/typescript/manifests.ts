import { isAbsolute, join, resolve } from "node:path";
import { TextFile } from "../../../files/formats/document";
import { parseJson } from "../../../files/formats/json";
import { cached } from "../../../model/collections";
import { orGap } from "../../../model/could-not-tell";
import { isRecord } from "../../../model/values";
import type { Workspace } from "../../language";

export type Json = Readonly<Record<string, unknown>>;

/** How far below a repository's root a workspace package is looked for, unless its patterns reach further. */
const USUAL_DEPTH = 4;
const NO_PACKAGES = /^(\.|node_modules$|dist$|build$|vendor$|venv$)/;

export function asObject(value: unknown): Json {
  return isRecord(value) ? value : {};
}

/** Reads JSON manifests, and finds the repository's own packages by them. */
export class Manifests {
  readonly json = cached((path: string): Json => {
    const text = this.workspace.read(path);
    return asObject(text && orGap(this.workspace.gaps, () => parseJson(new TextFile(path, text)).value));
  });

  /** The packages of the workspace that is rooted in a folder, by name. */
  private readonly workspacePackages = cached((root: string): ReadonlyMap<string, string> => {
    const packages = new Map<string, string>();
    const isRoot = "workspaces" in this.packageIn(root) || this.workspace.isFile(join(root, "pnpm-workspace.yaml"));
    let level = isRoot ? [root] : [];
    const deepest = isRoot ? this.depthOfPackages(root) : 0;
    for (let depth = 0; level.length > 0; depth++) {
      for (const folder of level) {
        const { name } = this.packageIn(folder);
        if (typeof name === "string" && !packages.has(name)) packages.set(name, folder);
      }
      // Below `USUAL_DEPTH`, symbolic links are not followed, since they may form a cycle.
      const below = depth === deepest ? [] : level.flatMap((folder) => this.subfolders(folder));
      level = below.filter((folder) => depth < USUAL_DEPTH || this.workspace.realPath(folder) === folder);
    }
    return packages;
  });

  constructor(private readonly workspace: Workspace) {}

  packageIn(folder: string): Json {
    return this.json(join(folder, "package.json"));
  }

  /** The folder of a package that is part of the repository: linked by path, in a workspace, or linked by an installer. */
  localPackage(name: string, from: string): string | undefined {
    for (const folder of this.workspace.ancestors(from)) {
      const linked = /^(?:file:|link:|portal:|(?=\.\.?\/))(.*)/.exec(this.rangeOf(name, folder))?.[1];
      const found =
        (linked && resolve(folder, linked)) ||
        this.workspacePackages(folder).get(name) ||
        this.installedLink(folder, name);
      if (found && this.workspace.isFolder(found)) return found;
    }
    return undefined;
  }

  /** Whether a manifest above a folder says that a package is the repository's own. */
  isDeclaredLocal(name: string, from: string): boolean {
    return this.workspace
      .ancestors(from)
      .some((folder) => /^(workspace|link|portal):|^file:(?!.*\.(tgz|gz)$)/.test(this.rangeOf(name, folder)));
  }

  private rangeOf(name: string, folder: string): string {
    const { dependencies, devDependencies } = this.packageIn(folder);
    const range = asObject(dependencies)[name] ?? asObject(devDependencies)[name];
    return typeof range === "string" ? range : "";
  }

  private depthOfPackages(root: string): number {
    const patterns = `${JSON.stringify(this.packageIn(root).workspaces)} ${this.workspace.read(join(root, "pnpm-workspace.yaml"))}`;
    if (/(?<!![^\s,]*)\*\*/.test(patterns)) return Infinity;
    return patterns.split(/[\s,]/).reduce((most, pattern) => Math.max(most, pattern.split("/").length), USUAL_DEPTH);
  }

  private installedLink(folder: string, name: string): string | undefined {
    if (!this.workspace.isFolder(join(folder, "node_modules"))) return undefined;
    const real = this.workspace.realPath(join(folder, "node_modules", name));
    return /[\\/]node_modules[\\/]/.test(real) ? undefined : real;
  }

  private subfolders(folder: string): string[] {
    const { folders } = this.workspace.list(folder);
    return folders.filter((name) => !NO_PACKAGES.test(name)).map((name) => join(folder, name));
  }
}

export function isPath(specifier: string): boolean {
  return specifier.startsWith(".") || isAbsolute(specifier);
}

/** A package's name, and the path within it. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(specifier) ?? [];
  return [name, subpath];
}
