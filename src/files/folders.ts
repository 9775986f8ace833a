import { basename, dirname, join, sep } from "node:path";
import { cached } from "../model/collections";
import { CouldNotTell, orGap } from "../model/could-not-tell";
import { LIMITS } from "./limits";
import { readText } from "./text";
import { tree } from "./tree";

/** A folder and each one above it. */
export function* upwards(dir: string): Generator<string> {
  for (let current = dir, previous = ""; current !== previous; previous = current, current = dirname(current)) {
    yield current;
  }
}

/** A folder and each one above it, as far as the root of its git repository. */
export function* upwardsInRepository(dir: string): Generator<string> {
  for (const current of upwards(dir)) {
    yield current;
    if (isRepositoryRoot(current)) return;
  }
}

export function isRepositoryRoot(dir: string): boolean {
  return tree().stat(join(dir, ".git")) !== undefined;
}

/** The root of a folder's git repository, or the folder itself if it is in none. */
export function repositoryRootOf(dir: string): string {
  return [...upwards(dir)].find(isRepositoryRoot) ?? dir;
}

/** The nearest file of this name, in a folder or above it in its repository. */
export function findUpwards(dir: string, name: string): string | undefined {
  for (const current of upwardsInRepository(dir)) if (isFile(join(current, name))) return join(current, name);
  return undefined;
}

/** Whether `path` is `dir` or lies under it. Both are absolute and normalised. */
export function isWithin(path: string, dir: string): boolean {
  return path === dir || path.startsWith(dir.endsWith(sep) ? dir : dir + sep);
}

export function withForwardSlashes(path: string): string {
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

/** True for anything but a folder, so that whoever reads a pipe or a broken link says what is wrong with it. */
export function isFile(path: string): boolean {
  return tree().stat(path)?.isFolder === false;
}

export function isFolder(path: string): boolean {
  return tree().stat(path)?.isFolder === true;
}

/** The sorted names in a folder, or none if there is no such folder. Throws an InputError. */
export function namesIn(dir: string): string[] {
  return (isFolder(dir) ? tree().list(dir) : []).map(({ name }) => name).sort();
}

interface Listing {
  readonly files: readonly string[];
  readonly folders: readonly string[];
  readonly kinds: ReadonlyMap<string, "file" | "folder">;
}

/** A cached view of the tree for resolvers, which probe many paths that do not exist. */
export class Folders {
  /** The errors of the paths that exist but could not be read. */
  readonly gaps: CouldNotTell[] = [];

  readonly list = cached((folder: string): Listing => {
    const kinds = new Map<string, "file" | "folder">();
    for (const entry of (isFolder(folder) && orGap(this.gaps, () => tree().list(folder))) || []) {
      const leadsToFolder = entry.isSymbolicLink() ? isFolder(join(folder, entry.name)) : entry.isDirectory();
      kinds.set(entry.name, leadsToFolder ? "folder" : "file");
    }
    const names = [...kinds.keys()].sort();
    const ofKind = (kind: string): string[] => names.filter((name) => kinds.get(name) === kind);
    return { files: ofKind("file"), folders: ofKind("folder"), kinds };
  });

  readonly read = cached((path: string) => (this.isFile(path) ? this.readFile(path) : undefined));

  readonly realPath = cached(
    (path: string) => (tree().stat(path) && orGap(this.gaps, () => tree().realPath(path))) ?? path,
  );

  readonly ancestors = cached((folder: string): readonly string[] => [...upwardsInRepository(folder)]);

  protected readFile(path: string): string | undefined {
    return orGap(this.gaps, () => readText(path, LIMITS.configBytes));
  }

  isFile(path: string): boolean {
    return this.list(dirname(path)).kinds.get(basename(path)) === "file";
  }

  isFolder(path: string): boolean {
    return this.list(dirname(path)).kinds.get(basename(path)) === "folder";
  }
}
