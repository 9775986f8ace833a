import { listAt, mappingAt, textAt, type TextFile, valueAt } from "../files/formats/document";
import { parseJsonObject } from "../files/formats/json";
import { exactSemver } from "../knowledge/version-numbers";
import { type NodeLock, splitDescriptor } from "./node-lock";
import { type Pin, pinAt } from "./pin";

/** bun.lock. A package's key is its import name. For a nested copy, the names of its dependents come first. */
export function parseBunLock(source: TextFile): NodeLock {
  const document = parseJsonObject(source);
  const packages = mappingAt(document.value, "packages");
  const pinsAt = (key: string): Pin[] => {
    const [name, version] = splitDescriptor(textAt(listAt(packages, key)[0]) ?? "");
    return pinAt(name, exactSemver(version), () => document.locate("packages", key));
  };
  return {
    lists: (importer) => valueAt(document.value, "workspaces", importer) !== undefined,
    rootKeys: () => Object.keys(packages).filter((key) => /^(?:@[^/]+\/)?[^/]+$/.test(key)),
    resolve(importer, { key }) {
      const own = `${textAt(document.value, "workspaces", importer, "name")}/${key}`;
      return pinsAt(Object.hasOwn(packages, own) ? own : key);
    },
    versionsOf: (name) =>
      Object.keys(packages)
        .flatMap(pinsAt)
        .flatMap((pin) => (pin.name === name ? [pin.version] : [])),
  };
}
