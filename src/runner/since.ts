import { isFolder } from "../files/folders";
import { withTree } from "../files/tree";
import { isSourceFile } from "../knowledge/extensions";
import { addTo } from "../model/collections";
import { CouldNotTell } from "../model/could-not-tell";
import type { Report, ReportedFinding } from "../model/report";
import { lines } from "../model/text";
import { describeGain, entryFor, type Match, matchEntries } from "../waivers/baseline-match";
import { type JudgedUnit, tally } from "../waivers/baseline-update";
import type { Base, History } from "./history";

type Findings = Pick<Report, "findings" | "waived">;

/**
 * Leaves out the findings that the base has. `check` runs on the base's files, and only for units that have findings
 * now. A file that cannot be read in the base has no findings there, so its current findings count as new.
 */
export async function newSince(
  today: Findings,
  units: readonly JudgedUnit[],
  history: History,
  check: (paths: string[]) => Promise<Findings>,
): Promise<Findings> {
  // For each parent of a merge, the folders to check in each repository. Usually there is one parent.
  const parents: Map<Base, string[]>[] = [];
  for (const { files, judgedPolicies } of units) {
    const first = history.baseOf(files.dir);
    if (
      !first ||
      first instanceof CouldNotTell ||
      judgedPolicies.every(({ judgedFindings }) => judgedFindings.length === 0)
    )
      continue;
    [first, ...first.merging].forEach((base, index) => {
      // A folder that the base lacks may have had any other name.
      const folder = withTree(base.tree, () => isFolder(files.dir)) ? files.dir : base.root;
      addTo((parents[index] ??= new Map<Base, string[]>()), base, folder);
    });
  }
  const fresh: Map<ReportedFinding, string>[] = [];
  for (const folders of parents) {
    const earlier: Findings[] = [];
    for (const [base, paths] of folders) earlier.push(await withTree(base.tree, () => check(paths)));
    // A finding whose waiver has been taken away is new.
    const open = earlier.flatMap(({ findings }) => findings);
    const all = [...open, ...earlier.flatMap(({ waived }) => waived)];
    fresh.push(new Map([...without(today.findings, open), ...without(today.waived, all)]));
  }
  const newToAll = <Finding extends ReportedFinding>(findings: readonly Finding[]): Finding[] =>
    findings
      .filter((finding) => fresh.every((each) => each.has(finding)))
      .map((finding) => ({ ...finding, message: fresh[0]?.get(finding) ?? finding.message }));
  return { findings: newToAll(today.findings), waived: newToAll(today.waived) };
}

/**
 * The findings that are new, each with its message. The earlier ones serve as a baseline, so that moved lines and
 * renamed files make nothing new.
 */
function without(
  findings: readonly ReportedFinding[],
  earlier: readonly ReportedFinding[],
): [ReportedFinding, string][] {
  const dir = process.cwd();
  const entries = tally(earlier.map((finding) => entryFor(finding.policy, scoped(finding), dir)));
  const matches = new Map<ReportedFinding, Match>();
  for (const policy of new Set(findings.map((finding) => finding.policy))) {
    const own = findings.filter((each) => each.policy === policy).map((finding) => ({ ...scoped(finding), finding }));
    for (const [{ finding }, match] of matchEntries(policy, own, entries, dir)) matches.set(finding, match);
  }
  return findings.flatMap((finding): [ReportedFinding, string][] => {
    const match = matches.get(finding);
    if (!match) return [[finding, finding.message]];
    return match.gained.length > 0 ? [[finding, lines(finding.message, describeGain(match))]] : [];
  });
}

/** Every project has a Pulumi.dev.yaml, so a deleted one must not be mistaken for the old path of another project's. */
function scoped(finding: ReportedFinding): ReportedFinding {
  const { location, identity, projects } = finding;
  return isSourceFile(location.file) ? finding : { ...finding, identity: JSON.stringify([identity, projects]) };
}
