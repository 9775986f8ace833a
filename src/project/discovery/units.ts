import type { Owner } from "./walk";

/** A project or a library, and those of its source files that are to be checked. */
export interface Unit {
  dir: string;
  projectFile?: string;
  sourceFiles: string[];
  /** Whether every source file of the unit is covered. */
  whole: boolean;
}

interface Entry {
  readonly owner: Owner;
  readonly files: Set<string>;
  whole: boolean;
}

/** Collects the units that the given paths select, however they overlap. */
export class UnitSet {
  private readonly entries = new Map<string, Entry>();
  /** Files that belong to a project, even outside its folder through `main`, and so to no library. */
  private readonly claimed = new Set<string>();

  add(owner: Owner, files: readonly string[], whole: boolean): void {
    const entry = this.entries.get(owner.dir) ?? { owner, files: new Set(), whole };
    this.entries.set(owner.dir, entry);
    entry.whole ||= whole;
    for (const file of files) {
      entry.files.add(file);
      if (owner.projectFile !== undefined) this.claimed.add(file);
    }
  }

  hasWhole(owner: Owner): boolean {
    return this.entries.get(owner.dir)?.whole ?? false;
  }

  /** Sorted by folder. A file is in one library at most: the outermost, when several given folders hold it. */
  toList(): Unit[] {
    const taken = new Set(this.claimed);
    const sorted = [...this.entries.values()].sort((a, b) => (a.owner.dir < b.owner.dir ? -1 : 1));
    return sorted.flatMap(({ owner: { dir, projectFile }, files, whole }): Unit[] => {
      const all = [...files].sort();
      if (projectFile !== undefined) return [{ dir, projectFile, sourceFiles: all, whole }];
      const sourceFiles = all.filter((file) => !taken.has(file));
      for (const file of sourceFiles) taken.add(file);
      return sourceFiles.length > 0 ? [{ dir, sourceFiles, whole }] : [];
    });
  }
}
