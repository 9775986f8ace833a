import { basename, dirname, join } from "node:path";
import { readDocument } from "../files/data";
import { isFile, upwardsInRepository } from "../files/folders";
import { type Document, listAt, mappingAt, textAt, TextFile } from "../files/formats/document";
import { picomatch } from "../files/lazy-modules";
import { LIMITS } from "../files/limits";
import { displayPath } from "../files/paths";
import { NODE_LOCK_NAMES, NODE_MANIFEST_NAMES } from "../knowledge/manifest-names";
import { exactSemver } from "../knowledge/version-numbers";
import { npmRange } from "../knowledge/version-ranges";
import { CouldNotTell, orGap, told } from "../model/could-not-tell";
import { parseBunLock } from "./bun-lock";
import { type Declared, type NodeLock, withoutAlias } from "./node-lock";
import { parsePackageLock } from "./package-lock";
import { cachedByFile, type Pin, pinAt, type Search } from "./pin";
import { parsePnpmLock } from "./pnpm-lock";
import { parseYarnLock } from "./yarn-lock";

const LOCKS = {
  "yarn.lock": { tool: "yarn", parse: parseYarnLock },
  "pnpm-lock.yaml": { tool: "pnpm", parse: parsePnpmLock },
  "bun.lock": { tool: "bun", parse: parseBunLock },
  "bun.lockb": { tool: "bun", parse: undefined },
  "npm-shrinkwrap.json": { tool: "npm", parse: parsePackageLock },
  "package-lock.json": { tool: "npm", parse: parsePackageLock },
};
const BINARY_LOCK =
  "This lock file is binary, so only a preview can tell which provider versions it holds. " +
  "`bun install --save-text-lockfile --frozen-lockfile --lockfile-only` writes a bun.lock, which is read.";
const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

const readManifest = cachedByFile(readDocument);
const readLock = cachedByFile((file) =>
  LOCKS[basename(file) as keyof typeof LOCKS].parse?.(TextFile.read(file, LIMITS.lockBytes)),
);

/** The lock that covers a package. */
interface Covering {
  readonly lock: NodeLock;
  readonly importer: string;
  /** The package.json beside the lock. */
  readonly root?: Document;
}

/** The versions that a program imports: what its package.json declares, and then what those above it do. */
export function nodePins(search: Search): Pin[] {
  const byKey = new Map<string, Pin[]>();
  let isOwn = true;
  for (const dir of packageDirs(search.dir)) {
    // A package further up is not this project's, so a fault in it is not this project's error.
    const here = isOwn ? search : { ...search, gaps: [] };
    const manifest = manifestIn(dir, here);
    const declared = manifest && declaredIn(manifest);
    const isNew = (dependency: Declared): boolean =>
      !byKey.has(dependency.key) && search.wanted(withoutAlias(dependency)[0]);
    if (!isOwn && declared?.some(isNew) === false) continue;
    isOwn = false;
    const covering = coveringLock(dir, here);
    const dependencies = declared ?? covering?.lock.rootKeys().map((key) => ({ key, range: "" })) ?? [];
    for (const dependency of dependencies) {
      if (!isNew(dependency)) continue;
      const locked = covering ? resolve(covering, dependency) : [];
      byKey.set(dependency.key, locked.length > 0 || !manifest ? locked : declaredPin(manifest, dependency, covering));
    }
  }
  return [...byKey.values()].flat().filter((pin) => search.wanted(pin.name));
}

/** The version of each copy of a package that the program's lock installs. */
export function nodeLockedVersions(search: Search, name: string): string[] {
  const [dir] = packageDirs(search.dir);
  return (dir === undefined ? undefined : coveringLock(dir, search))?.lock.versionsOf(name) ?? [];
}

function packageDirs(dir: string): string[] {
  const names = [...NODE_MANIFEST_NAMES, ...NODE_LOCK_NAMES];
  return [...upwardsInRepository(dir)].filter((each) => names.some((name) => isFile(join(each, name))));
}

function manifestIn(dir: string, search: Search): Document | undefined {
  const file = NODE_MANIFEST_NAMES.map((name) => join(dir, name)).find(isFile);
  return file === undefined ? undefined : orGap(search.gaps, () => readManifest(file));
}

function declaredIn(manifest: Document): Declared[] {
  return SECTIONS.flatMap((section) => Object.entries(mappingAt(manifest.value, section))).flatMap(([key, range]) =>
    typeof range === "string" ? [{ key, range }] : [],
  );
}

function declaredPin(manifest: Document, dependency: Declared, covering: Covering | undefined): Pin[] {
  const { key } = dependency;
  const overrides = [["resolutions"], ["overrides"], ["pnpm", "overrides"]].map((path) => [...path, key]);
  const root = covering?.root ?? manifest;
  // `$name` stands for the dependency's own range.
  const forced = overrides.find((path) => textAt(root.value, ...path)?.startsWith("$") === false);
  const section = SECTIONS.find((each) => textAt(manifest.value, each, key) === dependency.range) ?? "";
  const [document, path] = forced ? [root, forced] : [manifest, [section, key]];
  const [name, range] = withoutAlias({ key, range: textAt(document.value, ...path) ?? "" });
  return pinAt(name, exactSemver(range), () => document.locate(...path), npmRange(range));
}

function resolve({ lock, importer, root }: Covering, dependency: Declared): Pin[] {
  // Newer Yarn locks a package under the range that `resolutions` forces on it.
  const forced = textAt(root?.value, "resolutions", dependency.key);
  const pins = lock.resolve(importer, dependency);
  return pins.length > 0 || forced === undefined ? pins : lock.resolve(importer, { ...dependency, range: forced });
}

function coveringLock(packageDir: string, search: Search): Covering | undefined {
  for (const dir of upwardsInRepository(packageDir)) {
    const file = lockFileIn(dir, search.tool);
    if (file === undefined) continue;
    const importer = displayPath(packageDir, dir);
    const root = manifestIn(dirname(file), { ...search, gaps: [] });
    const isMember = (): boolean => importer === "." || isWorkspace(root, importer);
    const lock = told(() => readLock(file));
    if (lock === undefined) {
      if (!isMember()) continue;
      search.notes.push({ message: BINARY_LOCK, location: { file, line: 1, column: 1 } });
      return undefined;
    } else if (!(lock instanceof CouldNotTell)) {
      if (lock.lists(importer) || isMember()) return { lock, importer, root };
    } else if (isMember() || isFile(join(dir, "pnpm-workspace.yaml"))) {
      search.gaps.push(lock);
      return undefined;
    }
  }
  return undefined;
}

function lockFileIn(dir: string, tool: string | undefined): string | undefined {
  const present = NODE_LOCK_NAMES.filter((name) => isFile(join(dir, name)));
  const lock = present.find((name) => LOCKS[name].tool === tool) ?? present[0];
  return lock && join(dir, lock);
}

function isWorkspace(root: Document | undefined, importer: string): boolean {
  const globs = [...listAt(root?.value, "workspaces"), ...listAt(root?.value, "workspaces", "packages")].filter(
    (glob): glob is string => typeof glob === "string" && glob.length < 1000,
  );
  const matches = (glob: string): boolean => {
    const pattern = glob.replace(/^!?(?:\.\/)?|\/$/g, "");
    return pattern !== "" && picomatch().isMatch(importer, pattern);
  };
  const matching = globs.filter(matches);
  return matching.length > 0 && !matching.some((glob) => glob.startsWith("!"));
}
