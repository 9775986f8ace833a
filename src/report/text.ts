import type { Note } from "../model/finding";
import type { Location, RelatedLocation } from "../model/location";
import { checkedNothing, type Report, type ReportedFinding } from "../model/report";
import { printable, printableLines } from "../model/text";
import { Frames } from "./frame";
import { displayLocation } from "./paths";
import { lastLine, loadedLine, totals, waiverLine } from "./summary";
import { type Colour, type Paint, painterFor } from "./terminal";

const COLOURS = { mandatory: "red", advisory: "yellow" } as const;
/** A policy with more than `above` findings has only its `first` few shown in full. */
const SHORTEN = { above: 10, first: 3 };
/** Steps shown at each end of a long way from an `apply` to its construction. */
const WAY_ENDS = 3;
/** Places listed for one note. */
const NOTE_PLACES = 10;

interface Pen {
  readonly paint: Paint;
  readonly frames: Frames;
}

export async function render(report: Report, quiet = false): Promise<string> {
  const paint = painterFor(process.stdout);
  const pen = { paint, frames: new Frames(report.resourceClasses) };
  const blocks: string[][] = [];
  for (const findings of groupByPolicy(report)) {
    const inFull = findings.length > SHORTEN.above ? findings.slice(0, SHORTEN.first) : findings;
    for (const finding of inFull) blocks.push(await describeFinding(finding, pen));
    blocks.push(listBriefly(findings.slice(inFull.length), inFull, paint));
  }
  if (!quiet) blocks.push(describeNotes(report.notes, paint), totals(report), describeRun(report, paint));
  const paragraphs = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return paragraphs.map((text) => `${text}\n`).join("\n");
}

/** What blocks comes first. */
function groupByPolicy({ policies, findings }: Report): ReportedFinding[][] {
  return ["mandatory", "advisory"]
    .flatMap((wanted) => policies.filter(({ level }) => level === wanted))
    .map(({ policy }) => findings.filter((finding) => finding.policy === policy.name));
}

async function describeFinding(finding: ReportedFinding, pen: Pen): Promise<string[]> {
  const { policy, level, message, location, related } = finding;
  const { paint } = pen;
  const gutter = Math.max(...[location, ...related].map(({ line }) => String(line).length));
  const [what, ...advice] = printableLines(message).map((line) => `  ${line.replace(/^Fix:/, paint("green", "Fix:"))}`);
  const lines = [
    `${paint("bold", displayLocation(location))}: ${paint(COLOURS[level], level)} ${paint("bold", policy)}`,
    what ?? "",
    ...(await drawFrame(location, gutter, COLOURS[level], pen)),
  ];
  let previous = location;
  for (const step of shorten(related)) {
    if (typeof step === "string") {
      lines.push(`  ${paint("dim", step)}`);
      continue;
    }
    lines.push(`  ${paint("cyan", "->")} ${displayLocation(step)}: ${printable(step.message)}`);
    const isShown = step.file === previous.file && step.line === previous.line;
    if (!isShown) lines.push(...(await drawFrame(step, gutter, "cyan", pen)));
    previous = step;
  }
  return [...lines, ...advice];
}

function shorten(way: readonly RelatedLocation[]): readonly (RelatedLocation | string)[] {
  const skipped = way.length - 2 * WAY_ENDS;
  return skipped < 2 ? way : [...way.slice(0, WAY_ENDS), `… ${skipped} more steps`, ...way.slice(-WAY_ENDS)];
}

async function drawFrame(
  location: Location,
  gutter: number,
  colour: Colour,
  { frames, paint }: Pen,
): Promise<string[]> {
  const frame = await frames.at(location);
  if (!frame) return [];
  const margin = (label: string): string => paint("dim", `  ${label.padStart(gutter)} |`);
  return [`${margin(String(location.line))} ${frame.code}`, `${margin("")} ${paint(colour, frame.underline)}`];
}

/** Every finding keeps its place and its first line. The rest of its message is given only where it is new. */
function listBriefly(rest: readonly ReportedFinding[], shown: readonly ReportedFinding[], paint: Paint): string[] {
  const [first] = rest;
  if (!first) return [];
  const seen = new Set(shown.flatMap(({ message }) => printableLines(message)));
  const entries = [...placesByMessage(rest)].flatMap(([message, places]) => {
    const [what = "", ...details] = printableLines(message);
    const news = details.filter((line) => !seen.has(line) && seen.add(line));
    return describeOnce(what, news, places).map((line) => `  ${line}`);
  });
  const what = `${paint(COLOURS[first.level], first.level)} ${paint("bold", first.policy)}`;
  return [`${rest.length} more ${what} findings, with only the advice that differs:`, ...entries];
}

function describeNotes(notes: readonly Note[], paint: Paint): string[] {
  return [...placesByMessage(notes)].flatMap(([message, places]) => {
    const [what, ...details] = printableLines(message);
    const more = places.length - NOTE_PLACES;
    const listed = more < 2 ? places : [...places.slice(0, NOTE_PLACES), `and ${more} more, which --format json lists`];
    return describeOnce(`${paint("blue", "note:")} ${what}`, details, listed);
  });
}

function placesByMessage(items: readonly Note[]): Map<string, string[]> {
  const places = new Map<string, string[]>();
  for (const { message, location } of items) {
    if (!places.has(message)) places.set(message, []);
    if (location) places.get(message)?.push(displayLocation(location));
  }
  return places;
}

/** What holds in many places is said once, with the places below it. */
function describeOnce(what: string, details: readonly string[], places: readonly string[]): string[] {
  const [head, below] =
    places.length === 1 ? [`${places.join("")}: ${what}`, details] : [what, [...details, ...places]];
  return [head, ...below.map((line) => `  ${line}`)];
}

function describeRun(report: Report, paint: Paint): string[] {
  const names = [...new Set(report.findings.map(({ policy }) => policy))];
  const hint = `safe-providers explain ${names.length === 1 ? names.join("") : "POLICY"}`;
  const lines = [
    names.length > 0 ? paint("dim", `For the why and an example of the fix, run: ${hint}`) : undefined,
    loadedLine(report),
    waiverLine(report),
    paint(colourOf(report), lastLine(report)),
  ];
  return lines.filter((line) => line !== undefined);
}

function colourOf(report: Report): Colour {
  if (report.errors.length > 0 || report.findings.some(({ level }) => level === "mandatory")) return "red";
  return report.findings.length > 0 || checkedNothing(report) ? "yellow" : "green";
}
