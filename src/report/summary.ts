import { displayPath } from "../files/paths";
import { countEach } from "../model/collections";
import { checkedNothing, type Report } from "../model/report";
import { compareText, count, printable } from "../model/text";
import { summariseWaivers } from "../waivers/judge";

/** The most baseline files that the summary names. */
const LISTED = 10;

/** Findings by policy and by project, most first. A finding in shared code counts for each of its projects. */
export function totals({ findings }: Report): string[] {
  const byPolicy = findings.map(({ policy, level }) => `${policy} (${level})`);
  const byProject = findings.flatMap(({ projects }) => (projects.length > 0 ? projects : ["(no project)"]));
  return findings.length === 0 ? [] : ["By policy:", ...ranking(byPolicy), "By project:", ...ranking(byProject)];
}

function ranking(names: readonly string[]): string[] {
  const counts = [...countEach(names)].sort(([a, m], [b, n]) => n - m || compareText(a, b));
  const width = String(counts[0]?.[1]).length;
  return counts.map(([name, number]) => `  ${String(number).padStart(width)} ${printable(name)}`);
}

export function loadedLine({ loaded: { config, baselines }, policies }: Report): string | undefined {
  if (config === undefined && policies.length === 0) return undefined;
  const listed = baselines.slice(0, LISTED).map((file) => displayPath(file));
  const more = baselines.length > LISTED ? ` and ${baselines.length - LISTED} more` : "";
  const configText = config === undefined ? "none, so the default levels apply" : displayPath(config);
  return printable(`Config: ${configText}. Baselines: ${listed.join(", ") || "none"}${more}.`);
}

export function waiverLine({ waived }: Report): string | undefined {
  return summariseWaivers(waived.map(({ waiver }) => waiver));
}

/** How much was checked, and with what result. */
export function lastLine(report: Report): string {
  const { checked, findings, errors } = report;
  const trouble = errors.length > 0 ? ` The check is incomplete: ${count(errors.length, "error")}.` : "";
  if (checkedNothing(report)) return `Nothing was checked.${trouble}`;

  const mandatory = findings.filter(({ level }) => level === "mandatory").length;
  const result =
    findings.length === 0
      ? "no findings"
      : `${count(findings.length, "finding")} (${mandatory} mandatory, ${findings.length - mandatory} advisory)`;
  const scope = `${count(checked.projects, "project")}, ${count(checked.stacks, "stack")}`;
  const { since } = report;
  const older = since ? ` since ${since.base}, and ${since.older} from before` : "";
  return `Checked ${scope} and ${count(checked.sourceFiles, "source file")}: ${result}${older}.${trouble}`;
}
