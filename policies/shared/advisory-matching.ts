import type { Advisory, BuiltInAdvisory } from "../../src/knowledge/advisories";
import { CouldNotTell } from "../../src/model/could-not-tell";
import type { ProjectFiles, Run } from "../../src/model/policy";
import type { PinnedVersion } from "../../src/model/project";
import type { ProviderReference, Resource } from "../../src/model/resource";
import type { Construction } from "../../src/model/source";
import { lines } from "../../src/model/text";
import { providerPackage, providerType } from "../../src/model/urn";
import { givenInputs } from "../../src/model/values";
import { constructs } from "./constructions";
import { isDefaultProvider, usersOfDefaultProvider } from "./providers";
import { admitsSome, inRange, isSurelyIn, versionOf } from "./versions";

/**
 * `pulumi package add terraform-provider hashicorp/aws` gives a provider of the usual type with Terraform's version
 * number. An audit has no files to say so, but its resources are all in the `index` module, where these packages have none.
 */
const PARAMETERIZED_TYPE = /^(?:aws|kubernetes):index\//;

export interface EngineMatch {
  readonly advisory: BuiltInAdvisory;
  readonly provider: ProviderReference;
  readonly version: string;
}

/** The advisories that affect a resource, at the version of its provider. */
export function matchResource(advisories: readonly Advisory[], resource: Resource, run: Run): EngineMatch[] {
  const isProvider = providerPackage(resource) !== undefined;
  const provider = isProvider ? resource : resource.provider;
  if (!provider || PARAMETERIZED_TYPE.test(resource.type)) return [];
  const pulumiPackage = providerPackage(provider);
  return advisories.flatMap((advisory) => {
    if (advisory.package !== pulumiPackage) return [];
    if (advisory.resources ? !advisory.resources.some((type) => sameType(type, resource.type)) : isProvider) return [];
    if (!hasInputs(advisory, (inputs) => givenInputs(resource.props, inputs))) return [];
    if (advisory.explicitOnly && isDefaultProvider(provider, run)) return [];
    const version = versionOf(provider);
    if (version === undefined || !inRange(version, advisory.range)) return [];
    return isUpstreamVersion(advisory.package, version, run) ? [] : [{ advisory, provider, version }];
  });
}

/** Whether the number is that of a parameterized provider, which to the engine looks like Pulumi's of the same name. */
function isUpstreamVersion(pulumiPackage: string, version: string, { files }: Run): boolean {
  if (files instanceof CouldNotTell) return false;
  return files.versions.some(
    (pin) => pin.kind === "upstream" && pin.package === pulumiPackage && inRange(version, pin.version),
  );
}

export interface FilesMatch {
  readonly advisory: Advisory;
  readonly pin: PinnedVersion;
  /** Never empty. */
  readonly affected: readonly Construction[];
}

/** The advisories that affect something in the source, at every version that the project allows. */
export function matchFiles(advisories: readonly Advisory[], files: ProjectFiles): FilesMatch[] {
  return advisories.flatMap((advisory) =>
    files.versions
      .filter((pin) => pin.package === advisory.package && isSurelyIn(pin, advisory.range))
      .map((pin) => ({ advisory, pin, affected: affectedConstructions(advisory, pin, files) }))
      .filter(({ affected }) => affected.length > 0)
      .slice(0, 1),
  );
}

/** For each advisory that the files can neither confirm nor rule out: the first resource that it may affect. */
export function undecidedInFiles(
  advisories: readonly Advisory[],
  files: ProjectFiles,
): { advisory: Advisory; made: Construction }[] {
  return advisories.flatMap((advisory) => {
    const exposed = files.source.constructions.filter((made) => made.reachable && isExposed(made, advisory));
    const pins = exposed.length > 0 ? files.versions.filter((pin) => pin.package === advisory.package) : [];
    const isOpen = (pin: PinnedVersion): boolean =>
      pin.kind === "range" && !isSurelyIn(pin, advisory.range) && admitsSome(pin.version, advisory.range);
    const made = exposed.find((each) => {
      if (each.language === "yaml")
        return each.versionOption === undefined && !pins.some(({ kind }) => kind === "upstream");
      return pins.length === 0 || pins.some(isOpen) || each.options.given.includes("version");
    });
    return made ? [{ advisory, made }] : [];
  });
}

/** Whether an advisory would affect a construction, at one of its versions. */
function isExposed(made: Construction, advisory: Advisory): boolean {
  return (
    made.package === advisory.package &&
    (advisory.resources?.some((type) => constructs(made, type)) ?? made.kind === "resource") &&
    hasInputs(advisory, (inputs) => inputs.filter((input) => made.inputs.given.includes(input))) &&
    !(advisory.explicitOnly && made.kind !== "provider" && !made.options.given.includes("provider"))
  );
}

function affectedConstructions(advisory: Advisory, pin: PinnedVersion, files: ProjectFiles): Construction[] {
  const own = files.source.constructions.filter((made) => made.package === advisory.package);
  // The `version` option overrides the lock file, on a resource or on the provider that it may be using.
  const setsVersion = (made: Construction): boolean => made.options.given.includes("version");
  const providerSetsVersion = own.some((made) => made.kind === "provider" && setsVersion(made));
  const runsOnPin = (made: Construction): boolean => {
    // A YAML program has no lock file, only such options.
    if (made.language === "yaml") return made.versionOption === pin.version;
    return !setsVersion(made) && (made.kind === "provider" || made.usesDefaultProvider || !providerSetsVersion);
  };
  const affected = own.filter((made) => isExposed(made, advisory) && runsOnPin(made));
  const user = affected.length === 0 && userOfAffectedDefaultProvider(advisory, files);
  return user && runsOnPin(user) ? [user] : affected;
}

/**
 * A default provider has no construction, so a resource that uses it is reported. Its inputs are the stack's config.
 */
function userOfAffectedDefaultProvider(advisory: Advisory, files: ProjectFiles): Construction | undefined {
  if (advisory.explicitOnly || !advisory.resources?.includes(providerType(advisory.package))) return undefined;
  const configured =
    !advisory.inputs ||
    files.stacks.some(({ config }) =>
      hasInputs(advisory, (inputs) => inputs.filter((input) => config.has(`${advisory.package}:${input}`))),
    );
  return configured ? usersOfDefaultProvider(files.source, advisory.package)[0] : undefined;
}

function hasInputs(advisory: Advisory, given: (inputs: readonly string[]) => readonly string[]): boolean {
  return !advisory.inputs || given(advisory.inputs).length >= (advisory.minInputs ?? 1);
}

/** Pulumi prints `aws:s3/bucket:Bucket` as `aws:s3:Bucket`, so that is what people copy into an advisory. */
function sameType(listed: string, type: string): boolean {
  return listed === type || listed === type.replace(/\/[^:]*/, "");
}

/** Names an advisory in a subject or a baseline. */
export function advisoryKey({ package: pulumiPackage, range, resources = [], inputs = [] }: Advisory): string {
  return [pulumiPackage, range, ...resources, ...inputs].join(" ");
}

/** The part of a message that an advisory supplies. */
export function harmAndRecovery(
  { harm, recovery, source, stateFrom }: Advisory,
  ...cautions: readonly string[]
): string {
  const condition = stateFrom
    ? [`That applies only to a deployed resource whose state was written by ${stateFrom}.`]
    : [];
  return lines(harm, ...condition, `Fix: ${recovery}`, ...cautions, ...(source ? [`See ${source}`] : []));
}
