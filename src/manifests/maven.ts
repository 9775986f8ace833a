import { dirname, join, resolve } from "node:path";
import { isFile } from "../files/folders";
import { type Element, elementsAt, readXml } from "../files/formats/xml";
import { fromBracketed } from "../knowledge/version-numbers";
import { intervalRange } from "../knowledge/version-ranges";
import { orGap } from "../model/could-not-tell";
import { cachedByFile, type Pin, pinAt, type Search } from "./pin";
import { expandProperties } from "./properties";

const PROPERTY = /\$\{([\w.-]+)\}/g;
const MAX_PARENTS = 20;

const read = cachedByFile(readXml);

/** The dependencies of a pom.xml, with what it inherits from parents on disk. */
export function mavenPins(file: string, search: Search): Pin[] {
  const poms = lineage(file, search);
  const properties = new Map(
    poms.flatMap((pom) => elementsAt(pom, "properties").flatMap(({ children }) => children.map(nameAndText))),
  );
  const expand = (text: string | undefined): string | undefined => expandProperties(text, PROPERTY, properties);
  const versionsAt = (...path: string[]): Map<string, Element | undefined> =>
    new Map(
      poms
        .flatMap((pom) => elementsAt(pom, ...path, "dependencies", "dependency"))
        .map((each) => [
          `${expand(textOf(each, "groupid"))}:${expand(textOf(each, "artifactid"))}`,
          elementsAt(each, "version")[0],
        ]),
    );
  const managed = versionsAt("dependencymanagement");
  return [...versionsAt()].flatMap(([name, own]) => {
    const version = own ?? managed.get(name);
    if (!version || !search.wanted(name)) return [];
    const text = expand(version.text);
    return pinAt(name, fromBracketed(text), () => version.find(version.text), intervalRange(text));
  });
}

/** A POM after its parents, so that later entries win. */
function lineage(first: string, search: Search): Element[] {
  const poms: Element[] = [];
  let file = first;
  let pom = orGap(search.gaps, () => read(file));
  while (pom && poms.length < MAX_PARENTS) {
    poms.unshift(pom);
    const [parent] = elementsAt(pom, "parent");
    const path = parent && (textOf(parent, "relativepath") ?? "..");
    if (!parent || !path) break;
    const target = resolve(dirname(file), path);
    file = isFile(target) ? target : join(target, "pom.xml");
    const candidate = isFile(file) ? orGap(search.gaps, () => read(file)) : undefined;
    // Maven fetches the parent instead when the POM at that path is another artifact.
    pom = candidate && textOf(candidate, "artifactid") === textOf(parent, "artifactid") ? candidate : undefined;
  }
  return poms;
}

function textOf(parent: Element, name: string): string | undefined {
  return elementsAt(parent, name)[0]?.text;
}

function nameAndText({ name, text }: Element): [string, string] {
  return [name, text];
}
