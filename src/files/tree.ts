import { AsyncLocalStorage } from "node:async_hooks";
import { type Dirent, lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { describeSystemError, InputError, tooLarge } from "./input-error";

/** A name in a folder. A link is neither a folder nor a file here. */
export type Entry = Pick<Dirent, "name" | "isDirectory" | "isSymbolicLink">;

/** The user's files, by absolute path. Links are followed. All but `stat` throw an InputError. */
export interface Tree {
  /** Whether git tracks all that is here, so that no ignore pattern counts. */
  readonly isCommit?: true;
  /**
   * `undefined` if the path does not exist. A path that cannot be examined, such as a broken link, counts as a file, so
   * that whoever reads it learns the cause. `stamp` changes with the content.
   */
  stat(path: string): { readonly isFolder: boolean; readonly stamp?: string } | undefined;
  list(folder: string): Entry[];
  read(file: string, maxBytes: number): Buffer;
  realPath(path: string): string;
}

const NOTHING_THERE = ["ENOENT", "ENOTDIR", "ENAMETOOLONG", "ERR_INVALID_ARG_VALUE"];

export const disk: Tree = {
  stat(path) {
    let stats: Stats | undefined;
    try {
      stats = lstatSync(path, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink()) stats = statSync(path);
      return stats && { isFolder: stats.isDirectory(), stamp: `${stats.mtimeMs}:${stats.size}` };
    } catch (error) {
      const isAbsent = !stats && NOTHING_THERE.includes((error as NodeJS.ErrnoException).code ?? "");
      return isAbsent ? undefined : { isFolder: false };
    }
  },
  list: (folder) => onDisk(folder, () => readdirSync(folder, { withFileTypes: true })),
  read: (file, maxBytes) =>
    onDisk(file, () => {
      const stats = statSync(file);
      // Opening a named pipe would wait for a writer.
      if (!stats.isFile() && !stats.isDirectory()) throw new InputError(file, "is not a regular file");
      if (stats.size > maxBytes) throw tooLarge(file, maxBytes);
      return readFileSync(file);
    }),
  realPath: (path) => onDisk(path, () => realpathSync.native(path)),
};

function onDisk<Result>(path: string, call: () => Result): Result {
  try {
    return call();
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(path, describeSystemError(error));
  }
}

const chosen = new AsyncLocalStorage<Tree>();

/** The tree that every reader reads: the disk, except under `withTree`. */
export function tree(): Tree {
  return chosen.getStore() ?? disk;
}

/** Runs `work`, and all that it awaits, on another tree. `work` must create its own `Folders` and source analyser. */
export function withTree<Result>(other: Tree, work: () => Result): Result {
  return chosen.run(other, work);
}
