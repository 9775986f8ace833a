import { basename, dirname, join, relative, sep } from "node:path";
import { cached } from "../../../model/collections";
import type { Project } from "../../../model/project";
import type { Evaluator, ProgramStart, Resolver, Workspace } from "../../language";
import type { FileSummary, Import, Member } from "../../summary";
import type { Module, Value } from "../../values";
import { importSpecOf, likelyNames, OWN_PACKAGE } from "./imports";
import { outsideMember } from "./members";
import { folderOf, Modules } from "./modules";
import { Package, Packages } from "./packages";
import { generatedSdkName } from "./symbols";

const MAIN_FUNCTION = /^\s*func\s+main\s*\(/m;

/** Finds packages as the Go tool does, but only those whose source is the repository's own. */
export class GoResolver implements Resolver {
  private readonly modules: Modules;
  private readonly packages: Packages;
  /** The root of the generated SDK that a folder is in. */
  private readonly sdkRootOf = cached((folder: string) => {
    const has = (each: string, name: string): boolean => this.workspace.isFile(join(each, name));
    const root = this.workspace
      .ancestors(folder)
      .find((each) => has(each, "pulumi-plugin.json") || has(each, "go.mod"));
    return root && has(root, "pulumi-plugin.json") && !has(root, "PulumiPlugin.yaml") ? root : undefined;
  });

  constructor(private readonly workspace: Workspace) {
    this.modules = new Modules(workspace);
    this.packages = new Packages(workspace);
  }

  /** Pulumi builds the package in the program's folder. `buildTarget` only says where the result goes. */
  entryFiles({ dir, main = dir, runtimeOptions: { binary } }: Project): readonly string[] | { reason: string } {
    const start = this.workspace.isFile(main) ? dirname(main) : main;
    const usual = typeof binary === "string" ? [join(start, "cmd", basename(binary, ".exe")), join(start, "cmd")] : [];
    for (const folder of [start, ...usual].map((each) => this.workspace.realPath(each))) {
      const { name = "main", files } = this.packages.in(folder);
      if (name !== "main" || files.length === 0) continue;
      const entries = files.filter((path) => MAIN_FUNCTION.test(this.workspace.read(path) ?? ""));
      return entries.length > 0 ? entries : files;
    }
    const reason = `has no Go main package in ${main === dir ? "its folder" : "its `main`"}`;
    return { reason: typeof binary === "string" ? `runs a prebuilt binary and ${reason}` : reason };
  }

  resolve({ specifier, file }: Import, program: ProgramStart): Module {
    if (specifier === OWN_PACKAGE) return this.surroundingsOf(file, program);
    const found = this.find(importSpecOf(specifier).path, file, program);
    return found instanceof Package ? found.module : found;
  }

  reaches(file: FileSummary, program: ProgramStart): readonly string[] {
    const imported = file.imports.map(({ specifier }) => this.find(importSpecOf(specifier).path, file, program));
    const own = file.scope.bindings.has("main") ? [this.packages.of(file.path)] : [];
    return [...own, ...imported].flatMap(({ files }) => files);
  }

  dependsOnProgram({ specifier, file }: Import): boolean {
    return !folderOf(importSpecOf(specifier).path, this.modules.seenFrom(dirname(file.path)));
  }

  outsideMember(receiver: Value, member: Member, evaluator: Evaluator): readonly Value[] | undefined {
    return outsideMember(receiver, member, evaluator, this.packages);
  }

  private surroundingsOf(file: FileSummary, program: ProgramStart): Module {
    const own = this.packages.of(file.path);
    const imported = new Map<string, Module>();
    const guessed = new Map<string, Module>();
    for (const { specifier } of file.imports) {
      const { path, alias } = importSpecOf(specifier);
      const found = this.find(path, file, program);
      const [name, module] = found instanceof Package ? [found.name, found.module] : [undefined, found];
      const [likeliest = "", ...others] = alias ? [alias] : name ? [name] : likelyNames(path);
      // Kubernetes has packages that are called `v1`, so the path element before a version is only a guess at the name.
      (alias || name || path.endsWith(`/${likeliest}`) ? imported : guessed).set(likeliest, module);
      for (const other of others) if (!guessed.has(other)) guessed.set(other, module);
    }
    return { files: [], find: (name) => own.find(name) ?? imported.get(name) ?? guessed.get(name) };
  }

  private find(path: string, from: FileSummary, { entries: [entry] }: ProgramStart): Package | Module {
    const seenFrom = (file: string): string | undefined => folderOf(path, this.modules.seenFrom(dirname(file)));
    // The `replace` directives of the program's module apply to its libraries too.
    const local = seenFrom(from.path) ?? (entry && seenFrom(entry));
    const folder = local && this.workspace.realPath(local);
    const sdkRoot = folder && this.sdkRootOf(folder);
    if (sdkRoot) return { files: [], external: generatedSdkName(path, relative(dirname(sdkRoot), folder).split(sep)) };
    const found = folder && this.packages.in(folder);
    return found && found.files.length > 0
      ? found
      : { files: [], external: path, isMissing: !!found && !/pulumi/i.test(path) };
  }
}
