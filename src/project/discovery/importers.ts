import { basename, extname, join, relative, sep } from "node:path";
import { readJsonFile } from "../../files/data";
import { namesIn } from "../../files/folders";
import { textAt } from "../../files/formats/document";
import { LIMITS } from "../../files/limits";
import { readText } from "../../files/text";
import { isManifest } from "../../knowledge/manifest-names";
import { CouldNotTell, told } from "../../model/could-not-tell";
import type { Holding } from "./walk";

/** A source file that belongs to no project, and the folder of its library. */
export interface SharedFile {
  readonly file: string;
  readonly libraryDir: string;
}

/**
 * Whether a project might import one of these files. An import has to spell out the path to the file, the library's
 * folder or its package's name, in the source or in a manifest, so a search of the text is enough and nothing is
 * parsed.
 */
export function mightImport(project: Holding, shared: readonly SharedFile[]): boolean {
  const languages = new Set(project.files.map(languageOf));
  const candidates = shared.filter(({ file }) => languages.has(languageOf(file)));
  if (candidates.length === 0) return false;
  const libraries = [...new Set(candidates.map(({ libraryDir }) => libraryDir))];
  const words = new Set([...candidates.flatMap((each) => stepsTo(each, project.dir)), ...libraries.flatMap(namesOf)]);
  const name = `(?:${[...words].map((word) => word.replace(/[^\w]/g, "\\$&")).join("|")})`;
  const mention = new RegExp(`(?:[/\\\\"'>]|(?:from|import|using) +[\\w.]*)${name}(?![\\w-])`);
  const isMentioned = told(() => {
    const manifests = namesIn(project.dir).filter((each) => isManifest(each) || each === "tsconfig.json");
    const files = [...manifests.map((each) => join(project.dir, each)), ...project.files];
    return files.some((file) => mention.test(readText(file, LIMITS.sourceBytes)));
  });
  // A project with an unreadable file might import them.
  return isMentioned !== false;
}

function languageOf(file: string): string {
  return extname(file).replace(/^\.[cm]?[jt]sx?$/, ".ts");
}

/** The first step from the project towards the file, and the top module that holds the file in its library. */
function stepsTo({ file, libraryDir }: SharedFile, projectDir: string): string[] {
  return [projectDir, libraryDir].flatMap((from) => {
    const steps = relative(from, file.slice(0, -extname(file).length)).split(sep);
    return steps.find((step) => !["", "..", "src", "index"].includes(step)) ?? [];
  });
}

function namesOf(libraryDir: string): string[] {
  const manifest = told(() => readJsonFile(join(libraryDir, "package.json"), LIMITS.configBytes));
  const name = manifest instanceof CouldNotTell ? undefined : textAt(manifest, "name");
  return [basename(libraryDir), name].flatMap((each) => each?.slice(0, 214) || []);
}
