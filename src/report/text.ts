import { addTo } from "../model/collections";
import type { Note } from "../model/finding";
import type { Location, RelatedLocation } from "../model/location";
import { checkedNothing, type Report, type ReportedFinding } from "../model/report";
import { printable, printableLines } from "../model/text";
import { Frames } from "./frame";
import { displayLocation } from "./paths";
import { lastLine, loadedLine, totals, waiverLine } from "./summary";
import { type Colour, type Paint, painterFor } from "./terminal";

const COLOURS = { mandatory: "red", advisory: "yellow" } as const;
/** This many findings that differ only in a name are shown as one. */
const FOLD_FROM = 3;
/** A policy that still has more than `above` findings has only its `first` few shown in full. */
const SHORTEN = { above: 10, first: 3 };
/** Steps shown at each end of a long call path from an `apply` to its construction. */
const WAY_ENDS = 3;
/** The most locations listed for one note. */
const NOTE_PLACES = 10;

/** What a message's first line may name: a resource or a stack in quotes, and the component around it. */
const NAMES = / "(?:[^"\\]|\\.)*"| in the component \S+/g;

/** Findings that differ only in their location and their names. */
type Pattern = [ReportedFinding, ...ReportedFinding[]];

interface Pen {
  readonly paint: Paint;
  readonly frames: Frames;
}

export async function render(report: Report, quiet = false): Promise<string> {
  const paint = painterFor(process.stdout);
  const pen = { paint, frames: new Frames(report.resourceClasses) };
  const blocks: string[][] = [];
  for (const findings of groupByPolicy(report)) {
    const patterns = fold(findings);
    const inFull = patterns.length > SHORTEN.above ? patterns.slice(0, SHORTEN.first) : patterns;
    for (const pattern of inFull) blocks.push([...(await describeFinding(pattern[0], pen)), ...listRepeats(pattern)]);
    blocks.push(listBriefly(patterns.slice(inFull.length).flat(), inFull.flat(), paint));
  }
  if (!quiet) blocks.push(describeNotes(report.notes, paint), totals(report), describeRun(report, paint));
  const paragraphs = blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n"));
  return paragraphs.map((text) => `${text}\n`).join("\n");
}

/** Mandatory policies come first. */
function groupByPolicy({ policies, findings }: Report): ReportedFinding[][] {
  return ["mandatory", "advisory"]
    .flatMap((wanted) => policies.filter(({ level }) => level === wanted))
    .map(({ policy }) => findings.filter((finding) => finding.policy === policy.name));
}

/** Groups the findings that repeat one pattern. The most repeated come first, and the others keep their order. */
function fold(findings: readonly ReportedFinding[]): Pattern[] {
  const groups = new Map<string, ReportedFinding[]>();
  for (const finding of findings) addTo(groups, patternOf(finding), finding);
  const repeated = [...groups.values()].filter((group): group is Pattern => group.length >= FOLD_FROM);
  const folded = new Set(repeated.flat());
  const single = findings.filter((finding) => !folded.has(finding)).map((finding): Pattern => [finding]);
  return [...repeated.sort((a, b) => b.length - a.length), ...single];
}

/** A message, less the names in its first line. */
function patternOf({ message }: ReportedFinding): string {
  const [what = "", ...advice] = message.split("\n");
  return [what.replace(NAMES, ""), ...advice].join("\n");
}

function listRepeats([first, ...repeats]: Pattern): string[] {
  if (repeats.length === 0) return [];
  const namesIn = ({ message }: ReportedFinding): string => message.split("\n", 1)[0]?.match(NAMES)?.join("") ?? "";
  const places = repeats.map((repeat) => {
    const names = repeat.message === first.message ? "" : printable(namesIn(repeat));
    return `    ${displayLocation(repeat.location)}${names && `:${names}`}`;
  });
  return [`  The same in ${repeats.length} more places:`, ...places];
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

/** Every finding keeps its location and its first line. The rest of its message is given only where it is new. */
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

/** Prints a message once, with all its locations below it. */
function describeOnce(what: string, details: readonly string[], places: readonly string[]): string[] {
  const [head, below] =
    places.length === 1 ? [`${places.join("")}: ${what}`, details] : [what, [...details, ...places]];
  return [head, ...below.map((line) => `  ${line}`)];
}

function describeRun(report: Report, paint: Paint): string[] {
  const names = [...new Set(report.findings.map(({ policy }) => policy))];
  const hint = `safe-providers explain ${names.length === 1 ? names.join("") : "POLICY"}`;
  const lines = [
    names.length > 0 ? paint("dim", `For the reason and an example of the fix, run: ${hint}`) : undefined,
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
