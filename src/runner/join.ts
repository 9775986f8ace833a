import { addTo } from "../model/collections";
import type { Note } from "../model/finding";
import type { ActivePolicy, Report, ReportedFinding, RunError, WaivedFinding } from "../model/report";
import { compareFindings, compareLocations } from "../model/report";
import { compareText } from "../model/text";
import type { Waiver } from "../model/waiver";
import { lastDay } from "../model/waiver";
import type { JudgedUnit } from "../waivers/baseline-update";

// Shared code is reached from several units. Each sees its findings, and the report gives each of them once.

type Sighting = ReportedFinding & { readonly waiver?: Waiver };

export function joinFindings(
  units: readonly JudgedUnit[],
  policies: readonly ActivePolicy[],
): Pick<Report, "findings" | "waived"> {
  const [countsFor, waivedFor] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const among = (some: readonly JudgedUnit[]): Map<string, Sighting> => {
    const merged = new Map<string, Sighting>();
    for (const unit of some) {
      for (const [key, sighting] of sightingsIn(unit, policies)) {
        const earlier = merged.get(key);
        if (!earlier || endOfWaiver(sighting) < endOfWaiver(earlier)) merged.set(key, sighting);
        for (const name of sighting.projects) addTo(sighting.waiver ? waivedFor : countsFor, key, name);
      }
    }
    return merged;
  };
  // The projects that reach a finding decide on it, as they do in a preview. Its library decides only where none does.
  const merged = new Map([
    ...among(units.filter(({ files }) => !files.project)),
    ...among(units.filter(({ files }) => files.project)),
  ]);
  const sorted = [...merged]
    .map(([key, sighting]): Sighting => ({
      ...sighting,
      projects: [...new Set(countsFor.get(key) ?? waivedFor.get(key))],
    }))
    .sort(compareFindings);
  return {
    findings: sorted.filter(({ waiver }) => !waiver),
    waived: sorted.filter((sighting): sighting is WaivedFinding => sighting.waiver !== undefined),
  };
}

/** A finding is waived only for as long as every unit that sees it waives it, so the earliest end decides. */
function endOfWaiver({ waiver }: Sighting): string {
  return waiver ? lastDay(waiver) : "";
}

function sightingsIn({ files, judgements }: JudgedUnit, policies: readonly ActivePolicy[]): Map<string, Sighting> {
  const sightings = new Map<string, Sighting>();
  const projects = files.project ? [files.project.name] : [];
  // A finding in a stack's file is about that stack.
  const stackIn = (file: string): string | undefined =>
    files.stacks.find(({ location }) => location.file === file)?.name;
  for (const {
    policy: { name: policy, severity },
    level,
  } of policies) {
    const verdicts = judgements.find((judgement) => judgement.policy === policy)?.verdicts ?? [];
    for (const { finding, message, waiver } of verdicts) {
      const { location, identity, related = [], resources, stack = stackIn(location.file) } = finding;
      let key = JSON.stringify([policy, location.file, location.line, location.column, identity]);
      // Twins within one unit are separate findings.
      while (sightings.has(key)) key += "+";
      sightings.set(key, {
        policy,
        level,
        severity,
        message,
        location,
        related,
        identity,
        resources,
        projects,
        stack,
        waiver,
      });
    }
  }
  return sightings;
}

export function joinNotes(notes: readonly Note[]): Note[] {
  const unique = uniqueBy(notes, ({ message, location }) => [
    message,
    location?.file,
    location?.line,
    location?.column,
  ]);
  return unique.sort((a, b) => compareLocations(a.location, b.location) || compareText(a.message, b.message));
}

export function joinErrors(errors: readonly RunError[]): RunError[] {
  return uniqueBy(errors, ({ message }) => [message]).sort((a, b) => compareText(a.message, b.message));
}

function uniqueBy<T>(items: readonly T[], keyOf: (item: T) => unknown[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(keyOf(item)), item])).values()];
}
