import { languageOfFile, languageOfRuntime, type SourceLanguageId } from "../knowledge/extensions";
import { addTo } from "../model/collections";
import type { Project } from "../model/project";
import { mergeFacts, NO_SOURCE, type SourceFacts, type UncheckedSource } from "../model/source";
import { analyseLanguage } from "./analysis/analyse";
import { type Program, Programs } from "./programs";
import { type FrontEnd, SourceWorkspace } from "./workspace";

export interface SourceRequest {
  /** The analysis covers every file that this project's entry point reaches. */
  readonly project?: Project;
  /** More files to cover, whether or not a program uses them. */
  readonly files: readonly string[];
}

/**
 * File summaries are cached across requests. One check may cover thousands of projects, so the cache is cleared once it
 * holds this many files more than twice the largest request. Shared code is then seldom parsed again.
 */
const MOST_SPARE_FILES = 1000;
function noProgram(): Program {
  return { start: { entries: [] }, reached: new Set() };
}

/** Turns source files into facts. One analyser serves many requests, and parses shared code only once. */
export class SourceAnalyser {
  private workspace: SourceWorkspace;
  private mostCovered = 0;
  private readonly programs = new WeakMap<FrontEnd, Programs>();

  /** `onFile` is called for each file that is read. */
  constructor(private readonly onFile?: (file: string) => void) {
    this.workspace = new SourceWorkspace(onFile);
  }

  async analyse({ project, files }: SourceRequest): Promise<SourceFacts> {
    const { workspace } = this;
    const named = new Map<SourceLanguageId, string[]>();
    for (const path of files) {
      const id = languageOfFile(path);
      if (id) addTo(named, id, path);
    }
    await workspace.parseAhead(files);

    const parts: SourceFacts[] = [];
    const programLanguage = project && languageOfRuntime(project.runtime);
    let program = noProgram();
    if (project && project.runtime !== "yaml") {
      const found = await this.programOf(project, programLanguage);
      if ("reason" in found) parts.push({ ...NO_SOURCE, unchecked: [found] });
      else program = found;
    }
    if (programLanguage && !named.has(programLanguage)) named.set(programLanguage, []);

    for (const [id, paths] of named) {
      const { start, reached, library } = id === programLanguage ? program : noProgram();
      const frontEnd = { ...(await workspace.loadFrontEnd(id)), program: start };
      const coverage = { named: new Set(paths), entries: new Set(start.entries), reached };
      parts.push(library ? library.analyse(frontEnd, coverage) : analyseLanguage(frontEnd, workspace, coverage));
    }
    const facts = mergeFacts(parts);
    this.mostCovered = Math.max(this.mostCovered, facts.files.length);
    if (workspace.fileCount > 2 * this.mostCovered + MOST_SPARE_FILES) {
      this.workspace = new SourceWorkspace(this.onFile);
      this.mostCovered = 0;
    }
    return facts;
  }

  private async programOf(project: Project, id: SourceLanguageId | undefined): Promise<Program | UncheckedSource> {
    const location = { file: project.file, line: 1, column: 1 };
    if (!id) {
      return { location, cause: "unsupported", reason: "names a runtime whose language is not analysed" };
    }
    const frontEnd = await this.workspace.loadFrontEnd(id);
    const programs = this.programs.get(frontEnd) ?? new Programs(frontEnd, this.workspace);
    this.programs.set(frontEnd, programs);
    const found = await programs.of(project);
    return "reason" in found
      ? { location, cause: "missing", reason: `describes a program that ${found.reason}` }
      : found;
  }
}
