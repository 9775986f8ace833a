import { dirname, join, resolve } from "node:path";
import { isFolder, upwardsInRepository } from "../files/folders";
import { displayPath } from "../files/paths";
import { removeFile } from "../files/write";
import { addTo } from "../model/collections";
import { CouldNotTell, orGap, type Partly } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import { BASELINE_FILE_NAME } from "../model/project";
import { count, printable } from "../model/text";
import { type Baseline, type Baselines, canShare, type Owner } from "./baseline";
import { type BaselineEntry, type BaselineFile, writeBaselineFile } from "./baseline-file";
import { totalOf } from "./baseline-update";

export interface Change {
  readonly owner: Owner;
  /** The baseline as it was read. Requiring it ensures that an unreadable baseline is never overwritten. */
  readonly old: Baseline;
  readonly entries: readonly BaselineEntry[];
}

/**
 * Writes each baseline file once, and returns a note about it. With `root`, the entries move to a single file in that
 * folder, and their old files are removed after it is written. Outside `root`, no empty file is created.
 */
export function saveBaselines(changes: readonly Change[], baselines: Baselines, root?: string): Partly<Note[]> {
  const byFolder = new Map<string, Change[]>();
  for (const change of changes) {
    const { owner, old } = change;
    // A project in a submodule looks no higher than the submodule, and would not find its entries.
    const movesUp = root !== undefined && [...upwardsInRepository(owner.dir)].includes(root) && canShare(owner);
    const own = old.file === undefined ? owner.dir : dirname(old.file);
    // A file that also serves other projects stays where it is.
    addTo(byFolder, movesUp && !projectsIn(own, baselines) ? root : own, change);
  }
  const gaps: CouldNotTell[] = [];
  const facts = [...byFolder].flatMap(
    ([dir, group]) => orGap(gaps, () => save(dir, group, baselines, dir === root)) ?? [],
  );
  return { facts, gaps };
}

function projectsIn(dir: string, baselines: Baselines): BaselineFile["projects"] {
  const content = baselines.fileIn(dir);
  return content instanceof CouldNotTell ? undefined : content?.projects;
}

function save(dir: string, changes: readonly Change[], baselines: Baselines, isShared: boolean): Note[] {
  const file = join(dir, BASELINE_FILE_NAME);
  const before = baselines.fileIn(dir);
  if (before instanceof CouldNotTell) throw before;
  const below = changes.filter(({ owner }) => owner.dir !== dir);
  const sections = below.map(({ owner, entries }) => ({
    folder: displayPath(owner.dir, dir),
    name: owner.project?.name,
    entries,
  }));
  const replaced = new Set([...sections, ...below.flatMap(({ old }) => old.section ?? [])].map(({ folder }) => folder));
  const others = (before?.projects ?? []).filter(({ folder }) => !replaced.has(folder));
  const entries = changes.find(({ owner }) => owner.dir === dir)?.entries ?? before?.entries ?? [];
  const projects = isShared || before?.projects ? [...others, ...sections] : undefined;
  const total = totalOf([entries, ...(projects ?? []).map((section) => section.entries)].flat());
  if (total === 0 && !before && !isShared) return [];

  writeBaselineFile(dir, { entries, projects });
  const left = below.flatMap(({ old }) => (old.file === undefined || old.file === file ? [] : old.file));
  left.forEach(removeFile);
  const moved = left.length > 0 ? ` It replaces ${count(left.length, "other baseline file")}.` : "";
  // The folder may only be missing from this checkout.
  const orphans = others.filter(({ folder }) => !isFolder(resolve(dir, folder)));
  return [
    { message: `Updated ${displayPath(file)}, which now holds ${count(total, "finding")}.${moved} Commit it.` },
    ...orphans.map(({ folder }) => ({
      message: `It keeps the entries of ${printable(folder)}, which is not here. If that project is gone, delete them.`,
      location: { file, line: 1, column: 1 },
    })),
  ];
}
