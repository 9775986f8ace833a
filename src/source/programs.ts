import { isWithin } from "../files/folders";
import { cached } from "../model/collections";
import type { Project } from "../model/project";
import type { ProgramStart, Resolver } from "./language";
import { Library } from "./library";
import type { FileSummary } from "./summary";
import type { FrontEnd, SourceWorkspace } from "./workspace";

/** When one file loads this many files outside the project, they are treated as a `Library`. */
const MANY_FILES = 20;
/** A small cache is enough, since projects that load the same library are usually checked one after another. */
const MOST_LIBRARIES_KEPT = 8;

export interface Program {
  readonly start: ProgramStart;
  /** The entry files and all that they import, except the library. */
  readonly reached: ReadonlySet<string>;
  readonly library?: Library;
}

/** Finds the files that each program of one language loads. A library that many programs load is walked once. */
export class Programs {
  /** Keyed by each library's entry files, in least-recently-used order. */
  private readonly libraries = new Map<string, Library>();
  private readonly resolver: Resolver;

  private readonly isBarrel = cached(({ imports }: FileSummary): boolean => {
    const fixed = imports.length < MANY_FILES ? [] : imports.filter((each) => !this.resolver.dependsOnProgram?.(each));
    return new Set(fixed.flatMap((each) => this.resolver.resolve(each, { entries: [] }).files)).size >= MANY_FILES;
  });

  constructor(
    private readonly frontEnd: FrontEnd,
    private readonly workspace: SourceWorkspace,
  ) {
    this.resolver = frontEnd.resolver;
  }

  /** The reason completes "The program …". */
  async of(project: Project): Promise<Program | { readonly reason: string }> {
    const entries = this.resolver.entryFiles(project);
    if ("reason" in entries) return entries;
    const start = { project, entries };
    // In such a language a program reaches only the files that it names, so a `Library` would save no work.
    if (this.frontEnd.language.reachesByName) {
      return { start, reached: await this.walk(entries, (file) => this.loadedBy(file, start)) };
    }
    const dir = this.workspace.realPath(project.dir);
    const isOutside = (path: string): boolean => !isWithin(path, dir) && !entries.includes(path);

    const starts = new Set<string>();
    const reached = await this.walk(entries, (file) => {
      if (isOutside(file.path) && this.isBarrel(file)) {
        starts.add(file.path);
        return [];
      }
      const loaded = this.loadedBy(file, start);
      const outside = new Set(loaded.filter(isOutside));
      if (outside.size < MANY_FILES) return loaded;
      for (const path of outside) starts.add(path);
      return loaded.filter((path) => !outside.has(path));
    });
    for (const path of starts) reached.delete(path);
    return {
      start,
      reached,
      library: starts.size > 0 ? await this.libraryOf([...starts], start) : undefined,
    };
  }

  private async libraryOf(starts: readonly string[], program: ProgramStart): Promise<Library> {
    const { libraries } = this;
    const key = starts.join("\0");
    let library = libraries.get(key);
    if (!library?.isResolvedAlike(program)) {
      const files = await this.walk(starts, (file) => this.loadedBy(file, program));
      library = new Library(files, { ...this.frontEnd, program }, this.workspace);
    }
    libraries.delete(key);
    libraries.set(key, library);
    for (const oldest of [...libraries.keys()].slice(0, -MOST_LIBRARIES_KEPT)) libraries.delete(oldest);
    return library;
  }

  private async walk(starts: readonly string[], next: (file: FileSummary) => readonly string[]): Promise<Set<string>> {
    const { workspace } = this;
    const reached = new Set(starts);
    for (const path of reached) {
      if (workspace.file(path).isGenerated) continue;
      await workspace.prepare(path);
      const summary = workspace.summary(path);
      for (const other of summary ? next(summary) : []) reached.add(other);
    }
    return reached;
  }

  private loadedBy(file: FileSummary, program: ProgramStart): string[] {
    const { resolver } = this;
    return file.imports
      .flatMap((each) => resolver.resolve(each, program).files)
      .concat(resolver.reaches?.(file, program) ?? []);
  }
}
