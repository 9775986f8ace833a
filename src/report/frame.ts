import { InputError } from "../files/input-error";
import { LIMITS } from "../files/limits";
import { readText } from "../files/text";
import { isSourceFile } from "../knowledge/extensions";
import type { Location } from "../model/location";
import { printable } from "../model/text";
import { HIDDEN, hideLiterals } from "../source/literals";

/** One line of code, and the underline that goes below it. */
export interface Frame {
  readonly code: string;
  readonly underline: string;
}

/** Characters kept before the cause, of the cause, and in all, on a line that is too long to show whole. */
const WINDOW = { before: 50, cause: 60, line: 110 };
const HIDDEN_RUN = new RegExp(`${HIDDEN}+`, "g");
/** The callee just before a first argument. Go passes a context first. */
const CALLEE = /([\w$.]+)\s*(?:<[^()]*>)?\(\s*(?:\w*(?:ctx|Ctx|context)\s*,\s*)?$/;

/** Cuts frames out of source files. Project, stack and lock files get none: any of their values may be a secret. */
export class Frames {
  private readonly lines = new Map<string, readonly string[]>();

  constructor(private readonly resourceClasses: ReadonlySet<string>) {}

  async at({ file, line, column, length }: Location): Promise<Frame | undefined> {
    // A location without a length stands for the whole file.
    if (!length || !isSourceFile(file)) return undefined;
    if (!this.lines.has(file)) this.lines.set(file, await this.read(file));
    const text = this.lines.get(file)?.[line - 1];
    if (text === undefined || column > text.length) return undefined;
    const { before, cause, after } = cut(text, column - 1, length);
    const underline = " ".repeat(await widthOf(before)) + "^".repeat(Math.max(1, await widthOf(cause)));
    return { code: `${before}${cause}${after}`.trimEnd(), underline };
  }

  private async read(file: string): Promise<string[]> {
    try {
      const text = readText(file, LIMITS.sourceBytes);
      const isResourceName = (offset: number): boolean =>
        this.resourceClasses.has(CALLEE.exec(text.slice(Math.max(0, offset - 200), offset))?.[1] ?? "");
      return (await hideLiterals(text, file, isResourceName))?.split("\n") ?? [];
    } catch (error) {
      // The file has changed since it was checked. The finding stands without its frame.
      if (error instanceof InputError) return [];
      throw error;
    }
  }
}

function cut(text: string, start: number, length: number): { before: string; cause: string; after: string } {
  const tidy = (part: string): string[] => [...printable(part.replaceAll("\t", " ").replace(HIDDEN_RUN, "…"))];
  const before = tidy(text.slice(0, start).trimStart());
  const cause = tidy(text.slice(start, start + length));
  const after = tidy(text.slice(start + length));
  if (before.length + cause.length + after.length <= WINDOW.line) {
    return { before: before.join(""), cause: cause.join(""), after: after.join("") };
  }
  const head = (part: string[], size: number): string => part.slice(0, size).join("") + (part.length > size ? "…" : "");
  const room = WINDOW.line - Math.min(before.length, WINDOW.before) - cause.length;
  return {
    before: (before.length > WINDOW.before ? "…" : "") + before.slice(-WINDOW.before).join(""),
    cause: head(cause, WINDOW.cause),
    after: cause.length > WINDOW.cause ? "" : head(after, room),
  };
}

/** Columns on a terminal. The tables are loaded only for a line that needs them. */
async function widthOf(text: string): Promise<number> {
  return /^[ -~…]*$/.test(text) ? text.length : (await import("string-width")).default(text);
}
