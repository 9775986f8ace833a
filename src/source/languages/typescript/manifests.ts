import { parse } from "jsonc-parser";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { cached } from "../../../model/collections";
import type { Workspace } from "../../language";

type Json = Readonly<Record<string, unknown>>;

/** What a tsconfig.json and those that it extends say of where files are. Every path is absolute. */
export interface CompilerPaths {
  readonly baseUrl?: string;
  readonly paths?: { readonly base: string; readonly patterns: Json };
  readonly outDir?: string;
  readonly rootDir?: string;
}

const MAX_EXTENDS = 10;
/** How far below a repository's root a workspace package is sought. */
const MAX_PACKAGE_DEPTH = 4;
const NO_PACKAGES = /^(\.|node_modules$|dist$|build$|vendor$|venv$)/;

export function asObject(value: unknown): Json {
  return typeof value === "object" && value !== null ? (value as Json) : {};
}

/** Reads package.json and tsconfig.json files. One that is broken says nothing, as its own tools will complain. */
export class Manifests {
  readonly json = cached((path: string): Json => {
    try {
      return asObject(parse(this.workspace.read(path) ?? "{}"));
    } catch {
      return {};
    }
  });

  readonly compilerPaths = cached((folder: string): CompilerPaths => {
    const file = this.workspace
      .ancestors(folder)
      .flatMap((each) => [join(each, "tsconfig.json"), join(each, "jsconfig.json")])
      .find((each) => this.workspace.isFile(each));
    return file ? this.readCompilerPaths(file, MAX_EXTENDS) : {};
  });

  /** The packages of the workspace that is rooted in a folder, by name. */
  private readonly workspacePackages = cached((root: string): ReadonlyMap<string, string> => {
    const packages = new Map<string, string>();
    const isRoot = "workspaces" in this.packageIn(root) || this.workspace.isFile(join(root, "pnpm-workspace.yaml"));
    let level = isRoot ? [root] : [];
    for (let depth = 0; depth <= MAX_PACKAGE_DEPTH; depth++) {
      for (const folder of level) {
        const { name } = this.packageIn(folder);
        if (typeof name === "string" && !packages.has(name)) packages.set(name, folder);
      }
      level = depth === MAX_PACKAGE_DEPTH ? [] : level.flatMap((folder) => this.subfolders(folder));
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
      const { dependencies, devDependencies } = this.packageIn(folder);
      const range = asObject(dependencies)[name] ?? asObject(devDependencies)[name];
      const linked = typeof range === "string" && /^(?:file:|link:|portal:|(?=\.\.?\/))(.*)/.exec(range)?.[1];
      const found =
        (linked && resolve(folder, linked)) ||
        this.workspacePackages(folder).get(name) ||
        this.installedLink(folder, name);
      if (found && this.workspace.isFolder(found)) return found;
    }
    return undefined;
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

  private readCompilerPaths(file: string, budget: number): CompilerPaths {
    const folder = dirname(file);
    const { extends: parents, compilerOptions } = this.json(file);
    const parent = [parents]
      .flat()
      .findLast((each) => typeof each === "string" && (each.startsWith(".") || isAbsolute(each)));
    const parentFile =
      typeof parent === "string" && resolve(folder, parent.endsWith(".json") ? parent : `${parent}.json`);
    const inherited = parentFile && budget > 0 ? this.readCompilerPaths(parentFile, budget - 1) : {};
    const options = asObject(compilerOptions);
    const path = (key: "baseUrl" | "outDir" | "rootDir"): string | undefined => {
      const value = options[key];
      return typeof value === "string" ? resolve(folder, value) : inherited[key];
    };
    const paths = options.paths ? { base: folder, patterns: asObject(options.paths) } : inherited.paths;
    return { baseUrl: path("baseUrl"), outDir: path("outDir"), rootDir: path("rootDir"), paths };
  }
}
