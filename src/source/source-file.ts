import { InputError } from "../files/input-error";
import { LIMITS } from "../files/limits";
import { readText } from "../files/text";
import { LineIndex, type Location } from "../model/location";
import type { UncheckedSource, WaiverComment } from "../model/source";
import { isGeneratedSdk } from "./generated";
import type { Language } from "./language";
import type { FlatTree, Grammar } from "./parsing/parser";
import type { FileSummary } from "./summary";
import type { Span } from "./syntax";

const WAIVER_MARK = "safe-providers-ignore";
const NOT_TEXT = "has NUL bytes where code should be: it is binary, or UTF-16 with no byte order mark";

/** One source file. It is read on construction, and parsed when its summary is first needed. */
export class SourceFile {
  /** Why it has no summary. */
  failure?: UncheckedSource;
  syntaxErrors: readonly Span[] = [];
  waiverComments: readonly WaiverComment[] = [];
  readonly text: string = "";
  /** Its summary, once that has been asked for. */
  summarised?: FileSummary;
  private lines?: LineIndex;

  constructor(readonly path: string) {
    try {
      this.text = readText(path, LIMITS.sourceBytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { reason } = error;
      if (reason.startsWith("is larger")) this.fail("too-large", reason);
      else this.fail("unreadable", reason.startsWith("is ") ? reason : `cannot be read (${reason})`);
    }
  }

  /** Calls into a generated SDK are followed, but its own code is not checked. */
  get isGenerated(): boolean {
    return isGeneratedSdk(this.text);
  }

  /** A file with none of these words can matter only as a helper of another file, so it is parsed only on demand. */
  get mayHoldFindings(): boolean {
    return /pulumi|apply|provider|\0/i.test(this.text);
  }

  get awaitsParsing(): boolean {
    return !this.summarised && !this.failure;
  }

  textToParse(language: Language): string {
    return language.respell?.(this.text) ?? this.text;
  }

  /** `parsed` is the file's tree, if another thread has made it. */
  summary(language: Language, grammar: Grammar, parsed?: FlatTree): FileSummary | undefined {
    if (!this.awaitsParsing) return this.summarised;
    const { text } = this;
    const flat = parsed ?? grammar.parse(this.textToParse(language));
    if ("pastLimit" in flat)
      return text.includes("\0") ? this.fail("unreadable", NOT_TEXT) : this.fail("too-large", flat.pastLimit);
    const tree = grammar.inflate(flat, text);
    if (tree.errors.some(({ start, end }) => text.slice(start, end + 1).includes("\0"))) {
      return this.fail("unreadable", NOT_TEXT);
    }
    try {
      this.summarised = language.summarise(tree.root, this.path, text);
    } catch (error) {
      return this.fail("unsupported", `could not be analysed, which is a bug in safe-providers (${String(error)})`);
    }
    this.syntaxErrors = tree.errors;
    if (this.text.includes(WAIVER_MARK)) this.waiverComments = this.findWaivers(tree.comments);
    return this.summarised;
  }

  locate({ start, end }: Span, statement?: number): Location {
    const lines = (this.lines ??= new LineIndex(this.text));
    const { line, column } = lines.position(start);
    const statementLine = statement === undefined ? undefined : lines.position(statement).line;
    return { file: this.path, line, column, length: end - start, statementLine };
  }

  private fail(cause: UncheckedSource["cause"], reason: string): undefined {
    this.failure = { location: { file: this.path, line: 1, column: 1 }, cause, reason };
    return undefined;
  }

  private findWaivers(comments: readonly Span[]): WaiverComment[] {
    const code = blankOut(this.text, comments);
    const nextCode = /\S/g;
    return comments.flatMap(({ start, end }) => {
      const comment = this.text.slice(start, end);
      const mark = comment.indexOf(WAIVER_MARK);
      if (mark < 0) return [];
      const text = (comment.slice(mark).split("\n", 1)[0] ?? "").replace(/\*\/$/, "").trim();
      const followsCode = code.slice(code.lastIndexOf("\n", start) + 1, start).trim() !== "";
      nextCode.lastIndex = start;
      const target = followsCode ? start : (nextCode.exec(code)?.index ?? start);
      const location = this.locate({ start: start + mark, end: start + mark + text.length });
      return [{ location, text, targetLine: this.locate({ start: target, end: target }).line }];
    });
  }
}

/** The text with spaces in place of some spans, and every offset as it was. */
function blankOut(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const { start, end } of spans) {
    result += text.slice(result.length, start) + text.slice(start, end).replace(/[^\n]/g, " ");
  }
  return result + text.slice(result.length);
}
