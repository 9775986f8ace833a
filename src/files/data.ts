import { type Document, TextFile } from "./formats/document";
import { parseJson } from "./formats/json";
import { parseYaml } from "./formats/yaml";
import { LIMITS } from "./limits";

/** Reads JSON, comments and trailing commas included. An empty file gives `undefined`. Throws an InputError. */
export function readJsonFile(file: string, maxBytes: number): unknown {
  return parseJson(TextFile.read(file, maxBytes)).value;
}

/** Reads a project file, a stack file or a manifest, as JSON or YAML by its extension. Throws an InputError. */
export function readDocument(file: string): Document {
  const source = TextFile.read(file, LIMITS.configBytes);
  return file.endsWith(".json") ? parseJson(source) : parseYaml(source);
}
