import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cached } from "../model/collections";
import { LIMITS } from "./limits";
import { readText } from "./text";

interface Listing {
  readonly files: readonly string[];
  readonly folders: readonly string[];
  readonly kinds: ReadonlyMap<string, "file" | "folder">;
}

/** A cached view of the file system for resolvers, which ask after many paths that are not there. */
export class Folders {
  readonly list = cached((folder: string): Listing => {
    const kinds = new Map<string, "file" | "folder">();
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      kinds.set(entry.name, isFolderEntry(folder, entry) ? "folder" : "file");
    }
    const names = [...kinds.keys()].sort();
    const ofKind = (kind: string): string[] => names.filter((name) => kinds.get(name) === kind);
    return { files: ofKind("file"), folders: ofKind("folder"), kinds };
  });

  readonly read = cached((path: string) =>
    this.isFile(path) ? attempt(() => readText(path, LIMITS.configBytes)) : undefined,
  );

  readonly realPath = cached((path: string) => attempt(() => realpathSync.native(path)) ?? path);

  readonly ancestors = cached((folder: string): readonly string[] => {
    const isRoot = dirname(folder) === folder || this.list(folder).kinds.has(".git");
    return isRoot ? [folder] : [folder, ...this.ancestors(dirname(folder))];
  });

  isFile(path: string): boolean {
    return this.list(dirname(path)).kinds.get(basename(path)) === "file";
  }

  isFolder(path: string): boolean {
    return this.list(dirname(path)).kinds.get(basename(path)) === "folder";
  }
}

function isFolderEntry(folder: string, entry: Dirent): boolean {
  if (!entry.isSymbolicLink()) return entry.isDirectory();
  return attempt(() => statSync(join(folder, entry.name)).isDirectory()) ?? false;
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
