import { checkedNothing, type Report } from "../model/report";
import { count } from "../model/text";
import { summariseWaivers } from "../waivers/judge";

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
  return `Checked ${scope} and ${count(checked.sourceFiles, "source file")}: ${result}.${trouble}`;
}
