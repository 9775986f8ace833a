import { resourcesMayNameTarget, takesProject } from "../../src/knowledge/gcp-projects";
import { CouldNotTell, type Told } from "../../src/model/could-not-tell";
import type { EngineFinding } from "../../src/model/finding";
import type { Run } from "../../src/model/policy";
import type { ProviderReference, Resource, StackResource } from "../../src/model/resource";
import type { Construction, SourceFacts } from "../../src/model/source";
import { providerPackage } from "../../src/model/urn";
import { isGiven } from "../../src/model/values";
import { classNameOf } from "./constructions";

// A GCP program may leave the project off its provider and name it on every resource, so whether such a provider is
// reported depends on its resources.

function isGcpProvider(provider: ProviderReference): boolean {
  return resourcesMayNameTarget(providerPackage(provider));
}

const gcpProviders = (): Set<string> => new Set();

/**
 * The provider whose target should be checked now: the resource itself if it is a provider other than GCP's, or else
 * its GCP provider, if this is the first resource to take that provider's project.
 */
export function providerDue(resource: Resource, run: Run): ProviderReference | undefined {
  const { type, provider } = resource;
  if (isGcpProvider(resource)) run.remember(gcpProviders).add(resource.urn);
  if (providerPackage(resource) !== undefined) return isGcpProvider(resource) ? undefined : resource;
  if (!provider || !isGcpProvider(provider) || isGiven(resource.props.project)) return undefined;
  return takesProject(type.split(/[:/]/)[1], classNameOf(type)) && run.firstTime(provider.urn) ? provider : undefined;
}

/** Whether `checkLeftOver` may find anything. An audit need not have shown its resources one by one. */
export function mayHaveLeftOver(run: Run): boolean {
  return !run.stack || run.remember(gcpProviders).size > 0;
}

/** Checks the GCP providers that have no resources, since only lookups use them. */
export function checkLeftOver(
  resources: readonly StackResource[],
  check: (provider: ProviderReference) => Told<EngineFinding[]>,
): Told<EngineFinding[]> {
  const used = new Set(resources.map(({ provider }) => provider?.urn));
  const results = resources.filter((resource) => isGcpProvider(resource) && !used.has(resource.urn)).map(check);
  const findings = results.flatMap((result) => (result instanceof CouldNotTell ? [] : result));
  return findings.length > 0 ? findings : (results.find((result) => result instanceof CouldNotTell) ?? []);
}

/** The resources among `users` that certainly take their target from their provider. */
export function leaningOnProvider(users: readonly Construction[]): Construction[] {
  const someNameIt = users.some(namesProject);
  return users.filter((made) => {
    if (!resourcesMayNameTarget(made.package)) return true;
    if (namesProject(made) || (!made.inputs.complete && someNameIt)) return false;
    // A class that is imported by its bare name could be any module's.
    const module = made.label
      .toLowerCase()
      .split(/[.:/]/)
      .at(made.language === "yaml" ? 1 : -2);
    return module === undefined && !someNameIt ? true : takesProject(module, made.className);
  });
}

function namesProject({ inputs }: Construction): boolean {
  return inputs.given.includes("project");
}

/** Whether an explicit provider has resources, or may have, and none of them surely takes its project. */
export function isSparedByItsResources(provider: Construction, { constructions }: SourceFacts): boolean {
  if (!resourcesMayNameTarget(provider.package)) return false;
  const others = constructions.filter(
    (made) => made.package === provider.package && made.kind === "resource" && !made.usesDefaultProvider,
  );
  const { file, line, column } = provider.location;
  const users = others.filter(({ providerAt }) =>
    providerAt?.some((at) => at.file === file && at.line === line && at.column === column),
  );
  if (users.length > 0) return leaningOnProvider(users).length === 0;
  // The other resources may get this provider from a parent, or through options that we cannot follow.
  return others.some((made) => !made.providerAt && namesProject(made));
}
