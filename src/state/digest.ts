import { SIGNATURE_KEY } from "../knowledge/signatures";
import { type InputDigest, NOT_COMPARABLE } from "../model/deployed";
import type { Properties } from "../model/resource";
import { compareText } from "../model/text";
import { isRecord } from "../model/values";

/** What providers append to a resource's name to make a physical one. */
const RANDOM_SUFFIX = /^-?[0-9a-f]{7,8}$/;

/** Reduces the inputs of the resource called `name`, from a run or from state. */
export function digestOf(name: string, inputs: Properties, isSecret?: (key: string) => boolean): InputDigest {
  const defaults: unknown[] = Array.isArray(inputs.__defaults) ? inputs.__defaults : [];
  const keys = ownKeys(inputs);
  const hashes = keys.map((key) => {
    const value = inputs[key];
    const isAutoNamed =
      typeof value === "string" && value.startsWith(name) && RANDOM_SUFFIX.test(value.slice(name.length));
    return isAutoNamed || defaults.includes(key) || isSecret?.(key) ? NOT_COMPARABLE : hashOf(value);
  });
  const object = objectHashOf(inputs);
  return object === undefined ? { keys, hashes } : { keys: [...keys, OBJECT_KEY], hashes: [...hashes, object] };
}

/** A digest holds under this key which Kubernetes object a resource names, whatever its labels. */
export const OBJECT_KEY = "metadata.name";

export function objectHashOf({ metadata }: Properties): number | undefined {
  if (!isRecord(metadata)) return undefined;
  const { name, namespace = "default" } = metadata;
  return typeof name === "string" && typeof namespace === "string" ? hashOfText(`${namespace}/${name}`) : undefined;
}

/** The engine shows a policy no key that starts with two underscores. */
function ownKeys(object: Properties): string[] {
  return Object.keys(object)
    .filter((key) => !key.startsWith("__") && object[key] !== null)
    .sort(compareText);
}

function hashOf(value: unknown): number {
  if (typeof value === "symbol" || (isRecord(value) && SIGNATURE_KEY in value)) return NOT_COMPARABLE;
  if (typeof value !== "object" || value === null) return hashOfText(JSON.stringify(value) ?? "");
  const parts = isRecord(value) ? ownKeys(value).flatMap((key) => [key, value[key]]) : (value as unknown[]);
  const hashes = parts.map(hashOf);
  return hashes.includes(NOT_COMPARABLE) ? NOT_COMPARABLE : hashOfText(hashes.join());
}

/** FNV-1a, cut to an odd number that V8 stores without a box. A node:crypto hash costs several times as much to start. */
function hashOfText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >> 2) | 1;
}
