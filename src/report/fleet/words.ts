import { addTo } from "../../model/collections";
import {
  describeMissing,
  type FleetError,
  fullName,
  type StoredFinding,
  type Survey,
  type SurveyedStack,
  type SurveyedTarget,
  type UncomparedProvider,
  VERDICTS,
} from "../../model/survey";
import { compareText, count, lines, quote } from "../../model/text";

const NAMED_AT_MOST = 5;

const REPAIR = lines(
  "Pulumi refuses to load a broken stack, and `pulumi state repair` cannot restore a provider. To repair it:",
  "1. Run `pulumi stack export --stack STACK --file state.json`, and keep a copy of that file.",
  "2. Put the provider's entry back into `deployment.resources`, before the resources that name it. An earlier export or the backend's history has it. Or set their `provider` to `URN::ID` of an entry for the same package, region and account.",
  "3. Run `pulumi stack import --stack STACK --file state.json`, then `pulumi preview`, which should replace nothing.",
);

/** What a stack's row says after its name. Names from state are in it, so a format has to keep it text. */
export function detailsOf({ failure, targets, uncompared = [], missingProviders = [] }: SurveyedStack): string[] {
  const ranked = targets.toSorted((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  const known =
    failure === undefined ? [...ranked.map(describeTarget), ...uncompared.map(describeUncompared)] : [failure];
  return [...missingProviders.map(describeMissing), ...known];
}

function describeUncompared({ package: name, provider, resources, deployed }: UncomparedProvider): string {
  const whose = provider === undefined ? `default ${name} provider` : `${name} provider ${quote(provider)}`;
  const places = Object.values(deployed).join(", ");
  return `${whose}: ${count(resources, "resource")}${places && ` in ${places}`}, not compared`;
}

function describeTarget({ key, verdict, deployed, pinned, resources, cause, isAllowed }: SurveyedTarget): string {
  const there = `${count(resources, "resource")}${deployed === undefined ? "" : ` in ${deployed}`}`;
  switch (verdict) {
    case "moves":
      return `${key}: ${there}, but the files say ${pinned}${isAllowed ? ", as allowMove permits" : ""}`;
    case "unpinned":
      return `${key}: ${there}, not pinned${deployed === undefined ? ", and state does not show where" : ""}`;
    case "unread":
      return `${key}: ${there}; ${cause}`;
    case "pinned":
      return `${key}: ${there}`;
  }
}

export interface FindingGroup extends Pick<StoredFinding, "policy" | "level"> {
  /** The first line of the first finding, and how many more there are. */
  readonly summary: string;
}

/** One for each policy, mandatory ones first. */
export function findingsOf({ findings }: SurveyedStack): FindingGroup[] {
  const byPolicy = new Map<string, StoredFinding[]>();
  for (const finding of findings) addTo(byPolicy, finding.policy, finding);
  const groups = [...byPolicy.values()].flatMap(([first, ...others]) => {
    const more = others.length > 0 ? ` (and ${others.length} more)` : "";
    return first ? { ...first, summary: `${first.message.split("\n")[0]}${more}` } : [];
  });
  return groups.sort((a, b) => compareText(b.level, a.level) || compareText(a.policy, b.policy));
}

export function totalsOf({ stacks, errors }: Survey): string {
  const tally = (words: readonly string[], all: readonly string[]): string =>
    words
      .map((word) => [all.filter((each) => each === word).length, word] as const)
      .flatMap(([number, word]) => (number > 0 ? `${number} ${word}` : []))
      .join(", ");
  const verdicts = stacks.map(({ verdict }) => verdict);
  const levels = stacks.flatMap(({ findings }) => findings.map(({ level }) => level));
  return [
    stacks.length > 0 ? `${count(stacks.length, "stack")}: ${tally(VERDICTS, verdicts)}.` : "No stack was surveyed.",
    ...(levels.length > 0 ? [`${count(levels.length, "finding")}: ${tally(["mandatory", "advisory"], levels)}.`] : []),
    ...(errors.length > 0 ? [`${count(errors.length, "error")}.`] : []),
  ].join(" ");
}

/** What to do next. It holds none of the user's text. */
export function adviceOn({ stacks }: Survey): string[] {
  const has = (wanted: string): boolean => stacks.some(({ verdict }) => verdict === wanted);
  const advice: [boolean, string][] = [
    [has("broken"), REPAIR],
    [
      has("moves"),
      "The next update of a stack that moves replaces or strands resources. Put the deployed value back first.",
    ],
    [has("unpinned"), "`safe-providers pin` shows the lines that pin each unpinned stack to where it is deployed."],
    [
      has("uncompared"),
      "An uncompared stack has a target that its files do not set. A preview with the pack compares it.",
    ],
    [
      stacks.some(({ findings }) => findings.length > 0),
      "`--format json` has every finding with its fix, and `safe-providers explain POLICY` says why it matters.",
    ],
  ];
  return advice.flatMap(([applies, sentence]) => (applies ? sentence : []));
}

export function describeError(error: FleetError): string {
  return withSubjects([error], error.message);
}

/** A missing CLI or login fails every stack alike, so one line names several. */
export function errorLines(errors: readonly FleetError[]): string[] {
  const byCause = new Map<string, FleetError[]>();
  for (const error of errors) addTo(byCause, error.message, error);
  return [...byCause].map(([cause, alike]) => withSubjects(alike, cause));
}

function withSubjects(errors: readonly FleetError[], cause: string): string {
  const names = errors.flatMap(({ project, stack }) =>
    project !== undefined && stack !== undefined ? fullName({ project, stack }) : (project ?? stack ?? []),
  );
  const more = names.length > NAMED_AT_MOST ? ` and ${names.length - NAMED_AT_MOST} more` : "";
  return names.length > 0 ? `${names.slice(0, NAMED_AT_MOST).join(", ")}${more}: ${cause}` : cause;
}
