import { addTo } from "../../model/collections";
import type { Resolver, Workspace } from "../language";
import { type Expression, type Scope, WHOLE_MODULE } from "../summary";

/** Fewer are as quick to ask in turn. */
const MANY_WILDCARDS = 8;

/** The places of a scope's wildcards: by the names that they offer, and of those that may offer any. */
interface Index {
  readonly byName: ReadonlyMap<string, readonly number[]>;
  readonly open: readonly number[];
}

/** An index holds for every program, so it lives as long as its scope. */
const indexes = new WeakMap<Scope, Index>();

/** Those of a scope's wildcards that may offer a name, so that a look-up takes no longer in a large barrel. */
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

/** Only for a module that is one file, which lists all that it exports. */
function namesOfferedBy(wildcard: Expression, resolver: Resolver, workspace: Workspace): Iterable<string> | undefined {
  if (wildcard.kind !== "import" || resolver.dependsOnProgram?.(wildcard)) return undefined;
  const module = resolver.resolve(wildcard, { entries: [] });
  const [path, ...others] = module.files;
  if (!path || others.length > 0 || "find" in module || module.external !== undefined) return undefined;
  const exports = workspace.summary(path)?.exports;
  return exports?.wildcards.length === 0 && !exports.bindings.has(WHOLE_MODULE) ? exports.bindings.keys() : undefined;
}
