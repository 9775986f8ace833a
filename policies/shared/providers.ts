import { addTo, cachedWeakly } from "../../src/model/collections";
import { CouldNotTell } from "../../src/model/could-not-tell";
import type { Run } from "../../src/model/policy";
import type { ProviderReference, StackResource } from "../../src/model/resource";
import type { Construction, SourceFacts } from "../../src/model/source";
import { hasDefaultProviderUrn, providerPackage } from "../../src/model/urn";
import { isGiven } from "../../src/model/values";

/**
 * Whether the engine made this provider from the stack's config. Only its URN shows that, and a program can imitate the
 * URN.
 */
export function isDefaultProvider(provider: ProviderReference, run: Run): boolean {
  const pulumiPackage = providerPackage(provider);
  if (pulumiPackage === undefined || !hasDefaultProviderUrn(provider)) return false;
  if (provider.name !== "default") return true;
  // The engine puts the version that a resource asks for into the name, but not one from the stack's config.
  if (isGiven(provider.props.version) && !run.stack?.config.has(`${pulumiPackage}:version`)) return false;
  return !knownConstructions(run).some(
    (made) => made.kind === "provider" && made.package === pulumiPackage && made.name === "default",
  );
}

/**
 * The program's constructions, for checks that also work without them. If the source could not be read,
 * `unchecked-source` says so.
 */
export function knownConstructions({ files }: Run): readonly Construction[] {
  return files instanceof CouldNotTell ? [] : files.source.constructions;
}

/** The constructions that the program reaches and that surely use the package's default provider. */
export function usersOfDefaultProvider(source: SourceFacts, pulumiPackage: string): Construction[] {
  return reachedOf(source, pulumiPackage).filter((made) => made.kind !== "provider" && made.usesDefaultProvider);
}

/** A package's constructions that the program reaches. Those of the program's own classes have no package. */
export function reachedOf(source: SourceFacts, pulumiPackage: string | undefined): readonly Construction[] {
  return reachedByPackage(source).get(pulumiPackage) ?? [];
}

const reachedByPackage = cachedWeakly(({ constructions }: SourceFacts) => {
  const byPackage = new Map<string | undefined, Construction[]>();
  for (const made of constructions) if (made.reachable) addTo(byPackage, made.package, made);
  return byPackage;
});

/**
 * The first managed resource whose outputs went into an input. Stack references and other providers are known in every
 * preview. A component only hands on values: where one is its child's, the engine lists that child too.
 */
export function managedSourceOf(
  resource: StackResource,
  input: string,
  stack: readonly StackResource[],
): StackResource | undefined {
  const isComponent = ({ provider, type }: StackResource): boolean =>
    provider === undefined && stack.some(({ urn }) => urn.includes(`${type}$`));
  return resource.propertyDependencies[input]?.find(
    (source) =>
      source.type !== "pulumi:pulumi:StackReference" && providerPackage(source) === undefined && !isComponent(source),
  );
}
