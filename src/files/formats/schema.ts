import { suggest } from "../../model/nearest";
import type { OptionSchema } from "../../model/policy";
import { quote } from "../../model/text";
import { isRecord } from "../../model/values";

/** The keys and indexes that lead to a value in a JSON document. */
export type JsonPath = readonly (string | number)[];

/** Something wrong with one value. The message starts with the value's path. */
export interface Problem {
  readonly path: JsonPath;
  readonly message: string;
}

const TYPE_NAMES = {
  string: "a string",
  boolean: "true or false",
  integer: "a whole number",
  array: "a list",
  object: "an object",
} as const;

/** `text` completes a sentence that starts with the path, as in "resource-in-apply.exemptions[0] needs …". */
export function problemAt(path: JsonPath, text: string): Problem {
  const name = path.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step)).join("");
  return { path, message: `${name || "the file"} ${text}` };
}

/** Checks a value against a schema. Unlike a general validator it suggests names, and costs nothing to load. */
export function checkSchema(value: unknown, schema: OptionSchema, path: JsonPath): Problem[] {
  if (!hasType(value, schema.type)) return [problemAt(path, `must be ${TYPE_NAMES[schema.type]}.`)];
  if (typeof value === "string") return checkString(value, schema, path);
  if (isRecord(value)) return checkObject(value, schema, path);
  const { items } = schema;
  if (Array.isArray(value) && items) return value.flatMap((item, index) => checkSchema(item, items, [...path, index]));
  return [];
}

function hasType(value: unknown, type: OptionSchema["type"]): boolean {
  if (type === "integer") return Number.isInteger(value);
  if (type === "array") return Array.isArray(value);
  if (type === "object") return isRecord(value);
  return typeof value === type;
}

function checkString(value: string, schema: OptionSchema, path: JsonPath): Problem[] {
  if (schema.enum && !schema.enum.includes(value)) {
    const hint = suggest(value, schema.enum, `Use one of: ${schema.enum.join(", ")}.`);
    return [problemAt(path, `cannot be ${quote(value)}. ${hint}`)];
  }
  if (schema.minLength !== undefined && value.trim().length < schema.minLength) {
    return [
      problemAt(path, value.trim() ? `must have at least ${schema.minLength} characters.` : "must not be empty."),
    ];
  }
  if (schema.pattern !== undefined && !new RegExp(schema.pattern).test(value)) {
    return [problemAt(path, `cannot be ${quote(value)}. ${schema.description ?? `It must match ${schema.pattern}.`}`)];
  }
  return [];
}

function checkObject(value: Record<string, unknown>, schema: OptionSchema, path: JsonPath): Problem[] {
  const properties = new Map(Object.entries(schema.properties ?? {}));
  const known = [...properties.keys()];
  const missing = (schema.required ?? []).filter((key) => value[key] === undefined);
  const invalid = Object.entries(value).flatMap(([key, item]) => {
    const property = properties.get(key);
    if (property) return item === undefined ? [] : checkSchema(item, property, [...path, key]);
    if (schema.additionalProperties !== false) return [];
    const hint = suggest(key, known, `It takes: ${known.join(", ")}.`);
    return [{ ...problemAt(path, `has no option ${quote(key)}. ${hint}`), path: [...path, key] }];
  });
  return [...invalid, ...missing.map((key) => problemAt(path, `needs "${key}".`))];
}
