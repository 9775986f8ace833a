import type { TextFile } from "../files/formats/document";
import { exactSemver } from "../knowledge/version-numbers";
import { type NodeLock, splitDescriptor, withoutAlias } from "./node-lock";
import { pinAt } from "./pin";

interface Entry {
  /** Each `key@range` that resolves to it, with commas between. */
  readonly header: string;
  version?: string;
  /** The offset of its version line. */
  offset: number;
}

const NOT_FROM_REGISTRY = /^(?:file|link|portal|workspace):/;

/** yarn.lock. The classic format is not YAML, but it shares with the newer one the few lines that we need. */
export function parseYarnLock(source: TextFile): NodeLock {
  const entries = entriesIn(source);
  const workspaces = new Set(entries.flatMap(({ header }) => /@workspace:([^,"]+)"?$/.exec(header)?.[1] ?? []));
  // Only a few of a lock's packages are ever asked for, so each is indexed on first use.
  const indexed = new Map<string, Map<string, Entry>>();
  const rangesOf = (key: string): Map<string, Entry> => {
    const ranges = indexed.get(key) ?? indexByRange(entries, key);
    indexed.set(key, ranges);
    return ranges;
  };
  const entriesOf = (key: string): Entry[] => [...new Set(rangesOf(key).values())];
  return {
    lists: (importer) => workspaces.has(importer),
    rootKeys: () => entries.flatMap((entry) => descriptorsOf(entry).map(([key]) => key)),
    resolve(_importer, dependency) {
      const { key, range } = dependency;
      // If the range is missing or is in a catalog, a package with a single entry is still unambiguous.
      const isOpen = (range === "" || range.startsWith("catalog:")) && entriesOf(key).length === 1;
      const entry = isOpen ? entriesOf(key)[0] : rangesOf(key).get(plainRange(range));
      const [name] = withoutAlias(dependency);
      return pinAt(name, exactSemver(entry?.version), () => source.find(entry?.version ?? "", entry?.offset));
    },
    versionsOf: (name) => entriesOf(name).flatMap((entry) => exactSemver(entry.version) ?? []),
  };
}

function indexByRange(entries: readonly Entry[], wanted: string): Map<string, Entry> {
  const ranges = new Map<string, Entry>();
  for (const entry of entries.filter(({ header }) => header.includes(wanted))) {
    for (const [key, range] of descriptorsOf(entry)) {
      if (key === wanted && !NOT_FROM_REGISTRY.test(range)) ranges.set(plainRange(range), entry);
    }
  }
  return ranges;
}

function descriptorsOf({ header }: Entry): [key: string, range: string][] {
  return header.split(",").map((descriptor) => splitDescriptor(descriptor.trim().replace(/^["']|["']$/g, "")));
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
      const header = headerIn(line, offset, source);
      requireVersion(entry, source);
      entries.push({ header, version: undefined, offset });
    }
  }
  requireVersion(entries.at(-1), source);
  return entries;
}

function requireVersion(entry: Entry | undefined, source: TextFile): void {
  if (entry && !entry.version)
    throw source.error("is not a valid Yarn lock file: an entry has no version", entry.offset);
}

function headerIn(line: string, offset: number, source: TextFile): string {
  if (/^(?:<{7}|={7}|>{7})/.test(line)) throw source.error("has an unresolved merge conflict", offset);
  // YAML writes a very long key as `? key`, with the colon on the next line.
  const [, long, header = long] = /^\? (.*)|^(\S.*):(?:\s+#.*|\s*)$/.exec(line) ?? [];
  if (header === undefined) throw source.error("is not a valid Yarn lock file: expected a package and a colon", offset);
  return header;
}
