import type { TextFile } from "../formats/document";
import { type NodeLock, splitDescriptor, withoutAlias } from "./node-lock";
import { exactSemver } from "./numbers";
import { pinIfExact } from "./pin";

interface Entry {
  /** Each `key@range` that resolves to it. */
  readonly descriptors: readonly string[];
  version?: string;
  /** Where its version stands. */
  offset: number;
}

const NOT_FROM_REGISTRY = /^(?:file|link|portal|workspace):/;

/** yarn.lock. The classic format is not YAML, but it shares with the newer one the few lines that we need. */
export function parseYarnLock(source: TextFile): NodeLock {
  const byKey = new Map<string, Map<string, Entry>>();
  const workspaces = new Set<string>();
  for (const entry of entriesIn(source)) {
    for (const [key, range] of entry.descriptors.map(splitDescriptor)) {
      if (range.startsWith("workspace:")) workspaces.add(range.slice("workspace:".length));
      if (NOT_FROM_REGISTRY.test(range)) continue;
      byKey.set(key, (byKey.get(key) ?? new Map<string, Entry>()).set(plainRange(range), entry));
    }
  }
  const entriesOf = (key: string): Entry[] => [...new Set(byKey.get(key)?.values())];
  return {
    lists: (importer) => workspaces.has(importer),
    rootKeys: () => [...byKey.keys()],
    resolve(_importer, dependency) {
      const { key, range } = dependency;
      // Where the range stands elsewhere, a package with one entry still leaves no doubt.
      const isOpen = (range === "" || range.startsWith("catalog:")) && entriesOf(key).length === 1;
      const entry = isOpen ? entriesOf(key)[0] : byKey.get(key)?.get(plainRange(range));
      const [name] = withoutAlias(dependency);
      return pinIfExact(name, exactSemver(entry?.version), () => source.find(entry?.version ?? "", entry?.offset));
    },
    versionsOf: (name) => entriesOf(name).flatMap((entry) => exactSemver(entry.version) ?? []),
  };
}

/** Newer Yarn adds the default protocol to a range, and to a patch the workspace that asked for it. */
function plainRange(range: string): string {
  return range.replace(/^npm:|::.*/g, "");
}

function entriesIn(source: TextFile): Entry[] {
  const entries: Entry[] = [];
  for (const [line, offset] of source.lines()) {
    if (/^\s*(?:#|$)/.test(line)) continue;
    const entry = entries.at(-1);
    if (entry && /^[\s:]/.test(line)) {
      const version = /^(?: {2}|: )"?version"?:? +["']?([^"'\s]+)/.exec(line)?.[1];
      if (version !== undefined) Object.assign(entry, { version, offset });
    } else {
      entries.push({ descriptors: descriptorsIn(line, offset, source), offset });
    }
  }
  const unfinished = entries.find((entry) => entry.version === undefined);
  if (unfinished) throw source.error("is not a valid Yarn lock file: an entry has no version", unfinished.offset);
  return entries;
}

function descriptorsIn(line: string, offset: number, source: TextFile): string[] {
  if (/^(?:<{7}|={7}|>{7})/.test(line)) throw source.error("has an unresolved merge conflict", offset);
  // YAML writes a very long key as `? key`, with the colon on the next line.
  const header = /^\? (.*)|^(\S.*):(?:\s+#.*|\s*)$/.exec(line);
  const list = header?.[1] ?? header?.[2];
  if (list === undefined) throw source.error("is not a valid Yarn lock file: expected a package and a colon", offset);
  return list.split(",").map((descriptor) => descriptor.trim().replace(/^["']|["']$/g, ""));
}
