import { addTo } from "../../model/collections";
import type { Resolver, Workspace } from "../language";
import { type Expression, type Scope, WHOLE_MODULE } from "../summary";

/** With fewer wildcards than this, a linear search is as fast as an index. */
const MANY_WILDCARDS = 8;

/**
 * Positions in a scope's `wildcards`. `byName` has those that export each name, and `open` those that may export any
 * name.
 */
interface Index {
  readonly byName: ReadonlyMap<string, readonly number[]>;
  readonly open: readonly number[];
}

/** An index holds for every program, so it lives as long as its scope. */
const indexes = new WeakMap<Scope, Index>();

/** The wildcards of a scope that may export a name. An index keeps the lookup fast even in a large barrel. */
export function wildcardsOffering(
  scope: Scope,
  name: string,
  resolver: Resolver,
  workspace: Workspace,
): readonly Expression[] {
  const { wildcards } = scope;
  if (wildcards.length < MANY_WILDCARDS) return wildcards;
  let index = indexes.get(scope);
  if (!index) indexes.set(scope, (index = indexOf(wildcards, resolver, workspace)));
  if (index.open.length === wildcards.length) return wildcards;
  const places = [...index.open, ...(index.byName.get(name) ?? [])].sort((a, b) => a - b);
  return places.map((place) => wildcards[place] as Expression);
}

function indexOf(wildcards: readonly Expression[], resolver: Resolver, workspace: Workspace): Index {
  const byName = new Map<string, number[]>();
  const open: number[] = [];
  wildcards.forEach((wildcard, place) => {
    const names = namesOfferedBy(wildcard, resolver, workspace);
    if (!names) open.push(place);
    for (const name of names ?? []) addTo(byName, name, place);
  });
  return { byName, open };
}

/** The names that a wildcard exports, or `undefined` unless its module is one file that lists all its exports. */
function namesOfferedBy(wildcard: Expression, resolver: Resolver, workspace: Workspace): Iterable<string> | undefined {
  if (wildcard.kind !== "import" || resolver.dependsOnProgram?.(wildcard)) return undefined;
  const module = resolver.resolve(wildcard, { entries: [] });
  const [path, ...others] = module.files;
  if (!path || others.length > 0 || "find" in module || module.external !== undefined) return undefined;
  const exports = workspace.summary(path)?.exports;
  return exports?.wildcards.length === 0 && !exports.bindings.has(WHOLE_MODULE) ? exports.bindings.keys() : undefined;
}
