import { join } from "node:path";
import { isFile, upwardsInRepository } from "../files/folders";
import { displayPath } from "../files/paths";
import { PYTHON_FILE_NAMES } from "../knowledge/manifest-names";
import { orGap } from "../model/could-not-tell";
import { type Pin, type Search } from "./pin";
import { pipfileLockPins, pipfilePins } from "./pipenv";
import { pyprojectPins } from "./pyproject";
import { readPythonLock } from "./python-lock";
import { requirementsPins } from "./requirements";

type FileName = (typeof PYTHON_FILE_NAMES)[number];

const lockPins = (file: string): Pin[] => readPythonLock(file).pins();

const READERS: Record<FileName, (file: string, search: Search) => Pin[]> = {
  "uv.lock": lockPins,
  "poetry.lock": lockPins,
  "requirements.txt": requirementsPins,
  "pylock.toml": lockPins,
  "pdm.lock": lockPins,
  "Pipfile.lock": pipfileLockPins,
  "pyproject.toml": pyprojectPins,
  Pipfile: pipfilePins,
};
const FILE_OF_TOOLCHAIN = new Map<string | undefined, FileName>([
  ["uv", "uv.lock"],
  ["poetry", "poetry.lock"],
  ["pip", "requirements.txt"],
]);

/** The versions in a Python program's environment: from the first file that has exact ones, or else the first with ranges. */
export function pythonPins(search: Search): Pin[] {
  const hasFiles = (dir: string): boolean => PYTHON_FILE_NAMES.some((name) => isFile(join(dir, name)));
  const dir = [...upwardsInRepository(search.dir)].find(hasFiles);
  if (dir === undefined) return [];
  const read = (name: FileName): Pin[] | undefined => {
    const file = join(dir, name);
    if (isFile(file)) return orGap(search.gaps, () => READERS[name](file, search));
    return name === "uv.lock" ? workspacePins(dir, search) : undefined;
  };
  const chosen = FILE_OF_TOOLCHAIN.get(search.tool);
  let ranges: Pin[] = [];
  for (const name of new Set([...(chosen ? [chosen] : []), ...PYTHON_FILE_NAMES])) {
    const all = read(name) ?? [];
    const pins = all.filter((pin) => search.wanted(pin.name));
    const isExact = (pins.length > 0 ? pins : all).some(({ kind }) => kind === "exact");
    if (isExact || (name === chosen && pins.length > 0)) return pins.length > 0 ? pins : ranges;
    if (ranges.length === 0) ranges = pins;
  }
  return ranges;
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
