import { tree } from "../files/tree";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import type { Location } from "../model/location";

/** One dependency at one version, or within a range. */
export interface Pin {
  readonly name: string;
  /** A semantic version with no `v`, or an npm range. */
  readonly version: string;
  readonly kind: "exact" | "range";
  /** A function, because searching a large lock file is slow, and only a finding needs the location. */
  locate(): Location;
}

/** What to look for, and where. */
export interface Search {
  /** The folder that the program runs in. */
  readonly dir: string;
  /** The package manager that the project file asks for. */
  readonly tool?: string;
  /** Receives each file that cannot be read, while the search goes on without it. */
  readonly gaps: CouldNotTell[];
  /** Receives messages for the user that are not errors in a file. */
  readonly notes: Note[];
  wanted(name: string): boolean;
}

/** A pin at an exact version, or else within a range, or else none. */
export function pinAt(name: string, exact: string | undefined, locate: () => Location, range?: string): Pin[] {
  if (exact !== undefined) return [{ kind: "exact", name, version: exact, locate }];
  return range === undefined ? [] : [{ kind: "range", name, version: range, locate }];
}

const CACHED_FILES = 8;

/**
 * Caches the results of `read`, errors too, for the most recently used files, since a workspace's projects share a
 * lock. Older ones are dropped, so that hundreds of projects with a lock each do not fill the heap.
 */
export function cachedByFile<T>(read: (file: string) => T): (file: string) => T {
  const cache = new Map<string, Told<T>>();
  return (file) => {
    const key = `${tree().stat(file)?.stamp}:${file}`;
    const entry = cache.get(key) ?? told(() => read(file));
    cache.delete(key);
    cache.set(key, entry);
    for (const old of [...cache.keys()].slice(0, -CACHED_FILES)) cache.delete(old);
    if (entry instanceof CouldNotTell) throw entry;
    return entry;
  };
}
