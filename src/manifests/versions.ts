import { orGap, type Partly } from "../model/could-not-tell";

import { resolve } from "node:path";
import { textAt } from "../files/formats/document";
import { normalisePythonName, pulumiPackageOf, type Registry } from "../knowledge/sdk-names";
import type { PinnedVersion, Project } from "../model/project";
import { programDirOf } from "../project/project-file";
import { dotnetPins } from "./dotnet";
import { goPins } from "./go";
import { mavenPins } from "./maven";
import { nodeLockedVersions, nodePins } from "./node";
import type { Pin, Search } from "./pin";
import { pythonPins } from "./python";

const ECOSYSTEMS = new Map<string, { registry: Registry; pins: (search: Search, main?: string) => Pin[] }>([
  ["nodejs", { registry: "npm", pins: nodePins }],
  ["bun", { registry: "npm", pins: nodePins }],
  ["python", { registry: "pypi", pins: pythonPins }],
  ["go", { registry: "go", pins: goPins }],
  ["dotnet", { registry: "nuget", pins: dotnetPins }],
  ["java", { registry: "maven", pins: mavenPins }],
]);

/** The provider SDKs that a project locks or pins. */
export function readPinnedVersions(project: Project): Partly<PinnedVersion[]> {
  const ecosystem = ECOSYSTEMS.get(project.runtime);
  if (!ecosystem) return { facts: [], gaps: [] };
  const packageOf = (name: string): string | undefined => pulumiPackageOf(ecosystem.registry, name);
  const search: Search = {
    dir: programDirOf(project),
    tool: textAt(project.runtimeOptions, "packagemanager") ?? textAt(project.runtimeOptions, "toolchain"),
    gaps: [],
    wanted: (name) => packageOf(name) !== undefined,
  };
  const versions = new Map<string, PinnedVersion>();
  for (const pin of orGap(search.gaps, () => ecosystem.pins(search, project.main)) ?? []) {
    const name = packageOf(pin.name);
    const id = `${name}@${pin.version}`;
    if (name === undefined || versions.has(id)) continue;
    versions.set(id, {
      package: name,
      version: pin.version,
      dependency: pin.name,
      get location() {
        return pin.locate();
      },
    });
  }
  return { facts: [...versions.values()], gaps: search.gaps };
}

/**
 * Every version of an npm or Python dependency, direct or not, that the program in a folder locks or pins.
 * Throws an InputError when there is none and a file that might have told cannot be read.
 */
export function lockedVersionsOf(dir: string, dependency: string): string[] {
  const wanted = (name: string): boolean => normalisePythonName(name) === normalisePythonName(dependency);
  const search: Search = { dir: resolve(dir), gaps: [], wanted };
  const pins = [...nodePins(search), ...(dependency.startsWith("@") ? [] : pythonPins(search))];
  const versions = new Set([...nodeLockedVersions(search, dependency), ...pins.map((pin) => pin.version)]);
  if (versions.size === 0 && search.gaps[0]) throw search.gaps[0];
  return [...versions];
}
