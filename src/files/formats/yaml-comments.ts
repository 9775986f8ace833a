import type { WaiverComment } from "../../model/source";
import type { TextFile } from "./document";

export interface Span {
  readonly start: number;
  readonly end: number;
}

const MARKER = "safe-providers-ignore";

/** The waivers in a YAML file's comments. `scalars`, in the file's order, tell a comment from a `#` in a value. */
export function waiverCommentsIn(source: TextFile, scalars: readonly Span[]): WaiverComment[] {
  if (!source.text.includes(MARKER)) return [];
  const comments: WaiverComment[] = [];
  let waiting: Omit<WaiverComment, "targetLine">[] = [];
  const settle = (targetLine: number): void => {
    for (const comment of waiting) comments.push({ ...comment, targetLine });
    waiting = [];
  };

  const masked = maskScalars(source.text, scalars).split("\n");
  let number = 0;
  for (const [line, offset] of source.lines()) {
    const plain = masked[number++] ?? "";
    const hash = plain.search(/(?<=^|\s)#/);
    const column = hash < 0 ? -1 : line.indexOf(MARKER, hash);
    if (column >= 0) {
      const text = line.slice(column).trimEnd();
      waiting.push({ location: source.at(offset + column, text.length), text });
    }
    const code = (hash < 0 ? plain : plain.slice(0, hash)).trim();
    if (code !== "" && code !== "---") settle(number);
  }
  settle(number + 1);
  return comments;
}

/** The text with each `#` that belongs to a scalar written over. */
function maskScalars(text: string, scalars: readonly Span[]): string {
  const parts: string[] = [];
  let done = 0;
  for (const { start, end } of scalars) {
    const from = Math.max(skipComments(text, start), done);
    if (from >= end) continue;
    parts.push(text.slice(done, from), text.slice(from, end).replaceAll("#", "_"));
    done = end;
  }
  return parts.join("") + text.slice(done);
}

/** The parser starts a value where its key ends, which may be before a comment. */
function skipComments(text: string, start: number): number {
  const gap = /\s+|#.*/y;
  let offset = (gap.lastIndex = start);
  while (gap.test(text)) offset = gap.lastIndex;
  return offset;
}
