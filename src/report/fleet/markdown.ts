import { fullName, type Survey } from "../../model/survey";
import { printable } from "../../model/text";
import { adviceOn, detailsOf, errorLines, findingsOf, totalsOf } from "./words";

/** For an issue, a pull request or a job's summary. */
export function render(survey: Survey): string {
  const stacks = survey.stacks.map((stack) => [
    stack.verdict,
    code(fullName(stack)),
    String(stack.resources),
    detailsOf(stack).map(code).join("<br>"),
  ]);
  const findings = survey.stacks.flatMap((stack) =>
    findingsOf(stack).map(({ level, policy, summary }) => [code(fullName(stack)), level, code(policy), code(summary)]),
  );
  const errors = errorLines(survey.errors).map((line) => `- ${code(line)}`);
  const blocks = [
    "## Survey of stacks",
    totalsOf(survey),
    ...table(["Verdict", "Stack", "Resources", "Targets"], stacks),
    ...(findings.length > 0 ? ["### Findings", ...table(["Stack", "Level", "Policy", "Finding"], findings)] : []),
    ...(errors.length > 0 ? ["### Errors", errors.join("\n")] : []),
    ...adviceOn(survey),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const lines = [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return rows.length > 0 ? [lines.join("\n")] : [];
}

/** A code span, since a backslash stops no mention or bare link. A bar would still end a table's cell. */
function code(text: string): string {
  const inner = printable(text).replaceAll("|", "\\x7c").replaceAll("<", "\\x3c");
  const longest = (inner.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${inner} ${fence}` : `${fence}${inner}${fence}`;
}
