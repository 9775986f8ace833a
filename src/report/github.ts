import { displayPath } from "../files/paths";
import type { Location } from "../model/location";
import type { Report, ReportedFinding } from "../model/report";
import { printable, printableLines } from "../model/text";
import { repositoryRoot } from "./paths";
import { lastLine, loadedLine, totals, waiverLine } from "./summary";

type Properties = Readonly<Record<string, string | number | undefined>>;

const TITLE = "safe-providers";

/** GitHub Actions workflow commands. GitHub shows only the first few of each kind, and the log has the rest. */
export function render(report: Report, quiet = false): string {
  const lines = [
    ...report.errors.map(({ message, file, line }) =>
      command("error", { file: pathOf(file), line, title: TITLE }, message),
    ),
    ...report.findings.map(annotateFinding),
    ...report.notes.map(({ message, location }) => command("notice", { ...placeOf(location), title: TITLE }, message)),
    ...(quiet ? [] : [...totals(report), loadedLine(report), waiverLine(report), lastLine(report)]),
  ];
  return lines.map((line) => (line === undefined ? "" : `${line}\n`)).join("");
}

function annotateFinding({ policy, level, message, location, related }: ReportedFinding): string {
  const way = related.map((step) => printable(`${pathOf(step.file)}:${step.line}: ${step.message}`));
  const kind = level === "mandatory" ? "error" : "warning";
  return command(kind, { ...placeOf(location), title: policy }, [message, ...way].join("\n"));
}

function pathOf(file: string | undefined): string | undefined {
  return file && displayPath(file, repositoryRoot());
}

function placeOf(location: Location | undefined): Properties {
  return { file: pathOf(location?.file), line: location?.line, col: location?.column };
}

function command(kind: string, properties: Properties, message: string): string {
  const list = Object.entries(properties)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${printable(String(value).replace(/[%\r\n:,]/g, encodeURIComponent))}`);
  return `::${kind} ${list.join(",")}::${printableLines(message.replace(/[%\r]/g, encodeURIComponent)).join("%0A")}`;
}
