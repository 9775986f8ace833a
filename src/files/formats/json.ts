import type { Location } from "../../model/location";
import { InputError } from "../input-error";
import { jsonc } from "../lazy-modules";
import { LIMITS } from "../limits";
import { type Document, isTooDeep, type TextFile, TOO_DEEP } from "./document";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

/** Parses JSON, with comments and trailing commas if need be. */
export function parseJson(source: TextFile): Document {
  const value = parseValue(source);
  const located = new Map<string, Location>();
  return {
    file: source.file,
    value,
    locate(...path) {
      const key = JSON.stringify(path);
      const location = located.get(key) ?? locate(source, path);
      located.set(key, location);
      return location;
    },
    waiverComments: () => [],
  };
}

function parseValue(source: TextFile): unknown {
  let value: unknown;
  try {
    value = JSON.parse(source.text);
  } catch {
    // The built-in parser is far faster, but it refuses comments and its errors quote the text.
    rejectFaults(source);
    return jsonc().parse(source.text, [], LENIENT);
  }
  if (isTooDeep(value)) throw new InputError(source.file, TOO_DEEP);
  return value;
}

function rejectFaults(source: TextFile): void {
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > LIMITS.dataNesting) throw source.error(TOO_DEEP, offset);
  };
  const leave = (): void => void depth--;
  const onError = (code: number, offset: number): never => {
    const cause = jsonc()
      .printParseErrorCode(code)
      .replace(/\B[A-Z]/g, " $&");
    throw source.error(`is not valid JSON: ${cause.toLowerCase()}`, offset);
  };
  const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError };
  jsonc().visit(source.text, visitor, LENIENT);
}

function locate(source: TextFile, path: readonly string[]): Location {
  let location = source.at(0);
  // One for each open object or array: whether its current key lies on the path.
  const onPath: boolean[] = [];
  const enter = (): void => void onPath.push(false);
  const leave = (): void => void onPath.pop();
  const onObjectProperty = (key: string, offset: number, length: number): void => {
    const level = onPath.length - 1;
    onPath[level] = key === path[level] && (onPath[level - 1] ?? true);
    if (onPath[level]) location = source.at(offset, length);
  };
  const nesting = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  jsonc().visit(source.text, { ...nesting, onObjectProperty }, LENIENT);
  return location;
}
