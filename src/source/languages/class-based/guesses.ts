import { cached, onlyOf } from "../../../model/collections";
import type { Language } from "../../language";
import { CORE } from "../../sdk";
import type { External } from "../../values";
import { externalAt } from "../../values";
import { type Guess, symbolNamed } from "./symbols";

/** What a language's standard library and common packages declare. */
export interface Libraries {
  /**
   * Namespaces for which `classes` lists every class that could pass for a resource: one that takes a string, or has an
   * `Id` or a `Name`.
   */
  readonly plain: RegExp;
  readonly classes: RegExp;
  /** Other namespaces that hold no resources. */
  readonly known: RegExp;
}

/** The core SDK's classes, except those whose name some provider uses too. */
const CORE_CLASS = new RegExp(
  "^(Output|Input(List|Map|Union|Json)?|Config|Context|Log|Urn|CustomTimeouts|StackReference|ProviderResource|" +
    "ComponentResource|(Custom|Component)?ResourceOptions|(File|String|Remote)Asset|(File|Asset|Remote)Archive)$",
);
/**
 * Core SDK names that some providers use too. If the core namespace is open, they mean the core's class, since the
 * compiler rejects an ambiguous name.
 */
const SHARED_CORE_CLASS = /^(Resource|CustomResource)$/;
const ROOT = /^(Pulumi|Pulumiverse|System|Microsoft)$|^[^A-Z]/;
const NO_RESOURCES = /\.(inputs|enums)(\.|$)/i;

/** Small packages, whose class names are distinct from those of any cloud provider. */
const CLASSES_BY_PACKAGE = new Map([
  ["random", /^Random[A-Z]/],
  ["tls", /^(PrivateKey|CertRequest|SelfSignedCert|LocallySignedCert)$/],
  ["time", /^(Rotating|Static|Offset|Sleep)$/],
  ["command", /^(Command|CopyFile|CopyToRemote)$/],
]);
/** Packages with few classes, some of whose names a cloud uses too. */
const POSSIBLE_CLASSES = new Map([
  ["docker", /Image$|^(Container|Network|Volume|Service|Secret|ServiceConfig|Plugin|Tag|Buildx\w+)$/],
  [
    "kubernetes",
    new RegExp(
      "(Patch|List|Set|Class|Binding|Review|Policy|Configuration|Template|Slice|Job|Role|Volume|Claim|Resource|Service)$|" +
        "^(Pod|CSI|Config|Resource|Node|Endpoint|Horizontal|Custom|Volume|Service|Certificate|Device|Flow|Lease|Storage)|" +
        "^(Namespace|Deployment|Secret|Ingress|Event|Chart|Release|Directory|LimitRange|Status|IPAddress|" +
        "ReplicationController|ControllerRevision|TokenRequest|ClusterTrustBundle)$",
    ),
  ],
]);
/** Packages that keep every resource in a namespace below their root. */
const NESTED_PACKAGE = /^(aws|aws-native|azure|azure-native|gcp|google-native|kubernetes)$/;

/** The commonest resources, by their full names. */
const WELL_KNOWN_CLASS = new RegExp(
  `\\.(${[
    "aws\\.(s3\\.Bucket(V2|Object|Policy)?|sqs\\.Queue|sns\\.Topic|lambda\\.Function|dynamodb\\.Table|kms\\.Key)",
    "aws\\.(iam\\.(Role|Policy|User)|ec2\\.(Vpc|Subnet|Instance|SecurityGroup|Eip)|cloudwatch\\.LogGroup|ecr\\.Repository)",
    "gcp\\.(storage\\.Bucket|pubsub\\.Topic|compute\\.(Network|Instance))",
    "azure(native)?\\.((resources|core)\\.ResourceGroup)",
  ].join("|")})$`,
  "i",
);

interface Candidate {
  readonly module: string;
  readonly package: string;
  readonly isRoot: boolean;
}

/**
 * Picks what a name that the repository does not declare stands for, from the namespaces that are open (imported with
 * `using` or `import ….*`).
 */
export function guesserFor(libraries: Libraries): NonNullable<Language["chooseGuess"]> {
  const choices = cached((open: string) =>
    cached((name: string) => choose(name, open.split(" ").filter(Boolean), libraries)),
  );
  // The members of a statically imported class are not told apart.
  return (name, guesses) =>
    choices(guesses.map(({ module, path }) => (path.length === 1 ? module : "")).join(" "))(name);
}

function choose(name: string, modules: readonly string[], libraries: Libraries): External {
  const plain = externalAt("", [name]);
  if (ROOT.test(name)) return plain;
  const candidates: Candidate[] = [];
  const others: string[] = [];
  for (const module of modules) {
    const symbol = symbolNamed(`${module}.${name}`);
    if (symbol?.package === CORE) {
      if (CORE_CLASS.test(name) || SHARED_CORE_CLASS.test(name)) return externalAt(module, [name]);
    } else if (!symbol || /\.outputs(\.|$)/i.test(module)) {
      if (!libraries.plain.test(module)) others.push(module);
    } else if (!NO_RESOURCES.test(module)) {
      candidates.push({ module, package: symbol.package, isRoot: symbol.path.length === 1 });
    }
  }
  // The compiler rejects a name that two open namespaces declare. So if a provider surely declares it, nothing else does.
  const sure = onlyOf([
    ...new Map(candidates.filter((each) => declares(each, name)).map((each) => [each.module, each])).values(),
  ]);
  if (sure) return externalAt(sure.module, [name], { rivals: "none", packages: [sure.package] } satisfies Guess);

  const possible = narrow(name, candidates);
  const [first] = possible;
  if (!first || CORE_CLASS.test(name)) return plain;

  const isKnown = (module: string): boolean => libraries.known.test(module) || /\.outputs(\.|$)/i.test(module);
  const mayBeStandard = others.length > 0 || libraries.classes.test(name);
  const rivals = !others.every(isKnown) ? "unknown" : mayBeStandard ? "libraries" : "none";
  const packages = [...new Set(possible.map((each) => each.package))];
  return externalAt(first.module, [name], { rivals, packages } satisfies Guess);
}

function declares({ module, package: pulumiPackage, isRoot }: Candidate, name: string): boolean {
  if (name === "Provider") return isRoot;
  if (pulumiPackage === "time") return CLASSES_BY_PACKAGE.get(pulumiPackage)?.test(name) === true;
  return WELL_KNOWN_CLASS.test(`${module}.${name}`);
}

function narrow(name: string, candidates: readonly Candidate[]): readonly Candidate[] {
  if (/^Provider(Args)?$/.test(name)) {
    const roots = candidates.filter(({ isRoot }) => isRoot);
    return roots.length > 0 ? roots : candidates;
  }
  if (/Functions$|^(Get|List)[A-Z]/.test(name)) return candidates;
  const named = candidates.filter((each) => CLASSES_BY_PACKAGE.get(each.package)?.test(name));
  if (named.length > 0) return named;
  const left = candidates.filter(
    (each) => !CLASSES_BY_PACKAGE.has(each.package) && !(each.isRoot && NESTED_PACKAGE.test(each.package)),
  );
  const possible = left.filter((each) => POSSIBLE_CLASSES.get(each.package)?.test(name) ?? true);
  return possible.length > 0 ? possible : left;
}
