import type { Location } from "../../src/model/location";
import type { Construction, SourceFacts } from "../../src/model/source";
import { leaningOnProvider } from "./own-project";
import { reachedOf, usersOfDefaultProvider } from "./providers";

/** By provider package: the packages of components that create their resources with it. */
const COMPONENT_PACKAGES = new Map([["aws", ["awsx", "eks", "aws-apigateway"]]]);

/** The first resource that surely takes its target from a package's default provider. */
export function userOfDefaultProvider(source: SourceFacts, pulumiPackage: string): Construction | undefined {
  const [direct] = leaningOnProvider(usersOfDefaultProvider(source, pulumiPackage));
  if (direct) return direct;
  // A file that imports a provider's whole namespace most likely uses its classes. If the program makes no explicit
  // provider, they run on the default one.
  const guessed = makesProvider(source, pulumiPackage)
    ? []
    : possiblyOf(source, pulumiPackage).filter(({ possiblePackages }) => possiblePackages?.length === 1);
  const components = (COMPONENT_PACKAGES.get(pulumiPackage) ?? []).flatMap((name) => reachedOf(source, name));
  return [...resourcesOf(source, pulumiPackage), ...components, ...guessed].find((made) =>
    made.inheritsDefaultProvider?.(pulumiPackage),
  );
}

/** Where no resource surely uses a package's default provider: why one may do so all the same. */
export function doubtAboutDefaultProvider(
  source: SourceFacts,
  pulumiPackage: string,
): { reason: string; location: Location } | undefined {
  const resources = resourcesOf(source, pulumiPackage).filter(({ usesDefaultProvider }) => !usesDefaultProvider);
  const transform = resources.find(({ undecidedBy }) => undecidedBy)?.undecidedBy;
  if (transform) {
    return { reason: `A transform may or may not give each ${pulumiPackage} resource a provider`, location: transform };
  }
  const guessed = possiblyOf(source, pulumiPackage).find((made) => made.inheritsDefaultProvider?.(pulumiPackage));
  if (guessed) {
    const reason = `This resource's class may come from ${pulumiPackage} or from another namespace that this file imports`;
    return { reason, location: guessed.location };
  }
  // Where the program makes a provider, a parent or options that we cannot follow most likely supply it.
  if (makesProvider(source, pulumiPackage)) return undefined;
  const orphan = [...resources, ...possiblyOf(source, pulumiPackage)].find(
    ({ options }) => !options.given.includes("provider"),
  );
  const reason = `No ${pulumiPackage} provider was found in the source, but this resource's parent or options could supply one`;
  return orphan && { reason, location: orphan.location };
}

function resourcesOf(source: SourceFacts, pulumiPackage: string): Construction[] {
  return leaningOnProvider(reachedOf(source, pulumiPackage).filter(({ kind }) => kind !== "provider"));
}

/** The resources whose class may be the package's, though the source does not prove it. */
function possiblyOf(source: SourceFacts, pulumiPackage: string): Construction[] {
  const possible = reachedOf(source, undefined).filter(
    ({ kind, possiblePackages }) => kind === "resource" && possiblePackages?.includes(pulumiPackage),
  );
  return leaningOnProvider(possible.map((made) => ({ ...made, package: pulumiPackage })));
}

/** A provider class of the program's own does not show its package, so it may be for any. */
function makesProvider(source: SourceFacts, pulumiPackage: string): boolean {
  return [pulumiPackage, undefined].some((each) => reachedOf(source, each).some(({ kind }) => kind === "provider"));
}
