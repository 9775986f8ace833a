import { basename, join } from "node:path";
import { readDocument } from "../files/data";
import { isFile, isFolder, isWithin, namesIn, upwardsInRepository } from "../files/folders";
import { textAt, valueAt } from "../files/formats/document";
import { LIMITS } from "../files/limits";
import { readText } from "../files/text";
import { exactSemver } from "../knowledge/version-numbers";
import { type CouldNotTell, orGap } from "../model/could-not-tell";
import type { PinnedVersion, Project } from "../model/project";
import { programDirOf } from "../project/project-file";

const PLUGIN_FILE = "pulumi-plugin.json";

/** For each runtime, the files of an SDK's folder that may say what it was generated from. */
const DESCRIPTIONS = new Map<string, (sdk: string) => string[]>([
  ["nodejs", (sdk) => [join(sdk, "package.json")]],
  ["bun", (sdk) => [join(sdk, "package.json")]],
  ["python", (sdk) => pathsIn(sdk).map((module) => join(module, PLUGIN_FILE))],
  ["go", (sdk) => [sdk, ...pathsIn(sdk)].map((module) => join(module, PLUGIN_FILE))],
  ["dotnet", (sdk) => [join(sdk, PLUGIN_FILE)]],
  ["java", (sdk) => pathsIn(join(sdk, "src/main/java/com/pulumi")).map((module) => join(module, "Utilities.java"))],
  ["yaml", (sdk) => pathsIn(sdk).filter((file) => basename(file).startsWith(basename(sdk)) && file.endsWith(".yaml"))],
]);

/** The SDKs of parameterized providers that `pulumi package add` wrote into `sdks`, beside a program or above it. */
export function generatedSdks(project: Project, gaps: CouldNotTell[]): PinnedVersion[] {
  const { runtime } = project;
  // What lies above the project may be anyone's, so a fault in it is not this project's error.
  return [...upwardsInRepository(programDirOf(project))].flatMap((folder) => {
    const ownGaps = isWithin(folder, project.dir) ? gaps : [];
    const sdks = orGap(ownGaps, () => pathsIn(join(folder, "sdks")).filter(isFolder)) ?? [];
    // Java users are told to copy the SDK into their own source.
    return describedIn(runtime === "java" ? [...sdks, folder] : sdks, runtime, ownGaps);
  });
}

function describedIn(sdks: readonly string[], runtime: string, gaps: CouldNotTell[]): PinnedVersion[] {
  return sdks
    .flatMap((sdk) => orGap(gaps, () => DESCRIPTIONS.get(runtime)?.(sdk)) ?? [])
    .filter(isFile)
    .flatMap((file): PinnedVersion[] => {
      const { name, version = "*" } = orGap(gaps, () => parameterizationIn(file)) ?? {};
      const location = { file, line: 1, column: 1 };
      return name === undefined ? [] : [{ kind: "upstream", package: name, dependency: name, version, location }];
    });
}

function parameterizationIn(file: string): { name?: string; version?: string } {
  if (file.endsWith(".java"))
    return { name: /\/\/ Package name\s+"([\w-]+)"/.exec(readText(file, LIMITS.sourceBytes))?.[1] };
  const { value } = readDocument(file);
  const found = valueAt(valueAt(value, "pulumi") ?? value, "parameterization");
  return { name: textAt(found, "name"), version: exactSemver(textAt(found, "version")) };
}

function pathsIn(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}
