import { basename, dirname, join, resolve } from "node:path";
import { cached } from "../../../model/collections";
import type { Project } from "../../../model/project";
import { isGeneratedSdk } from "../../generated";
import type { ProgramStart, Resolver, Workspace } from "../../language";
import type { FileSummary, Import } from "../../summary";
import type { Module } from "../../values";
import { ANY_MODULE } from "./imports";
import { Manifests } from "./manifests";
import { addedFolders, CHANGES_SEARCH_PATH } from "./search-path";

const NOTHING: Module = { files: [], isMissing: true };
const INSTALLED = /[\\/](site-packages|dist-packages)([\\/]|$)/;
const PROGRAM_FILES = ["__main__.py", "Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

/** Finds modules as Python does, but from source alone: nothing need be installed. */
export class PythonResolver implements Resolver {
  private readonly manifests: Manifests;
  /** Resolves a top-level module name, given the program's entry file and the importing file. */
  private readonly topLevel = cached((entry: string | undefined) => {
    const ofProgram = entry ? this.rootsOf(entry, entry) : [];
    const seenFrom = cached((file: string) =>
      this.modulesOn([...new Set([...this.rootsOf(file, entry), ...ofProgram])].join("\0")),
    );
    // The files of a folder have one search path, unless they change it. The first stands for them all.
    const firstIn = new Map<string, string>();
    return cached((file: string) => {
      if (file === entry || this.addedBy(file).length > 0) return seenFrom(file);
      const first = firstIn.get(dirname(file)) ?? file;
      firstIn.set(dirname(file), first);
      return seenFrom(first);
    });
  });

  /** Cached by search path, since most files share one. The path's folders are joined with NUL into one key. */
  private readonly modulesOn = cached((searchPath: string) => {
    const roots = searchPath.split("\0").filter(Boolean);
    return cached((name: string) => this.inRoots(roots, name));
  });

  constructor(private readonly workspace: Workspace) {
    this.manifests = new Manifests(workspace);
  }

  entryFiles({ dir, main }: Project): readonly string[] | { reason: string } {
    const { workspace } = this;
    const start = main ?? dir;
    const script = workspace.isFile(start) ? start : join(start, "__main__.py");
    const entries = script.endsWith(".py") && workspace.isFile(script) ? [script] : this.pluginFiles(start);
    if (entries.length > 0) return entries.map((path) => workspace.realPath(path));
    return { reason: main ? "has no Python file or __main__.py at its `main`" : "has no __main__.py to start from" };
  }

  resolve(specifier: Import, program: ProgramStart): Module {
    return this.wayTo(specifier, program).at(-1) ?? NOTHING;
  }

  /** Importing `a.b.c` first runs the `__init__.py` of `a` and of `a.b`. */
  reaches({ imports }: FileSummary, program: ProgramStart): readonly string[] {
    return imports.flatMap((each) => this.wayTo(each, program).flatMap(({ files }) => files));
  }

  /** A module that is not certainly on the file's own search path is looked up on the program's. */
  dependsOnProgram({ specifier, file }: Import): boolean {
    const [name] = specifier.split(".");
    return !!name && this.topLevel(undefined)(file.path)(name).files.length === 0;
  }

  /** A component provider with no `__main__.py` is started by importing its package. */
  private pluginFiles(folder: string): string[] {
    const { workspace } = this;
    if (!workspace.isFile(join(folder, "PulumiPlugin.yaml"))) return [];
    const packages = [folder, join(folder, "src")].flatMap((root) =>
      workspace.list(root).folders.flatMap((name) => (/^tests?$/.test(name) ? [] : join(root, name))),
    );
    return [folder, ...packages].map((each) => join(each, "__init__.py")).filter((path) => workspace.isFile(path));
  }

  /** The module that each part of a dotted name stands for. */
  private wayTo({ specifier, file }: Import, { entries: [entry] }: ProgramStart): Module[] {
    const { dots, names } = partsOfSpecifier(specifier);
    const way: Module[] = [];
    if (dots > 0) way.push(this.packageIn(resolve(file.path, "../".repeat(dots))));
    else way.push(this.topLevel(entry)(file.path)(names[0] ?? ""));
    for (const name of dots > 0 ? names : names.slice(1)) way.push(submodule(way.at(-1) ?? NOTHING, name));
    return way;
  }

  private inRoots(roots: readonly string[], name: string): Module {
    // Programs often sit in a folder called `pulumi`.
    if (name === "pulumi") return { files: [], external: name };
    return this.inFolders(roots, name, name) ?? { files: [], external: name };
  }

  /** A package or a file wins. Failing that, all folders of the name make one namespace package. */
  private inFolders(folders: readonly string[], name: string, external?: string): Module | undefined {
    const { workspace } = this;
    if (name === ANY_MODULE) return { files: folders.flatMap((folder) => this.modulesIn(folder)) };
    const portions: string[] = [];
    for (const folder of folders) {
      const { files, folders: subfolders } = workspace.list(folder);
      if (files.length + subfolders.length === 0) continue;
      const path = join(folder, name);
      const isFolder = workspace.isFolder(path);
      if (isFolder && this.isPackage(path)) return this.sdkIn(path) ?? this.packageIn(path);
      if (workspace.isFile(`${path}.py`)) return { files: [workspace.realPath(`${path}.py`)] };
      if (isFolder) portions.push(path);
    }
    if (portions.length === 0) return undefined;
    // An installed package of the same name would win over these folders, so a name that they lack may come from that
    // package.
    const find = cached((child: string) => this.inFolders(portions, child, external && `${external}.${child}`));
    return { files: [], find, external };
  }

  private readonly packageIn = cached((folder: string): Module => {
    const files = this.isPackage(folder) ? [this.workspace.realPath(join(folder, "__init__.py"))] : [];
    return { files, find: cached((name: string) => this.inFolders([folder], name)) };
  });

  private modulesIn(folder: string): string[] {
    const { files, folders } = this.workspace.list(folder);
    return [...files, ...folders.map((name) => join(name, "__init__.py"))]
      .filter((name) => name.endsWith(".py") && !/^(test_|tests?[\\/]|conftest|__main__)|_test\.py$/.test(name))
      .map((name) => join(folder, name))
      .filter((path) => this.workspace.isFile(path))
      .map((path) => this.workspace.realPath(path));
  }

  private readonly isPackage = cached((folder: string) => this.workspace.isFile(join(folder, "__init__.py")));

  /** A provider's generated SDK is known by its name, as if it were installed. */
  private sdkIn(folder: string): Module | undefined {
    const { workspace } = this;
    if (!["_utilities.py", "pulumi-plugin.json"].some((mark) => workspace.isFile(join(folder, mark)))) return undefined;
    const name = basename(folder);
    if (/^pulumi(verse)?_/.test(name)) return { files: [], external: name };
    // An SDK that is generated with a namespace has a name such as `acme_pager`.
    const isGenerated = isGeneratedSdk(workspace.read(join(folder, "__init__.py")));
    return isGenerated ? { files: [], external: `pulumi_${name.replace(/^[^_]*_/, "")}` } : undefined;
  }

  private readonly isProgram = cached((folder: string) =>
    PROGRAM_FILES.some((name) => this.workspace.isFile(join(folder, name))),
  );

  /**
   * The search path for a file's absolute imports: its program's folder, the folders that the program adds or installs,
   * then the folders above.
   */
  private rootsOf(file: string, entry: string | undefined): string[] {
    const { workspace } = this;
    const above = workspace.ancestors(dirname(file));
    const program = file === entry ? dirname(file) : above.find((folder) => this.isProgram(folder));
    const plain = above.filter((folder) => folder === program || !this.isPackage(folder));
    const own = program ? [program] : plain.slice(0, 1);
    const workingFolder = program ?? dirname(file);
    const scripts = program && file !== entry ? [file, join(program, "__main__.py")] : [file];
    const added = scripts.flatMap((script) => this.addedBy(script)).map((path) => resolve(workingFolder, path));
    const installed = above.flatMap((folder) => this.manifests.importRoots(folder));
    // A package at the repository's root is imported from beside it.
    const beside = above.slice(-1).flatMap((root) => (this.isPackage(root) ? [root] : []));
    return [...own, ...added, ...installed, ...plain, ...beside].filter((folder) => !INSTALLED.test(folder));
  }

  /** What a script adds to `sys.path`, itself or through a module beside it that it imports. */
  private readonly addedBy = cached((script: string): readonly string[] => {
    const { workspace } = this;
    const summary = workspace.isFile(script) ? workspace.summary(script) : undefined;
    const helpers = (this.isProgram(dirname(script)) ? (summary?.imports ?? []) : [])
      .map(({ specifier }) => join(dirname(script), `${specifier}.py`))
      .filter((path) => CHANGES_SEARCH_PATH.test(workspace.read(path) ?? ""));
    return [summary, ...helpers.map((path) => workspace.summary(path))].flatMap(addedFolders);
  });
}

const partsOfSpecifier = cached((specifier: string) => {
  const dots = specifier.search(/[^.]|$/);
  return { dots, names: specifier.slice(dots).split(".").filter(Boolean) };
});

function submodule(parent: Module, name: string): Module {
  const found = parent.find?.(name);
  if (found && "files" in found) return found;
  return parent.external === undefined ? NOTHING : { files: [], external: `${parent.external}.${name}` };
}
