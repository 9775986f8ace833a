import { listAt, mappingAt, textAt, TextFile, valueAt } from "../files/formats/document";
import { parseToml } from "../files/formats/toml";
import { LIMITS } from "../files/limits";
import { fromPep440 } from "../knowledge/version-numbers";
import { cachedByFile, type Pin, pinAt } from "./pin";

const LOCAL_SOURCES = ["editable", "virtual", "directory", "path", "git", "vcs"];

/** poetry.lock, uv.lock, pdm.lock or pylock.toml. Each is a list of tables, one for each package. */
export class PythonLock {
  private readonly byName = new Map<string, unknown[]>();
  private readonly members = new Map<string, unknown>();

  constructor(private readonly source: TextFile) {
    const lock = parseToml(source);
    for (const entry of [...listAt(lock, "package"), ...listAt(lock, "packages")]) {
      const name = textAt(entry, "name") ?? "";
      if (!this.byName.get(name)?.push(entry)) this.byName.set(name, [entry]);
      const folder = textAt(entry, "source", "editable") ?? textAt(entry, "source", "virtual");
      if (folder !== undefined) this.members.set(folder, entry);
    }
  }

  /** Whether a folder, relative to the lock, is a member of its uv workspace. */
  lists(folder: string): boolean {
    return this.members.has(folder);
  }

  /** All that is locked, or what a workspace's member needs, directly or not. */
  pins(member?: string): Pin[] {
    const entries = member === undefined ? [...this.byName.values()].flat() : this.neededBy(this.members.get(member));
    return entries.filter(isFromIndex).flatMap((entry) => {
      const name = textAt(entry, "name") ?? "";
      const version = textAt(entry, "version") ?? "";
      return pinAt(name, fromPep440(version), () => this.source.find(version, this.offsetOf(name, version)));
    });
  }

  private neededBy(member: unknown): unknown[] {
    const needed = new Set([member]);
    for (const entry of needed) {
      const groups = ["optional-dependencies", "dev-dependencies"].flatMap((key) =>
        Object.values(mappingAt(entry, key)),
      );
      for (const dependency of [...listAt(entry, "dependencies"), ...groups.flat()]) {
        // A dependency names its version only where the lock holds several.
        const version = textAt(dependency, "version");
        for (const candidate of this.byName.get(textAt(dependency, "name") ?? "") ?? []) {
          if (version === undefined || version === textAt(candidate, "version")) needed.add(candidate);
        }
      }
    }
    return [...needed];
  }

  private offsetOf(name: string, version: string): number {
    const together = this.source.offsetOf(`\nname = "${name}"\nversion = "${version}"`);
    return together >= 0 ? together : Math.max(this.source.offsetOf(`\nname = "${name}"`), 0);
  }
}

export const readPythonLock = cachedByFile((file) => new PythonLock(TextFile.read(file, LIMITS.lockBytes)));

/** An SDK from a folder or a repository is generated or unreleased, and its version does not name a release. */
function isFromIndex(entry: unknown): boolean {
  const source = mappingAt(valueAt(entry, "source") ?? entry);
  return !LOCAL_SOURCES.some((kind) => Object.hasOwn(source, kind) || source.type === kind);
}
