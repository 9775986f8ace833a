import { join } from "node:path";
import { isFile, upwardsInRepository } from "../files/folders";
import { listAt, mappingAt, textAt, TextFile } from "../files/formats/document";
import { parseToml } from "../files/formats/toml";
import { LIMITS } from "../files/limits";
import { displayPath } from "../files/paths";
import { PYTHON_FILE_NAMES } from "../knowledge/manifest-names";
import { fromPep440 } from "../knowledge/version-numbers";
import { orGap } from "../model/could-not-tell";
import { type Pin, pinIfExact, type Search } from "./pin";
import { readPythonLock } from "./python-lock";
import { parseRequirement, requirementsPins } from "./requirements";

/** The versions in a Python program's environment, from the file that its toolchain installs. */
export function pythonPins(search: Search): Pin[] {
  const hasFiles = (dir: string): boolean => PYTHON_FILE_NAMES.some((name) => isFile(join(dir, name)));
  const dir = [...upwardsInRepository(search.dir)].find(hasFiles);
  if (dir === undefined) return [];
  const from = (name: string, read: (file: string) => Pin[]): Pin[] | undefined =>
    isFile(join(dir, name)) ? orGap(search.gaps, () => read(join(dir, name))) : undefined;
  const readers = new Map<string | undefined, () => Pin[] | undefined>([
    ["uv", () => from("uv.lock", (file) => readPythonLock(file).pins()) ?? workspacePins(dir, search)],
    ["poetry", () => from("poetry.lock", (file) => readPythonLock(file).pins())],
    ["pip", () => from("requirements.txt", (file) => requirementsPins(file, search))],
  ]);
  for (const read of [readers.get(search.tool), ...readers.values()]) {
    const pins = read?.();
    if (pins && pins.length > 0) return pins.filter((pin) => search.wanted(pin.name));
  }
  return from("pyproject.toml", pyprojectPins)?.filter((pin) => search.wanted(pin.name)) ?? [];
}

/** What the lock of a uv workspace further up gives this member. */
function workspacePins(memberDir: string, search: Search): Pin[] | undefined {
  if (!isFile(join(memberDir, "pyproject.toml"))) return undefined;
  for (const dir of [...upwardsInRepository(memberDir)].slice(1)) {
    const file = join(dir, "uv.lock");
    const lock = isFile(file) ? orGap(search.gaps, () => readPythonLock(file)) : undefined;
    const member = displayPath(memberDir, dir);
    if (lock?.lists(member)) return lock.pins(member);
  }
  return undefined;
}

function pyprojectPins(file: string): Pin[] {
  const source = TextFile.read(file, LIMITS.configBytes);
  const value = parseToml(source);
  return [...standardPins(value, source), ...poetryPins(value, source)];
}

function standardPins(value: unknown, source: TextFile): Pin[] {
  const groups = [mappingAt(value, "project", "optional-dependencies"), mappingAt(value, "dependency-groups")];
  const requirements = [...listAt(value, "project", "dependencies"), ...groups.flatMap(Object.values<unknown>).flat()];
  return requirements
    .filter((requirement) => typeof requirement === "string")
    .flatMap((requirement) => {
      const [name, version] = parseRequirement(requirement);
      // A marker's quotes may be escaped in the file.
      return pinIfExact(name, version, () => source.find(requirement.replace(/;.*/s, "")));
    });
}

/** In Poetry's own tables a bare version is exact. */
function poetryPins(value: unknown, source: TextFile): Pin[] {
  const poetry = mappingAt(value, "tool", "poetry");
  const tables = [poetry, ...Object.values(mappingAt(poetry, "group"))].map((each) => mappingAt(each, "dependencies"));
  return tables
    .flatMap((table) => Object.entries(table))
    .flatMap(([name, constraint]) => {
      const version = (textAt(constraint) ?? textAt(constraint, "version"))?.replace(/^={1,3}/, "");
      const line = (): number => source.text.indexOf(`\n${name}`) + 1;
      return pinIfExact(name, fromPep440(version), () => source.find(name, line()));
    });
}
