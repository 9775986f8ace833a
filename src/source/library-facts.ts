// Merges the facts from a program's own analysis with the facts of the code that a library runs when it is loaded.
import type { Location } from "../model/location";
import { compareLocations } from "../model/report";
import type { SourceFacts } from "../model/source";

type Located = { readonly location: Location };

/**
 * The facts in `onLoad` that the program's own analysis lacks. Such a fact can be in a file that the analysis covered,
 * if only a bystander (see `Library`) calls that code.
 */
export function factsBeyond(onLoad: SourceFacts, own: SourceFacts, covered: ReadonlySet<string>): SourceFacts {
  const lacking = <Fact extends Located>(facts: readonly Fact[], known: readonly Located[]): Fact[] => {
    const places = new Set(known.map(placeOf));
    return facts.filter((fact) => !covered.has(fact.location.file) || !places.has(placeOf(fact)));
  };
  return {
    files: onLoad.files.filter((path) => !covered.has(path)),
    constructions: lacking(onLoad.constructions, own.constructions),
    creatingApplies: lacking(onLoad.creatingApplies, own.creatingApplies),
    awaitedOutputs: lacking(onLoad.awaitedOutputs, own.awaitedOutputs),
    strayChildren: lacking(onLoad.strayChildren, own.strayChildren),
    foreignProviders: lacking(onLoad.foreignProviders, own.foreignProviders),
    unchecked: lacking(onLoad.unchecked, own.unchecked),
    waiverComments: lacking(onLoad.waiverComments, own.waiverComments),
    garbled: onLoad.garbled.filter((path) => !covered.has(path)),
  };
}

/** The value of a helper's `apply` is known in a preview only if the bystanders also pass the helper known values. */
export function withUnknownValues(own: SourceFacts, onLoad: SourceFacts): SourceFacts {
  if (!own.creatingApplies.some(({ valueIsKnown }) => valueIsKnown)) return own;
  const unknown = new Set(onLoad.creatingApplies.filter(({ valueIsKnown }) => !valueIsKnown).map(placeOf));
  const creatingApplies = own.creatingApplies.map((each) =>
    unknown.has(placeOf(each)) ? { ...each, valueIsKnown: false } : each,
  );
  return { ...own, creatingApplies };
}

function placeOf({ location }: Located): string {
  return `${location.line}:${location.column} ${location.file}`;
}

export function inOrder(facts: SourceFacts): SourceFacts {
  const sorted = <Fact extends Located>(all: readonly Fact[]): Fact[] =>
    all.toSorted((a, b) => compareLocations(a.location, b.location));
  return { ...facts, constructions: sorted(facts.constructions), creatingApplies: sorted(facts.creatingApplies) };
}
