import { posix } from "node:path";
import { type Document, mappingAt, textAt, type TextFile, valueAt } from "../files/formats/document";
import { parseJsonObject } from "../files/formats/json";
import { exactSemver } from "../knowledge/version-numbers";
import { isRecord } from "../model/values";
import { type NodeLock, withoutAlias } from "./node-lock";
import { type Pin, pinAt } from "./pin";

const MODULES = "node_modules/";

/** package-lock.json and npm-shrinkwrap.json. */
export function parsePackageLock(source: TextFile): NodeLock {
  const document = parseJsonObject(source);
  return isRecord(valueAt(document.value, "packages")) ? flatLock(document, source) : nestedLock(document);
}

/** Versions 2 and 3 list each package by the path that it is installed at. */
function flatLock(document: Document, source: TextFile): NodeLock {
  const packages = mappingAt(document.value, "packages");
  const pinsAt = (path: string): Pin[] => {
    const name = textAt(packages, path, "name") ?? path.slice(path.lastIndexOf(MODULES) + MODULES.length);
    // An SDK that is copied in from a folder is generated or unreleased, and its version does not name a release.
    if (/^file:(?!.*\.tgz$)/.test(textAt(packages, path, "resolved") ?? "")) return [];
    const version = exactSemver(textAt(packages, path, "version"));
    return pinAt(name, version, () => {
      // An install path occurs as a key only once, so a search finds it without a second pass over a large file.
      const offset = source.offsetOf(`"${path}":`);
      return offset < 0 ? document.locate("packages", path, "version") : source.find('"version"', offset);
    });
  };
  return {
    lists: (importer) => Object.hasOwn(packages, importer),
    rootKeys: () =>
      Object.keys(packages).flatMap((path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)$/.exec(path)?.[1] ?? []),
    resolve(importer, { key }) {
      // Node takes the nearest node_modules that has the package.
      for (let dir = importer; ; dir = posix.dirname(dir)) {
        const path = posix.join(dir, MODULES, key);
        if (Object.hasOwn(packages, path)) return pinsAt(path);
        if (dir === ".") return [];
      }
    },
    versionsOf: (name) =>
      Object.keys(packages)
        .filter((path) => path.includes(MODULES))
        .flatMap(pinsAt)
        .flatMap((pin) => (pin.name === name ? [pin.version] : [])),
  };
}

/** Version 1 nests `dependencies` as node_modules does, and knows no workspaces. */
function nestedLock(document: Document): NodeLock {
  const pinsAt = (path: string[], key: string): Pin[] => {
    const place = [...path, "dependencies", key, "version"];
    const [name, version] = withoutAlias({ key, range: textAt(document.value, ...place) ?? "" });
    return pinAt(name, exactSemver(version), () => document.locate(...place));
  };
  const keysAt = (path: string[]): string[] => Object.keys(mappingAt(document.value, ...path, "dependencies"));
  const pinsUnder = (path: string[]): Pin[] =>
    keysAt(path).flatMap((key) => [...pinsAt(path, key), ...pinsUnder([...path, "dependencies", key])]);
  return {
    lists: () => false,
    rootKeys: () => keysAt([]),
    resolve: (_importer, { key }) => pinsAt([], key),
    versionsOf: (name) => pinsUnder([]).flatMap((pin) => (pin.name === name ? [pin.version] : [])),
  };
}
