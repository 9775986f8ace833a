import { dirname, isAbsolute, join, resolve } from "node:path";
import { readDocument } from "../files/data";
import { isFile, isFolder, upwards } from "../files/folders";
import { type Document, listAt, mappingAt, textAt, valueAt } from "../files/formats/document";
import { InputError } from "../files/input-error";
import type { Project, ProjectPlugin } from "../model/project";
import { isRecord } from "../model/values";

/** In the order that Pulumi tries them. */
export const PROJECT_FILE_NAMES: readonly string[] = ["Pulumi.json", "Pulumi.yaml", "Pulumi.yml"];

/** A project, with the parts of its file that only the readers of its other files need. */
export interface ProjectDefinition {
  readonly project: Project;
  readonly document: Document;
  /** The folder of its stack files. */
  readonly stackDir: string;
}

/** The project file in exactly this folder. */
export function findProjectFile(dir: string): string | undefined {
  return PROJECT_FILE_NAMES.map((name) => resolve(dir, name)).find(isFile);
}

/** The nearest project file at or above a file or folder. */
export function findOwningProjectFile(path: string): string | undefined {
  for (const dir of upwards(resolve(path))) {
    const file = findProjectFile(dir);
    if (file) return file;
  }
  return undefined;
}

/** Throws an InputError for a file that Pulumi could not use either. */
export function readProject(file: string): Project {
  return readProjectDefinition(file).project;
}

export function readProjectDefinition(path: string): ProjectDefinition {
  const file = resolve(path);
  const dir = dirname(file);
  const document = readDocument(file);
  const { value } = document;
  if (value !== undefined && !isRecord(value)) throw new InputError(file, "must be a mapping of keys to values", 1);
  const name = optionalText(document, "name");
  if (!name) throw new InputError(file, "has no `name`, which every project needs", document.locate("name").line);
  const main = optionalText(document, "main");
  const project: Project = {
    name,
    file,
    dir,
    runtime: runtimeOf(document),
    runtimeOptions: mappingAt(value, "runtime", "options"),
    ...(main ? { main: resolve(dir, main) } : {}),
    refreshesAlways: textAt(value, "options", "refresh") === "always",
    plugins: pluginsOf(value, dir),
  };
  return { project, document, stackDir: join(dir, stackConfigDirOf(document) ?? ".") };
}

/** The folder that the program runs in. */
export function programDirOf({ dir, main }: Project): string {
  if (main === undefined) return dir;
  return isFolder(main) ? main : dirname(main);
}

function pluginsOf(project: unknown, dir: string): ProjectPlugin[] {
  const listed = listAt(project, "plugins", "providers").flatMap((entry) => {
    const [name, path] = [textAt(entry, "name"), textAt(entry, "path")];
    return name && path ? { name, version: textAt(entry, "version"), dir: resolve(dir, path) } : [];
  });
  const local = Object.entries(mappingAt(project, "packages")).flatMap(([name, entry]) => {
    const source = textAt(entry) ?? textAt(entry, "source") ?? "";
    return source.startsWith(".") || isAbsolute(source) ? { name, dir: resolve(dir, source) } : [];
  });
  return [...listed, ...local];
}

/** Empty for a project without a program, which current CLIs allow. */
function runtimeOf(document: Document): string {
  const runtime = valueAt(document.value, "runtime") ?? "";
  const name = isRecord(runtime) ? runtime.name : runtime;
  if (typeof name !== "string") throw wrongShape(document, "runtime", "a name, or a mapping with a `name`");
  // Pulumi looks for a language host named after the runtime, and file names ignore case on macOS and Windows.
  return name.toLowerCase();
}

function stackConfigDirOf(document: Document): string | undefined {
  const config = valueAt(document.value, "config") ?? {};
  if (typeof config !== "string" && !isRecord(config)) throw wrongShape(document, "config", "a mapping");
  // `config` named this folder before it held project-level values.
  return optionalText(document, "stackConfigDir") ?? textAt(config);
}

function optionalText(document: Document, key: string): string | undefined {
  const value = valueAt(document.value, key) ?? undefined;
  if (value === undefined || (typeof value === "string" && !value.includes("\0"))) return value;
  throw wrongShape(document, key, "text");
}

export function wrongShape(document: Document, key: string, expected: string): InputError {
  return new InputError(document.file, `\`${key}\` must be ${expected}`, document.locate(key).line);
}
