import { SIGNATURE_KEY } from "../knowledge/signatures";
import { type InputDigest, NOT_COMPARABLE } from "../model/deployed";
import type { Properties } from "../model/resource";
import { compareText } from "../model/text";
import { isRecord } from "../model/values";

/** What providers append to a resource's name to make a physical one. */
const RANDOM_SUFFIX = /^-?[0-9a-f]{7,8}$/;

/** Inputs that often repeat the resource's name, and then change with it. */
const DESCRIPTIVE = /^(?:tags|tagsAll|labels|description|metadata)$/;

/** Reduces the inputs of the resource called `name`, from a run or from state. */
export function digestOf(name: string, given: Properties, isSecret?: (key: string) => boolean): InputDigest {
  const inputs = withFlatMetadata(given);
  const defaults: unknown[] = Array.isArray(inputs.__defaults) ? inputs.__defaults : [];
  const keys = ownKeys(inputs);
  const hashes = keys.map((key) => {
    const value = inputs[key];
    const followsName = DESCRIPTIVE.test(key) ? mentions(value, name) : isAutoName(value, name);
    const isHidden = isSecret?.(key.startsWith("metadata.") ? "metadata" : key);
    return followsName || defaults.includes(key) || isHidden ? NOT_COMPARABLE : hashOf(value);
  });
  const object = objectHashOf(given);
  return object === undefined ? { keys, hashes } : { keys, hashes, object };
}

/** A Kubernetes object's name and namespace become inputs of their own. Its `apiVersion` and `kind` only repeat its type. */
function withFlatMetadata(inputs: Properties): Properties {
  if (!isRecord(inputs.metadata)) return inputs;
  const { name = null, namespace = null, ...metadata } = inputs.metadata;
  if (name === null) return inputs;
  return { ...inputs, apiVersion: null, kind: null, metadata, "metadata.name": name, "metadata.namespace": namespace };
}

/** Some providers put the name in lower case. */
function isAutoName(value: unknown, name: string): boolean {
  if (typeof value !== "string" || !RANDOM_SUFFIX.test(value.slice(name.length))) return false;
  return value.slice(0, name.length).toLowerCase() === name.toLowerCase();
}

function mentions(value: unknown, name: string): boolean {
  if (typeof value === "string") return value.includes(name);
  return isRecord(value) && Object.values(value).some((each) => mentions(each, name));
}

/** Which Kubernetes object a resource names, whatever its labels. */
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

export function hashOf(value: unknown): number {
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
