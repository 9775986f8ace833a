import { dirname, join } from "node:path";
import { isFolder, isWithin, namesIn, upwardsInRepository } from "../../files/folders";
import { InputError } from "../../files/input-error";
import { type Entry, tree } from "../../files/tree";
import { isSourceFile } from "../../knowledge/extensions";
import { isManifest } from "../../knowledge/manifest-names";
import { CouldNotTell, orGap, told } from "../../model/could-not-tell";
import { BASELINE_FILE_NAME } from "../../model/project";
import { findOwningProjectFile, PROJECT_FILE_NAMES } from "../project-file";
import type { Listing } from "./exclusions";
import { isCompiled, isNotOwnSource, isToolFolder, outputFoldersOf } from "./exclusions";
import { GitIgnores } from "./git-ignores";

/** A project, or a library that has no project file. */
export interface Owner {
  readonly dir: string;
  readonly projectFile?: string;
}

/** The source files that a walk found for one owner. */
export interface Holding extends Owner {
  readonly files: string[];
}

export interface Walk {
  /** The first holding belongs to the owner of the walked folder itself. */
  readonly holdings: readonly [Holding, ...Holding[]];
  /** The folders of dependencies, build output and generated code that were left out. */
  readonly excluded: ReadonlySet<string>;
  readonly errors: readonly InputError[];
}

interface Visit {
  readonly dir: string;
  readonly parent?: Listing;
  readonly holding: Holding;
  readonly rules: GitIgnores;
  readonly isOutput: boolean;
}

/** The nearest project at or above a folder, or else the nearest package or baseline, or else the folder itself. */
export function ownerOf(folder: string): Owner {
  const projectFile = findOwningProjectFile(folder);
  if (projectFile !== undefined) return { dir: dirname(projectFile), projectFile };
  const isLibrary = (dir: string): boolean => told(() => namesIn(dir).some(marksLibrary)) === true;
  return { dir: [...upwardsInRepository(folder)].find(isLibrary) ?? folder };
}

/** Loose files keep the baseline that was written for them, whichever of their folders is checked. */
function marksLibrary(name: string): boolean {
  return isManifest(name) || name === BASELINE_FILE_NAME;
}

/** Lists the source under a folder: all of it, or only what belongs to the folder's own owner. */
export function walk(root: string, reach: "all" | "own"): Walk {
  return new Walker(root, reach).run();
}

class Walker implements Walk {
  readonly holdings: [Holding, ...Holding[]];
  readonly excluded = new Set<string>();
  readonly errors: InputError[] = [];
  private readonly outputFolders = new Set<string>();
  private readonly pending: Visit[] = [];

  constructor(
    private readonly root: string,
    private readonly reach: "all" | "own",
  ) {
    this.holdings = [{ ...ownerOf(root), files: [] }];
  }

  run(): Walk {
    this.pending.push({
      dir: this.root,
      holding: this.holdings[0],
      rules: GitIgnores.above(this.root),
      isOutput: false,
    });
    for (let next = this.pending.pop(); next; next = this.pending.pop()) this.visit(next);
    return this;
  }

  private visit({ dir, parent, ...inherited }: Visit): void {
    const entries = orGap(this.errors, () => tree().list(dir)) ?? [];
    const listing = { dir, names: new Set(entries.map(({ name }) => name)) };
    if (parent && isNotOwnSource(listing, parent)) return void this.excluded.add(dir);
    const rules = inherited.rules.enter(dir, listing.names.has(".git"), listing.names.has(".gitignore"));
    const holding = (parent && this.newHolding(listing, entries, rules, inherited.holding)) ?? inherited.holding;
    if (holding !== inherited.holding) {
      if (this.reach === "own") return;
      this.holdings.push(holding);
    }
    if (entries.some((entry) => entry.isDirectory() && !isToolFolder(entry.name))) {
      for (const folder of outputFoldersOf(listing)) this.outputFolders.add(folder);
    }
    const isOutput = holding === inherited.holding && (inherited.isOutput || this.outputFolders.has(dir));

    for (const entry of entries) {
      const path = join(dir, entry.name);
      if (entry.isDirectory()) {
        if (isToolFolder(entry.name)) this.excluded.add(path);
        else if (!rules.ignores(path, true))
          this.pending.push({ dir: path, parent: listing, holding, rules, isOutput });
      } else if (isSourceFile(path) && !isCompiled(entry.name, listing, isOutput) && !rules.ignores(path, false)) {
        if (!entry.isSymbolicLink() || isWorthFollowing(path, holding)) holding.files.push(path);
      }
    }
  }

  /** A project file starts a project. A manifest starts a library, except inside a project. */
  private newHolding(listing: Listing, entries: Entry[], rules: GitIgnores, outer: Holding): Holding | undefined {
    const { dir, names } = listing;
    const projectFile = PROJECT_FILE_NAMES.filter((name) => names.has(name))
      .filter((name) => entries.some((entry) => entry.name === name && !entry.isDirectory()))
      .map((name) => join(dir, name))
      .find((file) => !rules.ignores(file, false));
    if (projectFile !== undefined) return { dir, projectFile, files: [] };
    return outer.projectFile === undefined && [...names].some(marksLibrary) ? { dir, files: [] } : undefined;
  }
}

/** Like git, we follow no link to a folder. A link to a file counts unless its owner has that file anyway. */
function isWorthFollowing(link: string, owner: Owner): boolean {
  const target = told(() => tree().realPath(link));
  // The analysis reports a broken link as source that it could not check.
  if (target instanceof CouldNotTell) return true;
  return !isFolder(target) && !(isWithin(target, owner.dir) && isSourceFile(target));
}
