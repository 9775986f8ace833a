import { listAt, type Mapping, mappingAt, textAt, TextFile } from "../files/formats/document";
import { parseToml } from "../files/formats/toml";
import { LIMITS } from "../files/limits";
import { normalisePythonName } from "../knowledge/sdk-names";
import type { Pin } from "./pin";
import { requirementPin, specifierPin } from "./requirements";

/** The dependencies in pyproject.toml, in the standard tables and in Poetry's. */
export function pyprojectPins(file: string): Pin[] {
  const source = TextFile.read(file, LIMITS.configBytes);
  const value = parseToml(source);
  const groups = [mappingAt(value, "project", "optional-dependencies"), mappingAt(value, "dependency-groups")];
  const standard = [...listAt(value, "project", "dependencies"), ...groups.flatMap(Object.values<unknown>).flat()]
    .filter((requirement) => typeof requirement === "string")
    // A marker's quotes may be escaped in the file.
    .flatMap((requirement) => requirementPin(requirement, () => source.find(requirement.replace(/;.*/s, ""))));
  const poetry = mappingAt(value, "tool", "poetry");
  const tables = [poetry, ...Object.values(mappingAt(poetry, "group"))].map((each) => mappingAt(each, "dependencies"));
  // uv takes these from a folder or a repository, whatever version is asked for.
  const sources = Object.entries(mappingAt(value, "tool", "uv", "sources"));
  const elsewhere = new Set(
    sources.flatMap(([name, from]) => (textAt(from, "index") ? [] : normalisePythonName(name))),
  );
  return [...standard, ...tables.flatMap((table) => tablePins(table, source))].filter(
    ({ name }) => !elsewhere.has(normalisePythonName(name)),
  );
}

/** A table from names to constraints, as Poetry and Pipenv have. */
export function tablePins(table: Mapping, source: TextFile): Pin[] {
  return Object.entries(table).flatMap(([name, constraint]) => {
    const specifiers = textAt(constraint) ?? textAt(constraint, "version");
    return specifiers === undefined
      ? []
      : specifierPin(name, specifiers, () => source.find(name, source.offsetOfKey(name)));
  });
}
