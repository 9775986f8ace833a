import type { MissingProvider } from "./deployed";
import type { ActiveLevel, RunError } from "./report";
import { count, quote } from "./text";
import { nameInUrn, typesInUrn } from "./urn";

/** Worst first. */
export const VERDICTS = ["broken", "moves", "unpinned", "unread", "uncompared", "pinned", "empty"] as const;
export type StackVerdict = (typeof VERDICTS)[number];

/** All that one `survey` has to say. From state it holds only names and labels, which are safe to print. */
export interface Survey {
  /** Worst first. */
  readonly stacks: readonly SurveyedStack[];
  readonly errors: readonly FleetError[];
}

export interface StackName {
  readonly project: string;
  /** As `--stack` takes it: after its organisation, where that is not the user's default. */
  readonly stack: string;
}

/** Its message gives only the cause, without the project's or the stack's name. */
export interface FleetError extends RunError, Partial<StackName> {}

export interface SurveyedStack extends StackName {
  /** The absolute paths of the project's folder and of the stack's file, which may not exist. */
  readonly dir: string;
  readonly file: string;
  readonly verdict: StackVerdict;
  /** Why the stack could not be assessed at all. */
  readonly failure?: string;
  /** The deployed resources and components, without providers. */
  readonly resources: number;
  /** How many of them the verdict is about. */
  readonly atRisk: number;
  readonly targets: readonly SurveyedTarget[];
  readonly uncompared?: readonly UncomparedProvider[];
  /** Only where the stack is `broken`. */
  readonly missingProviders?: readonly MissingProvider[];
  /** One for each setting that the files do not pin. */
  readonly openings: readonly Opening[];
  readonly findings: readonly StoredFinding[];
}

/** The resources of a default provider that are in one place, and how the files' value compares with that place. */
export interface SurveyedTarget {
  /** Such as `aws:region`. */
  readonly key: string;
  readonly verdict: Exclude<StackVerdict, "broken" | "uncompared" | "empty">;
  readonly deployed?: string;
  readonly pinned?: string;
  readonly resources: number;
  /** Why it is `unread`. */
  readonly cause?: string;
  /** Whether `allowMove` names this move. */
  readonly isAllowed?: boolean;
}

/** A provider whose targets the program or the shell chooses, so that the files say nothing of them. */
export interface UncomparedProvider {
  readonly package: string;
  /** Its name. A default provider has none. */
  readonly provider?: string;
  readonly resources: number;
  /** By a key such as `aws:region`: the places that state shows. */
  readonly deployed: Readonly<Record<string, string>>;
}

export type PinValue = string | readonly string[];

/** The value that would pin a key to where the stack is deployed, or why there is none. */
export type Opening = { readonly key: string } & ({ readonly value: PinValue } | { readonly obstacle: string });

export interface StoredFinding {
  readonly policy: string;
  readonly level: ActiveLevel;
  readonly message: string;
  readonly urn: string;
}

/** What `pin` did, or would do, to one stack file. */
export interface FilePins {
  readonly file: string;
  readonly stacks: readonly StackName[];
  readonly values: ReadonlyMap<string, PinValue>;
  /** For each key that was left unchanged, a sentence that says why. */
  readonly left: readonly string[];
}

export interface Pinning {
  readonly files: readonly FilePins[];
  readonly isWritten: boolean;
  readonly errors: readonly FleetError[];
}

export function fullName({ project, stack }: StackName): string {
  const [organization, name] = stack.split("/");
  return name === undefined ? `${project}/${stack}` : `${organization}/${project}/${name}`;
}

export function describeMissing({ urn, id, resources }: MissingProvider): string {
  const pulumiPackage = typesInUrn(urn).split(":").at(-1);
  const provider = `the ${pulumiPackage} provider ${quote(nameInUrn(urn))} with the ID ${quote(id)}`;
  return `state lacks ${provider}, which ${count(resources, "resource names", "resources name")}`;
}

/** Why a stack is `broken` or `unread`. */
export function causeOf({ verdict, failure, targets, missingProviders = [] }: SurveyedStack): string | undefined {
  if (verdict === "broken") return missingProviders.map(describeMissing).join("; ");
  const causes = new Set(targets.flatMap(({ key, cause }) => (cause ? `${key}: ${cause}` : [])));
  return verdict === "unread" ? (failure ?? [...causes].join("; ")) : undefined;
}

/** Text that no version of YAML takes for a number, a date, a boolean or null. */
const PLAIN_IN_YAML = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*$/i;

/** The lines that go under `config:`. Quotes keep an account ID's leading zero. */
export function configLines(values: ReadonlyMap<string, PinValue>): string[] {
  const spelt = (value: PinValue): string =>
    typeof value === "string" && PLAIN_IN_YAML.test(value) ? value : JSON.stringify(value);
  return [...values].map(([key, value]) => `${key}: ${spelt(value)}`);
}
