import { isDeepStrictEqual } from "node:util";
import { EditableFile } from "../files/editable-file";
import { mappingAt } from "../files/formats/document";
import { parseJson } from "../files/formats/json";
import { parseYaml } from "../files/formats/yaml";
import { InputError } from "../files/input-error";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { PinValue } from "../model/survey";
import { spliceFor } from "./stack-splice";

/**
 * A stack file's bytes with more keys under `config`, and all else as it was, or why they cannot be added. It reads the
 * result back, so no layout can make it change another value. Throws an InputError.
 */
export function withConfig(file: string, values: ReadonlyMap<string, PinValue>): Told<Buffer> {
  const original = EditableFile.read(file);
  const before = parse(original);
  const config = mappingAt(before, "config");
  const isTaken = (key: string): boolean => key in config || key.replace(":", ":config:") in config;
  const taken = [...values.keys()].find(isTaken);
  if (taken) return new CouldNotTell(`the file already has the key ${taken}. If it is empty, remove it`);

  const splice = told(() => spliceFor(original.source(), values));
  // The file has already parsed once, so a failure here means JSON that only our lenient reader accepts.
  if (splice instanceof CouldNotTell) throw new InputError(file, "has a comment, which Pulumi refuses in JSON");
  const edited = original.with(splice);
  const expected = { ...mappingAt(before), config: { ...config, ...Object.fromEntries(values) } };
  const after = told(() => parse(edited));
  // An anchor inside `config`, or a merge key above it, can carry an edit to other values.
  if (isDeepStrictEqual(after, expected)) return edited.bytes();
  return new CouldNotTell("no line can be added to this file without changing another value");
}

function parse(file: EditableFile): unknown {
  const source = file.source();
  return (source.file.endsWith(".json") ? parseJson : parseYaml)(source).value;
}
