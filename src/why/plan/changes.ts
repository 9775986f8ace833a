import { isDeepStrictEqual } from "node:util";
import { ENCRYPTED } from "../../model/place";
import { type Properties, UNKNOWN } from "../../model/resource";
import { compareText } from "../../model/text";
import { holds } from "../../model/values";
import { type Change, type EngineStep } from "./step";

const LONGEST_KEPT = 200;
/** A part of a property path, such as `rules[0].tags["a.b"]`. */
const PART = /\["((?:[^"\\]|\\.)*)"\]|[^.[\]]+/g;

/** The paths that force a replacement. A plugin may name them in either field, and more exactly in `detailedDiff`. */
export function changesIn(
  { replaceReasons, detailedDiff }: EngineStep,
  before: Properties,
  after: Properties,
): Change[] {
  const detailed = Object.entries(detailedDiff ?? {})
    .filter(([, { kind, diffKind }]) => (kind ?? diffKind)?.endsWith("-replace"))
    .map(([path]) => path);
  const covered = new Set(detailed.map(keyOf));
  return (
    [...new Set([...detailed, ...(replaceReasons ?? []).filter((path) => !covered.has(keyOf(path)))])]
      // The Terraform bridge blames `__meta` where it finds no input to blame.
      .filter((path) => !path.startsWith("__"))
      .sort(compareText)
      .map((path) => {
        const [old, current] = [valueAt(before, path), valueAt(after, path)];
        return {
          path: path.replace(/^\./, ""),
          key: keyOf(path),
          isUnknown: holds(current, UNKNOWN),
          isSame: isDeepStrictEqual(old, current) && !holds(current, ENCRYPTED),
          before: shortText(old),
          after: shortText(current),
        };
      })
  );
}

function partsOf(path: string): string[] {
  return [...path.matchAll(PART)].map(([whole, quoted]) => quoted?.replace(/\\(.)/g, "$1") ?? whole);
}

function keyOf(path: string): string {
  return partsOf(path)[0] ?? path;
}

/** The value at a path. Any part of an unknown value is unknown, and any part of a secret is secret. */
function valueAt(inputs: Properties, path: string): unknown {
  return partsOf(path).reduce<unknown>(
    (value, part) => (typeof value === "symbol" ? value : (value as Properties | undefined)?.[part]),
    inputs,
  );
}

function shortText(value: unknown): string | undefined {
  return typeof value === "string" && value.length <= LONGEST_KEPT ? value : undefined;
}
