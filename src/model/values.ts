import type { Properties } from "./resource";

/** Whether an input has a value. An unknown value counts, since it only arrives later. */
export function isGiven(value: unknown): boolean {
  return value !== undefined && value !== null && value !== "";
}

/** Those of `keys` that have a value. Zero is left out, as the providers that count units ignore it. */
export function givenInputs(props: Properties, keys: readonly string[]): string[] {
  return keys.filter((key) => Object.hasOwn(props, key) && isGiven(props[key]) && props[key] !== 0);
}

export function isRecord(value: unknown): value is Properties {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether a value is, or has somewhere in it, a marker such as `UNKNOWN`. */
export function holds(value: unknown, marker: symbol): boolean {
  if (typeof value !== "object" || value === null) return value === marker;
  return Object.values(value).some((item) => holds(item, marker));
}
