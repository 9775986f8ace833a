import { basename, dirname, join, resolve, sep } from "node:path";
import { cached, cachedWeakly, closure } from "../../../model/collections";
import type { Project } from "../../../model/project";
import type { Evaluator, ProgramStart, Resolver, Workspace } from "../../language";
import type { FileSummary, Import, Member } from "../../summary";
import type { Module, Value } from "../../values";
import { captures, Compilation, FileIndex, filesUnder, type Outline, Owners } from "../class-based/compilation";
import { builtInMember } from "../class-based/members";
import { namespaceModule } from "../class-based/namespaces";
import { Modules } from "./modules";

const PACKAGE = /^[ \t]*package\s+([\p{L}\p{N}_$.]+)\s*;/mu;
const TYPE = /\b(?:class|record|interface|enum)\s+(?=([\p{L}\p{N}_$]+))/gu;
const MAIN = /\bvoid\s+main\s*\(/;
const MAIN_CLASS = /\bmainClass(?:Name)?\b[^\n]{0,120}/g;
/** Code that makes instances of classes that it does not name. */
const REFLECTION = /\bSpringApplication\b|\bServiceLoader\b|\bClass\.forName\(|\bQuarkus\b|\bMicronaut\b/;

/** Finds classes as the compiler does, in a module's sources and in those of the modules that it depends on. */
export class JavaResolver implements Resolver {
  private readonly modules: Modules;
  private readonly owners = cachedWeakly(({ project }: ProgramStart) => {
    const owners = new Owners((module) => (this.modules.isModule(module) ? this.modules.filesOf(module) : []));
    if (project) owners.add(this.modules.within(this.folderOf(project)));
    return owners;
  });
  private readonly withDependencies = cached((module: string) => closure(module, this.modules.dependenciesOf));

  private readonly packageOf = cached((file: string) => PACKAGE.exec(this.textOf(file))?.[1] ?? "");

  private readonly outline = cached((file: string): Outline => ({
    namespaces: new Set([this.packageOf(file)]),
    names: new Set(captures(this.textOf(file), TYPE)),
  }));

  private readonly index = cached((module: string) => new FileIndex(this.modules.filesOf(module), this.outline));

  private readonly compilation = cached(
    (start: string) => new Compilation(this.withDependencies(start).map(this.index)),
  );

  private readonly nearestModule = cached((folder: string) =>
    this.workspace.ancestors(folder).find((each) => this.modules.isModule(each)),
  );

  constructor(private readonly workspace: Workspace) {
    this.modules = new Modules(workspace);
  }

  entryFiles(project: Project): readonly string[] | { reason: string } {
    const {
      dir,
      main = dir,
      runtimeOptions: { binary },
    } = project;
    const { workspace, modules } = this;
    const start = workspace.realPath(main);
    // JBang runs a single source file.
    const script = typeof binary === "string" && binary.endsWith(".java") ? resolve(start, binary) : start;
    if (script.endsWith(".java") && workspace.isFile(script)) return [script];

    const folder = this.folderOf(project);
    const within = modules.within(folder);
    const files = within.flatMap((module) => this.modules.filesOf(module));
    const mains = files.filter((file) => MAIN.test(this.textOf(file)));
    const other = mains.length === 0 && this.otherLanguageIn(folder);
    if (other) return { reason: `is written in ${other}, which is not analysed` };
    if (files.length === 0) return { reason: "has no Java files outside its tests" };

    const configured = within.flatMap((module) => modules.buildText(module).match(MAIN_CLASS) ?? []);
    const words = new Set(configured.flatMap((line) => line.match(/[\w.]+/g) ?? []));
    const named = mains.filter((file) => words.has(this.classNameOf(file)));
    const starts = named.length > 0 ? named : mains;
    const reflects = (file: string): boolean => REFLECTION.test(this.textOf(file));
    if (starts.length === 0 || files.some(reflects)) return files;
    // An unreadable file may be in use, so it counts as an entry file and gets reported.
    return [...starts, ...files.filter((file) => workspace.read(file) === undefined)];
  }

  /** The program decides which module a file outside any module's folder belongs to. */
  dependsOnProgram(): boolean {
    return true;
  }

  resolve(from: Import, program: ProgramStart): Module {
    return namespaceModule(from, this.compilationOf(from.file.path, program), this.workspace);
  }

  reaches(file: FileSummary, program: ProgramStart): readonly string[] {
    return this.compilationOf(file.path, program).usedBy(file);
  }

  outsideMember(receiver: Value, member: Member, evaluator: Evaluator): readonly Value[] | undefined {
    return builtInMember(receiver, member, evaluator);
  }

  private folderOf({ dir, main = dir }: Project): string {
    const start = this.workspace.realPath(main);
    return this.workspace.isFile(start) ? dirname(start) : start;
  }

  private compilationOf(file: string, program: ProgramStart): Compilation {
    const owners = this.owners(program);
    const module = owners.of(file) ?? this.nearestModule(dirname(file)) ?? this.sourceRootOf(file);
    owners.add(this.withDependencies(module));
    return this.compilation(module);
  }

  /** The folder that a loose file's package starts from. */
  private sourceRootOf(file: string): string {
    const folder = dirname(file);
    const packagePath = join(sep, ...this.packageOf(file).split("."));
    return packagePath !== sep && folder.endsWith(packagePath) ? folder.slice(0, -packagePath.length) : folder;
  }

  private classNameOf(file: string): string {
    return [this.packageOf(file), basename(file, ".java")].filter(Boolean).join(".");
  }

  private otherLanguageIn(folder: string): string | undefined {
    const languages = { Kotlin: ".kt", Scala: ".scala", Groovy: ".groovy" };
    const has = (extension: string): boolean => filesUnder(this.workspace, folder, extension, () => false).length > 0;
    return Object.entries(languages).find(([, extension]) => has(extension))?.[0];
  }

  private textOf(file: string): string {
    return this.workspace.read(file) ?? "";
  }
}
