import { languageOfFile, languageOfRuntime, type SourceLanguageId } from "../knowledge/extensions";
import { addTo } from "../model/collections";
import type { Project } from "../model/project";
import { mergeFacts, NO_SOURCE, type SourceFacts, type UncheckedSource } from "../model/source";
import { analyseLanguage, type Coverage } from "./analysis/analyse";
import { tuneV8 } from "./tuning";
import { SourceWorkspace } from "./workspace";

export interface SourceRequest {
  /** All that this project's entry point reaches is covered. */
  readonly project?: Project;
  /** More files to cover, whether or not a program uses them. */
  readonly files: readonly string[];
}

type Program = Pick<Coverage, "entries" | "reached">;

/** Summaries are kept for later requests, but not without end: a survey may cover hundreds of repositories. */
const MOST_FILES_KEPT = 1000;
const NO_PROGRAM: Program = { entries: new Set(), reached: new Set() };

/** Turns source files into facts. One analyser serves many requests, and parses shared code only once. */
export class SourceAnalyser {
  private workspace: SourceWorkspace;
  private readonly onFile?: (file: string) => void;

  /** `fileCount` is about how many files all requests will cover. Without it, that is taken to be one program's. */
  constructor({ onFile, fileCount = 0 }: { onFile?: (file: string) => void; fileCount?: number } = {}) {
    tuneV8(fileCount);
    this.onFile = onFile;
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
    let program = NO_PROGRAM;
    if (project && project.runtime !== "yaml") {
      const found = await this.programOf(project, programLanguage);
      if ("reason" in found) parts.push({ ...NO_SOURCE, unchecked: [found] });
      else program = found;
    }
    if (programLanguage && !named.has(programLanguage)) named.set(programLanguage, []);

    for (const [id, paths] of named) {
      const frontEnd = await workspace.loadFrontEnd(id);
      const coverage = { named: new Set(paths), ...(id === programLanguage ? program : NO_PROGRAM) };
      parts.push(analyseLanguage(frontEnd, workspace, coverage));
    }
    if (workspace.fileCount > MOST_FILES_KEPT) this.workspace = new SourceWorkspace(this.onFile);
    return mergeFacts(parts);
  }

  private async programOf(project: Project, id: SourceLanguageId | undefined): Promise<Program | UncheckedSource> {
    const location = { file: project.file, line: 1, column: 1 };
    if (!id) {
      return { location, cause: "unsupported", reason: "names a runtime whose language is not analysed" };
    }
    const { workspace } = this;
    const { resolver } = await workspace.loadFrontEnd(id);
    const entries = resolver.entryFiles(project);
    if ("reason" in entries)
      return { location, cause: "missing", reason: `describes a program that ${entries.reason}` };

    const reached = new Set(entries);
    for (const path of reached) {
      if (workspace.file(path).isGenerated) continue;
      await workspace.prepare(path);
      const summary = workspace.summary(path);
      if (!summary) continue;
      for (const each of summary.imports) for (const file of resolver.resolve(each).files) reached.add(file);
      for (const file of resolver.reaches?.(summary) ?? []) reached.add(file);
    }
    return { entries: new Set(entries), reached };
  }
}
