import { dirname, join, resolve } from "node:path";
import { namesIn, upwardsInRepository } from "../files/folders";
import { displayPath } from "../files/paths";
import { isManifest } from "../knowledge/manifest-names";
import { cached } from "../model/collections";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { ProjectFiles } from "../model/policy";
import { BASELINE_FILE_NAME } from "../model/project";
import { findProjectFile } from "../project/project-file";
import { type BaselineEntry, type BaselineFile, type BaselineSection, readBaselineFile } from "./baseline-file";

export type Owner = Pick<ProjectFiles, "dir" | "project">;

/** What a baseline file holds for one project or library. */
export interface Baseline {
  /** In the project's own folder, or above it. `undefined` when there is no such file. */
  readonly file?: string;
  /** The project's section, if the file is in a folder above it. */
  readonly section?: BaselineSection;
  readonly entries: readonly BaselineEntry[];
}

/** Finds each project's baseline, and reads a file once however many share it. */
export class Baselines {
  readonly fileIn = cached((dir: string): Told<BaselineFile | undefined> => told(() => readBaselineFile(dir)));

  /** The file in the project's folder, or else the nearest one above it that has a `projects` list. */
  of(owner: Owner): Told<Baseline> {
    for (const dir of upwardsInRepository(owner.dir)) {
      const content = this.fileIn(dir);
      if (content instanceof CouldNotTell) return content;
      const file = join(dir, BASELINE_FILE_NAME);
      if (content && dir === owner.dir) return { file, entries: content.entries };
      if (content?.projects && canShare(owner)) {
        const section = sectionOf(owner, file, content.projects);
        return { file, section, entries: section?.entries ?? [] };
      }
    }
    return { entries: [] };
  }
}

/**
 * Whether an owner can use a baseline above it. A folder with no project file and no manifest cannot, since only its
 * own baseline file marks it as a library.
 */
export function canShare({ dir, project }: Owner): boolean {
  return project !== undefined || told(() => namesIn(dir).some(isManifest)) === true;
}

/** A project keeps its entries when its folder is renamed. */
function sectionOf(
  { dir, project }: Owner,
  file: string,
  all: readonly BaselineSection[],
): BaselineSection | undefined {
  const own = displayPath(dir, dirname(file));
  const isLeft = ({ name, folder }: BaselineSection): boolean =>
    name !== undefined && name === project?.name && !findProjectFile(resolve(dirname(file), folder));
  return all.find(({ folder }) => folder === own) ?? all.find(isLeft);
}
