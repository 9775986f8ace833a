import { isCustomResource } from "../../knowledge/custom-resources";
import { once } from "../../model/collections";
import type { Construction, ForeignProvider } from "../../model/source";
import type { Call, Expression } from "../summary";
import type { AnalysedProgram } from "./program";

/** The custom resources for which every possible value of the `provider` option is a provider of another package. */
export function foreignProviders({ evaluator, trace, constructions }: AnalysedProgram): ForeignProvider[] {
  const providers = [...constructions.values()].filter(({ kind }) => kind === "provider");
  const provided = [...new Set(providers.flatMap((made) => made.package ?? []))];
  if (provided.length === 0) return [];
  const all = [...constructions];
  const valuesOf = (call: Call, made: Construction, option: string): Expression[] => {
    if (!made.options.given.includes(option)) return [];
    const { given } = evaluator.language.partsOf(call, made, evaluator).options;
    return given.flatMap(({ key, value }) => (key === option ? value : []));
  };
  const parents = once(() => {
    const given = all.flatMap(([call, made]) => valuesOf(call, made, "parent"));
    return new Set(given.flatMap((parent) => trace.originsOf(parent)));
  });

  // Cached, since many resources share one variable. `undefined` in a list stands for an unknown package.
  const known = new Map<object, (string | undefined)[]>();
  const packagesOf = (provider: Expression): (string | undefined)[] => {
    const key = (provider.kind === "name" && trace.bindingsOf(provider)[0]) || provider;
    if (!known.has(key)) {
      const origins = trace.originsOf(provider).filter(({ kind }) => kind !== "literal");
      const classes = origins.map((origin) => (origin.kind === "call" ? evaluator.resourceOf(origin) : undefined));
      known.set(key, [...new Set(classes.map((each) => (each?.kind === "provider" ? each.package : undefined)))]);
    }
    return known.get(key) ?? [];
  };

  return all.flatMap(([call, made]) => {
    if (made.kind === "provider" || !made.package || !isCustomResource(made.package, made.className)) return [];
    if (provided.every((each) => each === made.package)) return [];
    const packages = valuesOf(call, made, "provider").flatMap(packagesOf);
    const [first] = packages;
    if (first === undefined || packages.includes(undefined) || packages.includes(made.package)) return [];
    const isMeant =
      evaluator.language.handsOnForeignProvider && (made.options.given.includes("providers") || parents().has(call));
    return isMeant ? [] : { location: made.location, made, providerPackage: first };
  });
}
