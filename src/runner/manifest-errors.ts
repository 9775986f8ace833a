import { join } from "node:path";
import { isFile } from "../files/folders";
import { TextFile } from "../files/formats/document";
import { parseJsonObject } from "../files/formats/json";
import { InputError } from "../files/input-error";
import { LIMITS } from "../files/limits";
import { CouldNotTell, told } from "../model/could-not-tell";
import type { ProjectFiles } from "../model/policy";

/**
 * The errors of the unusable manifests that say where a unit's source is. Such a manifest can hide any finding, so the
 * command treats it as an error, like a broken project file.
 */
export function manifestErrors({ dir, project, source }: ProjectFiles): CouldNotTell[] {
  const needed = source.unchecked
    .filter(({ cause }) => cause === "manifest")
    .map(({ location, reason }) => new InputError(location.file, reason, location.line));
  // A project's own tsconfig.json counts even if no import needs it: it also leads from compiled output to the source.
  const tsconfig = join(dir, "tsconfig.json");
  if (project?.runtime !== "nodejs" || !isFile(tsconfig) || needed.some(({ file }) => file === tsconfig)) return needed;
  const own = told(() => parseJsonObject(TextFile.read(tsconfig, LIMITS.configBytes)));
  return own instanceof CouldNotTell ? [...needed, own] : needed;
}
