import { mappingAt, textAt, TextFile, valueAt } from "../files/formats/document";
import { parseYaml } from "../files/formats/yaml";
import { InputError } from "../files/input-error";
import { exactSemver } from "../knowledge/version-numbers";
import { isRecord } from "../model/values";
import type { NodeLock } from "./node-lock";
import { pinAt } from "./pin";

const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies"];
/** Past this many characters, the list of all packages is not worth parsing just to see that it is well formed. */
const PARSE_WHOLE_UP_TO = 20_000;

/** pnpm-lock.yaml, in versions 5, 6 and 9. */
export function parsePnpmLock(source: TextFile): NodeLock {
  const document = parseYaml(new TextFile(source.file, partToParse(source.text)));
  const { value } = document;
  if (!isRecord(value ?? {})) throw new InputError(source.file, "must be a mapping of keys to values", 1);
  const importerPath = (importer: string): string[] =>
    importer === "." && valueAt(value, "importers") === undefined ? [] : ["importers", importer];
  return {
    lists: (importer) => valueAt(value, "importers", importer) !== undefined,
    rootKeys: () => SECTIONS.flatMap((section) => Object.keys(mappingAt(value, ...importerPath("."), section))),
    resolve: (importer, { key }) =>
      SECTIONS.flatMap((section) => {
        const path = [...importerPath(importer), section, key];
        const reference = textAt(value, ...path) ?? textAt(value, ...path, "version") ?? "";
        if (/^(?:version|specifier):/.test(reference)) {
          throw new InputError(
            source.file,
            "has a key with no plain space after its colon",
            document.locate(...path).line + 1,
          );
        }
        const [name = key, version] = parseReference(reference);
        return pinAt(name, version, () => document.locate(...path, "version"));
      }),
    versionsOf: (wanted) =>
      [...source.text.matchAll(/^ {2}["']?([^\s"']+)["']?:/gm)].flatMap(([, key = ""]) => {
        const [name, version] = parseReference(key);
        return name === wanted && version !== undefined ? [version] : [];
      }),
  };
}

/** Cuts `packages` and `snapshots` from a large lock. They are nearly all of it, and only the importers are needed. */
function partToParse(text: string): string {
  // A lock may start with a document for pnpm's own dependencies. Blank lines keep the line numbers.
  const separator = text.lastIndexOf("\n---\n");
  const start = separator >= 0 && text.includes("lockfileVersion", separator) ? separator : 0;
  const own = text.slice(0, start).replace(/.+/g, "") + text.slice(start);
  if (own.length <= PARSE_WHOLE_UP_TO) return own;
  const bulk = own.search(/^(?:packages|snapshots):/m);
  return bulk < 0 || /^(?:importers|dependencies):/m.test(own.slice(bulk)) ? own : own.slice(0, bulk);
}

/** Reads `1.2.3`, `name@1.2.3`, `/name@1.2.3` or `/name/1.2.3`, each perhaps followed by its peers. */
function parseReference(reference: string): [name?: string, version?: string] {
  const [, name, version] = /^(?:\/?((?:@[^/]+\/)?[^/@(]+)[@/])??(\d+\.\d+\.\d+[^(_]*)(?:[(_]|$)/.exec(reference) ?? [];
  return [name, exactSemver(version)];
}
