import { type Identity, identitiesReader } from "../knowledge/owned-objects";
import { type CloudObjects, NOT_COMPARABLE } from "../model/deployed";
import type { Properties } from "../model/resource";
import { hashOf } from "./digest";

/** The cloud objects that a resource's inputs name, from a run or from state. `undefined` for most types. */
export function objectsOf(resource: { readonly type: string; readonly props: Properties }): CloudObjects | undefined {
  const read = identitiesReader(resource.type);
  if (!read) return undefined;
  const { owns, relies, isGlobal } = read(resource.props);
  const known = owns.flatMap(keyOf);
  const { region } = resource.props;
  return {
    owns: known,
    relies: relies.flatMap(keyOf),
    isWhole: known.length === owns.length,
    isGlobal,
    region: typeof region === "string" ? hashOf(region) : undefined,
  };
}

/** The prefix shared by the keys of all objects on one holder, such as a role or a bucket. */
export function holderOf(object: string): string {
  return object.split(" ", 2).join(" ");
}

/** No key where a value is unknown or encrypted. */
function keyOf([sort, ...values]: Identity): string[] {
  const hashes = values.map(hashOf);
  return hashes.includes(NOT_COMPARABLE) ? [] : [[sort, ...hashes].join(" ")];
}
