import { LineIndex, type Location } from "../../model/location";
import type { WaiverComment } from "../../model/source";
import { isRecord } from "../../model/values";
import { InputError } from "../input-error";
import { LIMITS } from "../limits";
import { readText } from "../text";

/** A file's text, with methods that turn offsets into locations. */
export class TextFile {
  private index?: LineIndex;
  private readonly offsets = new Map<string, number>();

  constructor(
    readonly file: string,
    readonly text: string,
  ) {}

  static read(file: string, maxBytes: number): TextFile {
    const text = readText(file, maxBytes);
    if (hasTooMany(text, "\n,[{")) throw new InputError(file, TOO_MANY_ITEMS);
    return new TextFile(file, text);
  }

  at(offset: number, length?: number): Location {
    this.index ??= new LineIndex(this.text);
    return { file: this.file, ...this.index.position(Math.max(offset, 0)), ...(length ? { length } : {}) };
  }

  /** The location of the first `needle` at or after `from`, or of `from` if there is none. */
  find(needle: string, from = 0): Location {
    const offset = this.text.indexOf(needle, from);
    return offset < 0 ? this.at(from) : this.at(offset, needle.length);
  }

  /** Cached, since every project of a workspace searches the same large lock file for the same text. */
  offsetOf(needle: string): number {
    const offset = this.offsets.get(needle) ?? this.text.indexOf(needle);
    this.offsets.set(needle, offset);
    return offset;
  }

  /** Where a TOML key first starts a line after a heading, since the parser gives no positions. */
  offsetOfKey(key: string, heading = ""): number {
    const pattern = new RegExp(`^[ \\t]*["']?${key.replace(/\W/g, "\\$&")}["']?[ \\t]*=`, "gm");
    const start = (pattern.lastIndex = Math.max(this.text.indexOf(heading), 0));
    return pattern.exec(this.text)?.index ?? start;
  }

  error(reason: string, offset: number): InputError {
    return new InputError(this.file, reason, this.at(offset).line);
  }

  /** A syntax error. It names a pasted code fence or no-break space, since those are easy to overlook. */
  syntaxError(format: string, cause: string, line: number): InputError {
    const text = this.text.split("\n", line).at(-1) ?? "";
    const pasted = text.startsWith("```") ? "a Markdown code fence" : text.includes("\u00a0") && "a no-break space";
    return new InputError(
      this.file,
      `is not valid ${format}: ${cause}${pasted ? ` (the line has ${pasted})` : ""}`,
      line,
    );
  }

  /** Each line with its offset. */
  *lines(): Generator<[line: string, offset: number]> {
    for (let start = 0; start < this.text.length;) {
      const newline = this.text.indexOf("\n", start);
      const end = newline < 0 ? this.text.length : newline;
      yield [this.text.slice(start, end), start];
      start = end + 1;
    }
  }
}

/** A parsed YAML or JSON file. */
export interface Document {
  readonly file: string;
  /** `undefined` for an empty file. */
  readonly value: unknown;
  /** The location of the deepest key of `path` that the file has, or else the file's start. */
  locate(...path: string[]): Location;
  waiverComments(): WaiverComment[];
}

/** Where the keys of a mapping, or the items of a JSON list, stand in the text. */
export type Keys = Map<string, { readonly offset: number; readonly length?: number; keys?: Keys }>;

export function locateKey(source: TextFile, top: Keys | undefined, path: readonly string[]): Location {
  let [location, keys] = [source.at(0), top];
  for (const name of path) {
    const key = keys?.get(name);
    if (key) location = source.at(key.offset, key.length);
    keys = key?.keys;
  }
  return location;
}

export type Mapping = Readonly<Record<string, unknown>>;

/** The value at a path of keys, whatever shape the data turns out to have. */
export function valueAt(value: unknown, ...path: string[]): unknown {
  return path.reduce((from, key) => (isRecord(from) && Object.hasOwn(from, key) ? from[key] : undefined), value);
}

export function textAt(value: unknown, ...path: string[]): string | undefined {
  const found = valueAt(value, ...path);
  return typeof found === "string" ? found : undefined;
}

export function mappingAt(value: unknown, ...path: string[]): Mapping {
  const found = valueAt(value, ...path);
  return isRecord(found) ? found : {};
}

export function listAt(value: unknown, ...path: string[]): readonly unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

export const TOO_DEEP = `is nested deeper than the limit of ${LIMITS.dataNesting} levels`;

export function isTooDeep(value: unknown, level = 1): boolean {
  if (typeof value !== "object" || value === null) return false;
  return level > LIMITS.dataNesting || Object.values(value).some((child) => isTooDeep(child, level + 1));
}

export const TOO_MANY_ITEMS = `has more than the limit of ${LIMITS.dataItems} lines and items`;

/** Whether a text has more of these characters than the limit on items. */
export function hasTooMany(text: string, characters: string): boolean {
  if (text.length <= LIMITS.dataItems) return false;
  let count = 0;
  for (const character of characters) {
    for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) {
      if (++count > LIMITS.dataItems) return true;
    }
  }
  return false;
}
