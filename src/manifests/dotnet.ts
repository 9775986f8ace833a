import { dirname, join } from "node:path";
import { findUpwards, isFile, namesIn, upwardsInRepository } from "../files/folders";
import { mappingAt, textAt, TextFile } from "../files/formats/document";
import { parseJsonObject } from "../files/formats/json";
import { type Element, elementsAt, readXml } from "../files/formats/xml";
import { LIMITS } from "../files/limits";
import { DOTNET_PROJECT, DOTNET_SHARED_NAMES } from "../knowledge/manifest-names";
import { fromBracketed } from "../knowledge/version-numbers";
import { intervalRange } from "../knowledge/version-ranges";
import { orGap } from "../model/could-not-tell";
import { cachedByFile, type Pin, pinAt, type Search } from "./pin";
import { expandProperties } from "./properties";

const PROPERTY = /\$\(([\w.-]+)\)/g;

const read = cachedByFile(readXml);

/** A version as an item gives it, before properties are expanded. */
interface Written {
  readonly text: string;
  readonly item: Element;
}

/** The packages of the nearest .NET project, or of the one that `main` names. */
export function dotnetPins(search: Search, main?: string): Pin[] {
  const projects = main !== undefined && DOTNET_PROJECT.test(main) ? [main] : nearestProjects(search.dir);
  const shared = DOTNET_SHARED_NAMES.flatMap((name) => findUpwards(search.dir, name) ?? []);
  return projects.flatMap((project) => {
    const roots = [...shared, project].flatMap((file) => orGap(search.gaps, () => read(file)) ?? []);
    const lock = join(dirname(project), "packages.lock.json");
    const locked = (isFile(lock) && orGap(search.gaps, () => lockedPins(lock))) || [];
    const names = new Set(locked.map(({ name }) => name.toLowerCase()));
    return [...locked, ...pinsIn(roots).filter(({ name }) => !names.has(name.toLowerCase()))];
  });
}

/** NuGet's lock has a table for each target framework. A reference to a project has no `resolved`. */
function lockedPins(file: string): Pin[] {
  const document = parseJsonObject(TextFile.read(file, LIMITS.lockBytes));
  return Object.entries(mappingAt(document.value, "dependencies")).flatMap(([framework, packages]) =>
    Object.entries(mappingAt(packages)).flatMap(([name, entry]) =>
      pinAt(name, fromBracketed(textAt(entry, "resolved")), () =>
        document.locate("dependencies", framework, name, "resolved"),
      ),
    ),
  );
}

function nearestProjects(start: string): string[] {
  for (const dir of upwardsInRepository(start)) {
    const files = namesIn(dir).flatMap((name) => (DOTNET_PROJECT.test(name) ? [join(dir, name)] : []));
    if (files.some(isFile)) return files.filter(isFile);
  }
  return [];
}

function pinsIn(roots: readonly Element[]): Pin[] {
  const properties = propertiesIn(roots);
  const central = itemsIn(roots, "packageversion");
  return [...itemsIn(roots, "packagereference")].flatMap(([id, { name, version }]) => {
    const written = version ?? central.get(id)?.version;
    if (!written) return [];
    const expanded = expandProperties(written.text, PROPERTY, properties);
    return pinAt(name, fromBracketed(expanded), () => written.item.find(written.text), intervalRange(expanded));
  });
}

/** Items by their name in lower case. `Update` changes the version of one that is already included. */
function itemsIn(roots: readonly Element[], type: string): Map<string, { name: string; version?: Written }> {
  const items = new Map<string, { name: string; version?: Written }>();
  for (const item of roots.flatMap((root) => elementsAt(root, "itemgroup", type))) {
    const text = metadata(item, "versionoverride") ?? metadata(item, "version");
    const version = text === undefined ? undefined : { text, item };
    const names = (attribute: string): string[] =>
      (item.attributes.get(attribute) ?? "").split(";").flatMap((name) => name.trim() || []);
    for (const name of names("include")) items.set(name.toLowerCase(), { name, version });
    for (const name of names("remove")) items.delete(name.toLowerCase());
    for (const name of names("update")) {
      if (version && items.has(name.toLowerCase())) items.set(name.toLowerCase(), { name, version });
    }
  }
  return items;
}

function metadata(item: Element, name: string): string | undefined {
  return item.attributes.get(name) ?? elementsAt(item, name)[0]?.text;
}

/** The last definition wins. A definition under a condition that we cannot evaluate makes the property unknown. */
function propertiesIn(roots: readonly Element[]): Map<string, string | undefined> {
  const properties = new Map<string, string | undefined>();
  for (const group of roots.flatMap((root) => elementsAt(root, "propertygroup"))) {
    for (const { name, text, attributes } of group.children) {
      const condition = (attributes.get("condition") ?? group.attributes.get("condition"))?.replace(/\s/g, "");
      const isDefault = condition?.toLowerCase() === `'$(${name})'==''`;
      if (isDefault && properties.has(name)) continue;
      properties.set(name, !condition || isDefault ? text : undefined);
    }
  }
  return properties;
}
