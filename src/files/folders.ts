import { existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";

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
  return existsSync(join(dir, ".git"));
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

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** True for anything but a folder, so that whoever reads a pipe or a device says what is wrong with it. */
export function isFile(path: string): boolean {
  return statOf(path)?.isDirectory() === false;
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}

/** The sorted names in a folder, or none if it cannot be listed. */
export function namesIn(dir: string): string[] {
  try {
    return readdirSync(dir).sort();
  } catch {
    return [];
  }
}
