import { languageOfFile, languageOfRuntime, type SourceLanguageId } from "../knowledge/extensions";
import { addTo } from "../model/collections";
import type { Project } from "../model/project";
import { mergeFacts, NO_SOURCE, type SourceFacts, type UncheckedSource } from "../model/source";
import { analyseLanguage } from "./analysis/analyse";
import { type Program, Programs } from "./programs";
import { tuneV8 } from "./tuning";
import { type FrontEnd, SourceWorkspace } from "./workspace";

export interface SourceRequest {
  /** All that this project's entry point reaches is covered. */
  readonly project?: Project;
  /** More files to cover, whether or not a program uses them. */
  readonly files: readonly string[];
}

/**
 * Summaries are kept for later requests, but not without end: a survey may cover hundreds of repositories. They go when
 * there are this many beyond twice what one request has covered, so that shared code is parsed again only seldom.
 */
const MOST_SPARE_FILES = 1000;
const NO_PROGRAM: Program = { entries: new Set(), reached: new Set() };

/** Turns source files into facts. One analyser serves many requests, and parses shared code only once. */
export class SourceAnalyser {
  private workspace: SourceWorkspace;
  private mostCovered = 0;
  private readonly programs = new WeakMap<FrontEnd, Programs>();
  private readonly onFile?: (file: string) => void;

  /** `fileCount` is about how many files all requests will cover. Without it, that is taken to be one program's. */
  constructor({ onFile, fileCount = 0 }: { onFile?: (file: string) => void; fileCount?: number } = {}) {
    tuneV8(fileCount);
    this.onFile = onFile;
    this.workspace = new SourceWorkspace(onFile);
  }

  async analyse({ project, files }: SourceRequest): Promise<SourceFacts> {
    const { workspace } = this;
    workspace.forgetPrograms();
    const named = new Map<SourceLanguageId, string[]>();
    for (const path of files) {
      const id = languageOfFile(path);
      if (id) addTo(named, id, path);
    }
    await workspace.parseAhead(files);

    const parts: SourceFacts[] = [];
    const programLanguage = project && languageOfRuntime(project.runtime);
    let program = NO_PROGRAM;
    if (project && project.runtime !== "yaml") {
      const found = await this.programOf(project, programLanguage);
      if ("reason" in found) parts.push({ ...NO_SOURCE, unchecked: [found] });
      else program = found;
    }
    if (programLanguage && !named.has(programLanguage)) named.set(programLanguage, []);

    for (const [id, paths] of named) {
      const frontEnd = await workspace.loadFrontEnd(id);
      const { entries, reached, library } = id === programLanguage ? program : NO_PROGRAM;
      const coverage = { named: new Set(paths), entries, reached };
      parts.push(library ? library.analyse(coverage) : analyseLanguage(frontEnd, workspace, coverage));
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
