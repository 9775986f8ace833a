import { dirname } from "node:path";
import { cached, cachedWeakly, closure } from "../../../model/collections";
import type { Project } from "../../../model/project";
import type { Evaluator, ProgramStart, Resolver, Workspace } from "../../language";
import type { Expression, FileSummary, Import, Member } from "../../summary";
import type { Module, Value } from "../../values";
import { Compilation, FileIndex, Owners } from "../class-based/compilation";
import { builtInMember } from "../class-based/members";
import { namespaceModule, specifier, type View } from "../class-based/namespaces";
import { extensionMethods } from "./extensions";
import { PROJECT_FILE, projectFilesIn, readBuildProject } from "./msbuild";
import { hasGlobalUsings, outlineOf, startsProgram, usesReflection } from "./outline";
import { partsOfName } from "./usings";

/** Finds types as the compiler does, in a project's files and in those of the projects that it references. */
export class DotnetResolver implements Resolver {
  private readonly owners = cachedWeakly(({ project }: ProgramStart) => {
    const owners = new Owners((path) => (PROJECT_FILE.test(path) ? this.project(path).files : []));
    const own = project ? this.startingPointsOf(project).filter(isCsharpProject) : [];
    owners.add([...own, ...own.flatMap(this.withReferences)]);
    return owners;
  });
  private readonly project = cached((path: string) => readBuildProject(path, this.workspace));
  private readonly withReferences = cached((path: string) => closure(path, (each) => this.project(each).references));
  private readonly outline = cached((file: string) => outlineOf(this.textOf(file)));

  private readonly index = cached((path: string) => new FileIndex(this.project(path).files, this.outline));

  private readonly compilation = cached((path: string) => new Compilation(this.withReferences(path).map(this.index)));

  private readonly filesWithGlobalUsings = cached((path: string) =>
    this.project(path).files.filter((file) => hasGlobalUsings(this.textOf(file))),
  );

  private readonly nearestProject = cached((folder: string): string => {
    const { workspace } = this;
    const found = workspace.ancestors(folder).flatMap((each) => projectFilesIn(each, workspace));
    return found.find(isCsharpProject) ?? folder;
  });

  constructor(private readonly workspace: Workspace) {}

  entryFiles(project: Project): readonly string[] | { reason: string } {
    const { workspace } = this;
    const candidates = this.startingPointsOf(project);
    if (candidates[0]?.endsWith(".cs")) return candidates;
    const projects = candidates.filter(isCsharpProject);
    const other = candidates.map((each) => PROJECT_FILE.exec(each)?.[1]?.toLowerCase()).find(Boolean);
    if (projects.length === 0 && other) {
      return { reason: `is written in ${other === "fs" ? "F#" : "Visual Basic"}, which is not analysed` };
    }
    if (projects.length === 0) return { reason: "has no .csproj file to start from" };

    const files = projects.flatMap((each) => this.project(each).files);
    if (files.length === 0) return { reason: "has no C# files" };
    const starts = files.filter((file) => startsProgram(this.textOf(file)));
    if (starts.length === 0 || files.some((file) => usesReflection(this.textOf(file)))) return files;
    // An unreadable file may be in use, so it counts as an entry file and gets reported.
    return [...starts, ...files.filter((file) => workspace.read(file) === undefined)];
  }

  /** The program decides which project a linked file belongs to. */
  dependsOnProgram(): boolean {
    return true;
  }

  resolve(from: Import, program: ProgramStart): Module {
    const project = this.projectOf(from.file.path, program);
    if (from.specifier === specifier("project", "")) return { files: [], find: () => this.globalUsings(project, from) };
    if (from.specifier === specifier("project", "files")) return { files: this.filesWithGlobalUsings(project) };
    const module = namespaceModule(from, this.compilation(project), this.workspace);
    // Code in `Acme.Infra` sees, with no using, what a package declares in `Acme`.
    const [, root = ""] = /^enclosing:(?!Pulumi$)(\w+)$/.exec(from.specifier) ?? [];
    return this.project(project).packageRoots.has(root) ? { ...module, external: root } : module;
  }

  reaches(file: FileSummary, program: ProgramStart): readonly string[] {
    const project = this.projectOf(file.path, program);
    return [...this.filesWithGlobalUsings(project), ...this.compilation(project).usedBy(file)];
  }

  outsideMember(receiver: Value, member: Member, evaluator: Evaluator): readonly Value[] | undefined {
    return extensionMethods(receiver, member, evaluator) ?? builtInMember(receiver, member, evaluator);
  }

  /** The wildcards that a project gives to each of its files. */
  private globalUsings(project: string, { file }: Import): Expression[] {
    const view = (kind: View, name: string): Expression => ({ kind: "import", specifier: specifier(kind, name), file });
    const items = this.project(project).usings.map(({ name, alias, isStatic }): Expression => {
      if (alias === undefined && !isStatic) return view("opened", name);
      const value = partsOfName(name).reduce<Expression>(
        (object, part) => ({ kind: "member", object, name: part, start: 0 }),
        view("any", ""),
      );
      return alias ? { kind: "record", fields: [{ key: alias, value, start: 0, end: 0 }], spreads: [] } : value;
    });
    return [view("project", "files"), ...items];
  }

  /** The file that `main` names, or else the project files in its folder. */
  private startingPointsOf({ dir, main = dir }: Project): string[] {
    const start = this.workspace.realPath(main);
    return this.workspace.isFile(start) ? [start] : projectFilesIn(start, this.workspace);
  }

  private projectOf(file: string, program: ProgramStart): string {
    const owners = this.owners(program);
    const project = owners.of(file) ?? this.nearestProject(dirname(file));
    owners.add(this.withReferences(project));
    return project;
  }

  private textOf(file: string): string {
    return this.workspace.read(file) ?? "";
  }
}

function isCsharpProject(path: string): boolean {
  return /\.csproj$/i.test(path);
}
