import { isTestFile } from "../../src/knowledge/test-files";
import { cached } from "../../src/model/collections";
import type { Run } from "../../src/model/policy";
import type { ProviderReference } from "../../src/model/resource";
import type { Construction, SourceFacts } from "../../src/model/source";
import { providerPackage } from "../../src/model/urn";
import { knownConstructions } from "./providers";

/** The last part of a type token: `Bucket` for `aws:s3/bucket:Bucket`. */
export function classNameOf(type: string): string {
  return type.slice(type.lastIndexOf(":") + 1);
}

const partsOfType = cached((type: string) => type.toLowerCase().split(":"));

/** Whether a construction makes a resource of a type such as `gcp:compute/instance:Instance`. */
export function constructs(made: Construction, type: string): boolean {
  const provided = providerPackage({ type });
  if (provided !== undefined) return made.kind === "provider" && made.package === provided;
  const [pulumiPackage, module = "", className = ""] = partsOfType(type);
  if (made.kind !== "resource" || made.package !== pulumiPackage) return false;
  return made.className.toLowerCase() === className && mayBeInModule(made.label, module);
}

/** Tells `gcp.compute.Instance` from `gcp.redis.Instance`. A class imported by its bare name could be either. */
function mayBeInModule(label: string, module: string): boolean {
  const qualifier = label.toLowerCase().replace(/[^.:]*$/, "");
  const parts = module.split("/");
  return qualifier === "" || parts[0] === "index" || parts.some((part) => qualifier.includes(part));
}

/** The subject of a finding about one construction. Constructions of one class with computed names share a subject. */
export function sourceSubject(made: Construction): string {
  return subject(kindInSource(made), made.name);
}

/** The subject that `sourceSubject` gives to the construction that this resource most likely came from. */
export function engineSubject(resource: ProviderReference, run: Run): string {
  const provided = providerPackage(resource);
  const kind = provided ?? classNameOf(resource.type);
  const isMade = (as: string, name: string | undefined): boolean =>
    knownConstructions(run).some((made) => made.name === name && kindInSource(made).toLowerCase() === as.toLowerCase());
  if (isMade(kind, resource.name)) return subject(kind, resource.name);
  const isOwn = provided !== undefined && !isMade(kind, undefined) && isMade(OWN_PROVIDER, undefined);
  return subject(isOwn ? OWN_PROVIDER : kind, undefined);
}

/** The constructions of an SDK's provider class that an explicit provider may have come from. */
export function constructionsOf(provider: ProviderReference, run: Run): Construction[] {
  const wanted = engineSubject(provider, run);
  return knownConstructions(run).filter((made) => constructs(made, provider.type) && sourceSubject(made) === wanted);
}

/** The providers in a program's source, less those that only its unit tests make, which reach no cloud. */
export function providersIn({ constructions }: SourceFacts): Construction[] {
  return constructions.filter(
    (made) => made.kind === "provider" && (made.reachable || !isTestFile(made.location.file)),
  );
}

/** A provider class of the program's own does not show its package, so it may stand for any. */
const OWN_PROVIDER = "own provider";

function kindInSource(made: Construction): string {
  return made.kind === "provider" ? (made.package ?? OWN_PROVIDER) : made.className;
}

function subject(kind: string, name: string | undefined): string {
  return JSON.stringify([kind.toLowerCase(), name]);
}

/** Whether a provider's inputs pass a test on some code paths, and fail it on others. */
export function holdsOnlySometimes(made: Construction, test: (keys: readonly string[]) => boolean): boolean {
  const branches = made.inputsOnEachBranch ?? [];
  return branches.some(test) && !branches.every(test);
}
