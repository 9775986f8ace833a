import { displayPath } from "../files/paths";
import type { Location } from "../model/location";
import type { Report, ReportedFinding } from "../model/report";
import { printableJson } from "./terminal";

const FORMAT_VERSION = 1;

/** Every field here is public. */
export function render({ findings, waived, notes, errors }: Report): string {
  return printableJson({
    version: FORMAT_VERSION,
    findings: findings.map(describeFinding),
    waived: waived.map((finding) => ({ ...describeFinding(finding), waiver: finding.waiver })),
    notes: notes.map(({ message, location }) => ({ message, ...(location && describePlace(location)) })),
    errors: errors.map(({ message, file, line }) => ({ message, file: file && displayPath(file), line })),
  });
}

function describeFinding({
  policy,
  level,
  severity,
  projects,
  stack,
  message,
  location,
  related,
}: ReportedFinding): object {
  const way = related.map((step) => ({ ...describePlace(step), message: step.message }));
  const project = projects.length === 1 ? projects[0] : undefined;
  return { policy, level, severity, project, stack, message, ...describePlace(location), related: way };
}

function describePlace({ file, line, column }: Location): object {
  return { file: displayPath(file), line, column };
}
