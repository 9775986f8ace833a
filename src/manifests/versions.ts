import { orGap, type Partly } from "../model/could-not-tell";

import { resolve } from "node:path";
import { textAt } from "../files/formats/document";
import { normalisePythonName, pulumiPackageOf, type Registry } from "../knowledge/sdk-names";
import type { Note } from "../model/finding";
import type { PinnedVersion, Project } from "../model/project";
import { declaredPackages } from "../project/packages";
import { programDirOf, type ProjectDefinition } from "../project/project-file";
import { dotnetPins } from "./dotnet";
import { generatedSdks } from "./generated-sdks";
import { goPins } from "./go";
import { javaPins } from "./java";
import { nodeLockedVersions, nodePins } from "./node";
import type { Pin, Search } from "./pin";
import { pythonPins } from "./python";

const ECOSYSTEMS = new Map<string, { registry: Registry; pins: (search: Search, main?: string) => Pin[] }>([
  ["nodejs", { registry: "npm", pins: nodePins }],
  ["bun", { registry: "npm", pins: nodePins }],
  ["python", { registry: "pypi", pins: pythonPins }],
  ["go", { registry: "go", pins: goPins }],
  ["dotnet", { registry: "nuget", pins: dotnetPins }],
  ["java", { registry: "maven", pins: javaPins }],
]);

export interface Versions {
  readonly versions: PinnedVersion[];
  readonly notes: Note[];
}

/** What a project's files say of its providers' versions. `inProgram` is what a YAML program's own options pin. */
export function readVersions(
  { project, document }: ProjectDefinition,
  inProgram: readonly PinnedVersion[] = [],
): Partly<Versions> {
  const { runtime, runtimeOptions } = project;
  const tool = ["packagemanager", "toolchain", "use-executor"].map((key) => textAt(runtimeOptions, key)).find(Boolean);
  const search = { dir: programDirOf(project), tool: runtime === "bun" ? runtime : tool, gaps: [], notes: [] };
  const declared = declaredPackages(document);
  const generated = generatedSdks(project, search.gaps);
  // The SDK has the version that runs, which the project file may leave open.
  const upstream = [
    ...generated,
    ...declared.filter((each) => each.kind === "upstream" && !generated.some(samePackage(each))),
  ];
  const installed = dependenciesOf(project, search);
  const pins = [
    ...inProgram,
    ...installed,
    ...declared.filter((each) => each.kind === "exact" && !installed.some(samePackage(each))),
  ];
  const isOutranked = (pin: PinnedVersion): boolean =>
    pin.kind === "range"
      ? [...upstream, ...installed].filter(samePackage(pin)).some(({ kind }) => kind !== "range")
      : upstream.filter(samePackage(pin)).some(({ version }) => version === "*" || version === pin.version);
  return {
    facts: { versions: [...pins.filter((pin) => !isOutranked(pin)), ...upstream], notes: search.notes },
    gaps: search.gaps,
  };
}

function samePackage(one: PinnedVersion): (other: PinnedVersion) => boolean {
  return (other) => other.package === one.package;
}

/** The provider SDKs among a program's dependencies, each version once. */
function dependenciesOf(project: Project, search: Omit<Search, "wanted">): PinnedVersion[] {
  const ecosystem = ECOSYSTEMS.get(project.runtime);
  if (!ecosystem) return [];
  const packageOf = (name: string): string | undefined => pulumiPackageOf(ecosystem.registry, name);
  const wanted = (name: string): boolean => packageOf(name) !== undefined;
  const versions = new Map<string, PinnedVersion>();
  for (const pin of orGap(search.gaps, () => ecosystem.pins({ ...search, wanted }, project.main)) ?? []) {
    const name = packageOf(pin.name);
    const id = `${name}@${pin.version}`;
    if (name === undefined || versions.has(id)) continue;
    versions.set(id, {
      kind: pin.kind,
      package: name,
      version: pin.version,
      dependency: pin.name,
      get location() {
        return pin.locate();
      },
    });
  }
  return [...versions.values()];
}

/**
 * Every version of an npm or Python dependency, direct or not, that the program in a folder locks or pins.
 * Throws an InputError when there is none and a file that might hold one cannot be read.
 */
export function lockedVersionsOf(dir: string, dependency: string): string[] {
  const wanted = (name: string): boolean => normalisePythonName(name) === normalisePythonName(dependency);
  const search: Search = { dir: resolve(dir), gaps: [], notes: [], wanted };
  const pins = [...nodePins(search), ...(dependency.startsWith("@") ? [] : pythonPins(search))];
  const versions = new Set([
    ...nodeLockedVersions(search, dependency),
    ...pins.flatMap(({ kind, version }) => (kind === "exact" ? version : [])),
  ]);
  if (versions.size === 0 && search.gaps[0]) throw search.gaps[0];
  return [...versions];
}
