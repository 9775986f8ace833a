import { mappingAt, textAt, TextFile } from "../files/formats/document";
import { parseJsonObject } from "../files/formats/json";
import { parseToml } from "../files/formats/toml";
import { LIMITS } from "../files/limits";
import { fromPep440 } from "../knowledge/version-numbers";
import { type Pin, pinAt } from "./pin";
import { tablePins } from "./pyproject";

/** Pipfile.lock has a table for each category. A package from a folder or a repository has no version there. */
export function pipfileLockPins(file: string): Pin[] {
  const document = parseJsonObject(TextFile.read(file, LIMITS.lockBytes));
  return Object.keys(mappingAt(document.value)).flatMap((category) =>
    Object.entries(mappingAt(document.value, category)).flatMap(([name, entry]) =>
      pinAt(name, fromPep440(textAt(entry, "version")?.replace(/^===?/, "")), () =>
        document.locate(category, name, "version"),
      ),
    ),
  );
}

export function pipfilePins(file: string): Pin[] {
  const source = TextFile.read(file, LIMITS.configBytes);
  const value = parseToml(source);
  return ["packages", "dev-packages"].flatMap((category) => tablePins(mappingAt(value, category), source));
}
