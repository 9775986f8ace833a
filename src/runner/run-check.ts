import type { Config } from "../config/config";
import type { Note } from "../model/finding";
import type { Policy } from "../model/policy";
import { checkedNothing, type Report, type RunError } from "../model/report";
import { dayOf } from "../model/waiver";
import { discover } from "../project/discover";
import { SourceAnalyser } from "../source/analyser";
import type { JudgedUnit } from "../waivers/baseline-update";
import { waiverNotes } from "../waivers/notes";
import { checkUnit, type EnabledPolicy, runErrorFrom, type UnitOutcome } from "./check-unit";
import { joinErrors, joinFindings, joinNotes } from "./join";

export interface CheckRequest {
  readonly paths: string[];
  readonly policies: readonly Policy[];
  readonly config: Config;
  readonly updatesBaseline: boolean;
  readonly progress?: { startUnit(index: number, total: number): void; readFile(): void };
}

export async function runCheck({ paths, policies, config, updatesBaseline, progress }: CheckRequest): Promise<Report> {
  const enabled = enabledPolicies(policies, config);
  const found = discover(paths);
  const fileCount = found.units.reduce((sum, { sourceFiles }) => sum + sourceFiles.length, 0);
  const analyser = new SourceAnalyser({ fileCount, onFile: () => progress?.readFile() });
  const today = dayOf(new Date());
  const outcomes: UnitOutcome[] = [];
  for (const [index, unit] of found.units.entries()) {
    progress?.startUnit(index, found.units.length);
    outcomes.push(await checkUnit(unit, { policies: enabled, analyser, updatesBaseline, today }));
  }

  const units = outcomes.flatMap(({ judged }) => judged ?? []);
  const errors = joinErrors([...found.errors.map(runErrorFrom), ...outcomes.flatMap(({ errors }) => errors)]);
  const scope = { policies: enabled, checked: countChecked(units), errors };
  const notes = [...outcomes.flatMap(({ notes }) => notes), ...waiverNotes(units, policies), ...emptyRunNotes(scope)];
  const resourceClasses = new Set(units.flatMap(({ files }) => files.source.constructions.map(({ label }) => label)));
  return { ...scope, ...joinFindings(units, enabled), notes: joinNotes(notes), resourceClasses };
}

/** The report of a run that could not start, so that a machine format is still valid and still says so. */
export function abandonedReport(errors: readonly RunError[]): Report {
  const scope = { policies: [], checked: countChecked([]), errors };
  return { ...scope, findings: [], waived: [], notes: emptyRunNotes(scope), resourceClasses: new Set() };
}

function enabledPolicies(policies: readonly Policy[], config: Config): EnabledPolicy[] {
  return policies.flatMap((policy) => {
    const { level, options } = config.settings(policy.name);
    return level === "disabled" || !policy.checkFiles ? [] : [{ policy, level, options }];
  });
}

function countChecked(units: readonly JudgedUnit[]): Report["checked"] {
  const sourceFiles = new Set(units.flatMap(({ files }) => files.source.files));
  for (const { location, cause } of units.flatMap(({ files }) => files.source.unchecked)) {
    // A file with a syntax error is still checked around it.
    if (cause !== "syntax") sourceFiles.delete(location.file);
  }
  return {
    projects: units.filter(({ files }) => files.project).length,
    stacks: units.reduce((sum, { files }) => sum + files.stacks.length, 0),
    sourceFiles: sourceFiles.size,
  };
}

/** No findings from no files must not pass for a clean result. */
function emptyRunNotes(scope: Pick<Report, "policies" | "checked" | "errors">): Note[] {
  if (!checkedNothing(scope)) return [];
  if (scope.errors.length > 0) return [{ message: "Nothing was checked, because of the errors on standard error." }];
  if (scope.policies.length === 0) return [{ message: "Nothing was checked: the config disables every policy." }];
  return [{ message: "Nothing was checked: the paths hold no Pulumi project and no source file that could be read." }];
}
