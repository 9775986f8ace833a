import { isDeepStrictEqual } from "node:util";
import { isFile } from "../files/folders";
import { mappingAt, TextFile } from "../files/formats/document";
import { parseJson } from "../files/formats/json";
import { parseYaml } from "../files/formats/yaml";
import { InputError } from "../files/input-error";
import { LIMITS } from "../files/limits";
import { encodingOf } from "../files/text";
import { tree } from "../files/tree";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { PinValue } from "../model/survey";
import { type Splice, spliceFor } from "./stack-splice";

/**
 * A stack file's bytes with more keys under `config`, and all else as it was, or why they cannot be added. It reads the
 * result back, so no layout can make it change another value. Throws an InputError.
 */
export function withConfig(file: string, values: ReadonlyMap<string, PinValue>): Told<Buffer> {
  const bytes = isFile(file) ? tree().read(file, LIMITS.configBytes) : Buffer.alloc(0);
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
  if (!encode(text, encoding).equals(bytes)) throw new InputError(file, `is not valid ${encoding.toUpperCase()}`);

  const before = parse(file, text);
  const config = mappingAt(before, "config");
  const isTaken = (key: string): boolean => key in config || key.replace(":", ":config:") in config;
  const taken = [...values.keys()].find(isTaken);
  if (taken) return new CouldNotTell(`the file already has the key ${taken}. If it is empty, remove it`);

  const splice = told(() => spliceFor(sourceOf(file, text), values));
  // It has been parsed once, so it is JSON that only our lenient reader takes.
  if (splice instanceof CouldNotTell) throw new InputError(file, "has a comment, which Pulumi refuses in JSON");
  const edited = apply(text, splice);
  const expected = { ...mappingAt(before), config: { ...config, ...Object.fromEntries(values) } };
  const after = told(() => parse(file, edited));
  // An anchor inside `config`, or a merge key above it, can carry an edit to other values.
  if (isDeepStrictEqual(after, expected)) return encode(edited, encoding);
  return new CouldNotTell("the file's layout lets no line be added without changing another value");
}

/** As our readers see it: with no byte order mark, and every line ending in `\n`. */
function sourceOf(file: string, text: string): TextFile {
  return new TextFile(file, text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n"));
}

function parse(file: string, text: string): unknown {
  return (file.endsWith(".json") ? parseJson : parseYaml)(sourceOf(file, text)).value;
}

/** Makes in the text itself a splice that was worked out on its `sourceOf`. */
function apply(text: string, { at, remove = 0, insert }: Splice): string {
  let start = text.startsWith("\uFEFF") ? 1 : 0;
  for (let passed = 0; passed < at; passed++) start += text.startsWith("\r\n", start) ? 2 : 1;
  const lineEnding = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return text.slice(0, start) + insert.replaceAll("\n", lineEnding) + text.slice(start + remove);
}

function encode(text: string, encoding: ReturnType<typeof encodingOf>): Buffer {
  return encoding === "utf-16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, encoding);
}
