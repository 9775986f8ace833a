import { Folders } from "../files/folders";
import { languageOfFile, type SourceLanguageId } from "../knowledge/extensions";
import type { Language, ProgramStart, Resolver, Workspace } from "./language";
import { loadLanguage } from "./languages";
import type { Grammar } from "./parsing/parser";
import type { ParseJob } from "./parsing/threads";
import { SourceFile } from "./source-file";
import type { FileSummary } from "./summary";

/** With fewer characters than this, parsing finishes before a thread would have started. */
const WORTH_THREADS = 1_500_000;

export interface FrontEnd {
  readonly language: Language;
  readonly resolver: Resolver;
}

/** A front end, and the program for which it resolves imports. */
export interface ProgramFrontEnd extends FrontEnd {
  readonly program: ProgramStart;
}

/** The source files of a run, and the front ends that read them. */
export class SourceWorkspace extends Folders implements Workspace {
  private readonly frontEnds = new Map<SourceLanguageId, FrontEnd>();
  private readonly grammars = new Map<string, Grammar>();
  private readonly files = new Map<string, SourceFile>();

  constructor(private readonly onFile?: (file: string) => void) {
    super();
  }

  get fileCount(): number {
    return this.files.size;
  }

  async loadFrontEnd(id: SourceLanguageId): Promise<FrontEnd> {
    if (!this.frontEnds.has(id)) {
      const language = await loadLanguage(id);
      this.frontEnds.set(id, { language, resolver: language.createResolver(this) });
    }
    return this.frontEnd(id);
  }

  /** Loads what a file needs to be parsed. Only this step is asynchronous, so that the analysis need not be. */
  async prepare(path: string): Promise<void> {
    const id = languageOfFile(path);
    if (!id) return;
    const { language } = await this.loadFrontEnd(id);
    const name = language.grammar(path);
    if (this.grammars.has(name)) return;
    const { loadGrammar } = await import("./parsing/parser");
    const grammar = await loadGrammar(name, language.leaves);
    this.grammars.set(name, grammar);
    // The fallback for a file that is first met while following a call: it may be parsed with its language's other
    // dialect (TSX or TypeScript).
    if (!this.grammars.has(`any ${id}`)) this.grammars.set(`any ${id}`, grammar);
  }

  /** Gets files ready for `summary`, and parses them now on two cores if there is enough to gain. */
  async parseAhead(paths: readonly string[]): Promise<void> {
    const wanted = paths.map((path) => this.file(path)).filter((file) => file.mayHoldFindings && !file.isGenerated);
    for (const { path } of wanted) await this.prepare(path);
    const files = wanted.filter((file) => file.awaitsParsing);
    const characters = files.reduce((sum, { text }) => sum + text.length, 0);
    if (characters < WORTH_THREADS) return;
    const { parseOnThreads } = await import("./parsing/threads");
    await parseOnThreads(files.flatMap((file) => this.jobFor(file) ?? []));
  }

  private frontEnd(id: SourceLanguageId): FrontEnd {
    const frontEnd = this.frontEnds.get(id);
    if (!frontEnd) throw new Error(`the ${id} front end is not loaded`);
    return frontEnd;
  }

  file(path: string): SourceFile {
    let file = this.files.get(path);
    if (!file) {
      this.onFile?.(path);
      this.files.set(path, (file = new SourceFile(path)));
    }
    return file;
  }

  summary(path: string): FileSummary | undefined {
    const known = this.files.get(path)?.summarised;
    if (known) return known;
    const reader = this.readerOf(path);
    return reader && this.file(path).summary(reader.language, reader.grammar);
  }

  /** Returns `undefined` for a generated SDK's file, whose own code is not checked. */
  ownSummary(path: string): FileSummary | undefined {
    return this.file(path).isGenerated ? undefined : this.summary(path);
  }

  /** Reuses text that is already loaded, since some resolvers scan every source file. */
  protected override readFile(path: string): string | undefined {
    const known = this.files.get(path);
    return known && !known.failure ? known.text : super.readFile(path);
  }

  private jobFor(file: SourceFile): ParseJob | undefined {
    const reader = this.readerOf(file.path);
    if (!reader) return undefined;
    const { language, grammar } = reader;
    return {
      request: () => ({
        grammar: language.grammar(file.path),
        leaves: language.leaves,
        text: file.textToParse(language),
      }),
      finish: (parsed) => void file.summary(language, grammar, parsed),
    };
  }

  private readerOf(path: string): { language: Language; grammar: Grammar } | undefined {
    const id = languageOfFile(path);
    const language = id && this.frontEnds.get(id)?.language;
    const grammar = language && (this.grammars.get(language.grammar(path)) ?? this.grammars.get(`any ${id}`));
    return grammar && { language, grammar };
  }
}
