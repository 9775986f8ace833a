import type { Node } from "jsonc-parser";
import { once } from "../../model/collections";
import { isRecord } from "../../model/values";
import { InputError } from "../input-error";
import { jsonc } from "../lazy-modules";
import { LIMITS } from "../limits";
import { type Document, isTooDeep, type Keys, locateKey, type TextFile, TOO_DEEP } from "./document";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
const CONFLICT_MARKER = /^([<=>|])\1{6}/;
const UNMERGED = "has a merge conflict marker. Resolve the conflict, and remove the markers";

/** Parses JSON, with comments and trailing commas if need be. */
export function parseJson(source: TextFile): Document {
  const value = parseValue(source);
  const keys = once(() => keysIn(jsonc().parseTree(source.text, [], LENIENT)));
  return { file: source.file, value, locate: (...path) => locateKey(source, keys(), path), waiverComments: () => [] };
}

/** Parses a file that holds an object, or is empty. */
export function parseJsonObject(source: TextFile): Document {
  const document = parseJson(source);
  if (!isRecord(document.value ?? {})) throw new InputError(source.file, "must be a JSON object", 1);
  return document;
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
    if (CONFLICT_MARKER.test(source.text.slice(offset, offset + 7))) throw source.error(UNMERGED, offset);
    const cause = jsonc()
      .printParseErrorCode(code)
      .replace(/\B[A-Z]/g, " $&");
    throw source.syntaxError("JSON", cause.toLowerCase(), source.at(offset).line);
  };
  const visitor = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave, onError };
  jsonc().visit(source.text, visitor, LENIENT);
}

function keysIn(node: Node | undefined): Keys | undefined {
  const entries = node?.children?.map((child, index) => {
    const [key = child, value = child] = child.type === "property" ? (child.children ?? []) : [];
    const name = String(key === child ? index : key.value);
    return [name, { offset: key.offset, length: key.length, keys: keysIn(value) }] as const;
  });
  return entries && new Map(entries);
}
