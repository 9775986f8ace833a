import { join } from "node:path";
import { isFile, upwardsInRepository } from "../files/folders";
import { GRADLE_BUILD_NAMES, GRADLE_SETTINGS_NAMES } from "../knowledge/manifest-names";
import { gradlePins } from "./gradle";
import { mavenPins } from "./maven";
import type { Pin, Search } from "./pin";

/** The dependencies of the nearest build. Like Pulumi, it takes Maven before Gradle unless the project says otherwise. */
export function javaPins(search: Search): Pin[] {
  for (const dir of upwardsInRepository(search.dir)) {
    const has = (name: string): boolean => isFile(join(dir, name));
    if (has("pom.xml") && !search.tool?.includes("gradle")) return mavenPins(join(dir, "pom.xml"), search);
    if ([...GRADLE_BUILD_NAMES, ...GRADLE_SETTINGS_NAMES].some(has)) return gradlePins(dir, search);
  }
  return [];
}
