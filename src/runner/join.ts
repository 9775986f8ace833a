import { addTo } from "../model/collections";
import type { Note } from "../model/finding";
import type { ActivePolicy, Report, ReportedFinding, RunError, WaivedFinding } from "../model/report";
import { compareFindings, compareLocations } from "../model/report";
import { compareText } from "../model/text";
import type { Waiver } from "../model/waiver";
import { lastDay } from "../model/waiver";
import type { JudgedUnit } from "../waivers/baseline-update";

// A finding as one unit sees it. Several units can see the same finding in shared code, and the report lists it once.

type UnitFinding = ReportedFinding & { readonly waiver?: Waiver };

export function joinFindings(
  units: readonly JudgedUnit[],
  policies: readonly ActivePolicy[],
): Pick<Report, "findings" | "waived"> {
  const [countsFor, waivedFor] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const among = (some: readonly JudgedUnit[]): Map<string, UnitFinding> => {
    const merged = new Map<string, UnitFinding>();
    for (const unit of some) {
      for (const [key, finding] of findingsIn(unit, policies)) {
        const earlier = merged.get(key);
        if (!earlier || endOfWaiver(finding) < endOfWaiver(earlier)) merged.set(key, finding);
        for (const name of finding.projects) addTo(finding.waiver ? waivedFor : countsFor, key, name);
      }
    }
    return merged;
  };
  // As in a preview, the projects that reach a finding decide whether it is waived. The library that holds it decides
  // only if no project reaches it.
  const merged = new Map([
    ...among(units.filter(({ files }) => !files.project)),
    ...among(units.filter(({ files }) => files.project)),
  ]);
  const sorted = [...merged]
    .map(([key, finding]): UnitFinding => ({
      ...finding,
      projects: [...new Set(countsFor.get(key) ?? waivedFor.get(key))],
    }))
    .sort(compareFindings);
  return {
    findings: sorted.filter(({ waiver }) => !waiver),
    waived: sorted.filter((finding): finding is WaivedFinding => finding.waiver !== undefined),
  };
}

/** A finding is waived only for as long as every unit that sees it waives it, so the earliest end decides. */
function endOfWaiver({ waiver }: UnitFinding): string {
  return waiver ? lastDay(waiver) : "";
}

function findingsIn(
  { files, judgedPolicies }: JudgedUnit,
  policies: readonly ActivePolicy[],
): Map<string, UnitFinding> {
  const byKey = new Map<string, UnitFinding>();
  const projects = files.project ? [files.project.name] : [];
  // A finding in a stack's file is about that stack.
  const stackIn = (file: string): string | undefined =>
    files.stacks.find(({ location }) => location.file === file)?.name;
  for (const {
    policy: { name: policy, severity },
    level,
  } of policies) {
    const judgedFindings = judgedPolicies.find((judgedPolicy) => judgedPolicy.policy === policy)?.judgedFindings ?? [];
    for (const { finding, message, waiver } of judgedFindings) {
      const { location, identity, related = [], resources, stack = stackIn(location.file) } = finding;
      let key = JSON.stringify([policy, location.file, location.line, location.column, identity]);
      // Within one unit, two findings with the same key are still two findings.
      while (byKey.has(key)) key += "+";
      byKey.set(key, {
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
  return byKey;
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
