import type { Config } from "../config/config";
import { CouldNotTell } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import type { Policy } from "../model/policy";
import { checkedNothing, type Report, type RunError } from "../model/report";
import { lines } from "../model/text";
import { dayOf } from "../model/waiver";
import { discover } from "../project/discover";
import { SourceAnalyser } from "../source/analyser";
import { Baselines } from "../waivers/baseline";
import type { JudgedUnit } from "../waivers/baseline-update";
import { waiverNotes } from "../waivers/notes";
import { checkUnit, enabledPolicies, runErrorFrom, runPolicies, type UnitOutcome } from "./check-unit";
import { History } from "./history";
import { joinErrors, joinFindings, joinNotes } from "./join";
import { Keeper } from "./keeper";
import { newSince } from "./since";
import { updateBaselines, type UpdateRequest } from "./update-baselines";

export interface CheckRequest {
  readonly paths: string[];
  readonly policies: readonly Policy[];
  readonly config: Config;
  /** The names of the only policies to run. */
  readonly only?: readonly string[];
  /** A git ref. Only findings that are new since the merge base with it are reported. */
  readonly since?: string;
  readonly update?: UpdateRequest;
  readonly progress?: { startUnit(index: number, total: number): void; readFile(): void };
  /** Called with the number of source files found, before any is parsed. */
  readonly beforeParsing?: (fileCount: number) => void;
}

const NO_PROJECT_NOTE: Note = {
  message: lines(
    "The paths hold no Pulumi.yaml, so no stack was checked: not its region or other targets, nor its providers' versions.",
    "Only source was checked. If the Automation API runs this code, give its previews the policy pack to check the rest.",
  ),
};

export async function runCheck(request: CheckRequest): Promise<Report> {
  const { since, config, only, progress } = request;
  const asksForHistory = request.policies.some(({ name, needs }) => needs.includes("history") && only?.includes(name));
  const history = new History(since, asksForHistory);
  const { units, ...report } = await checkTree(request, history);
  if (since === undefined) return report;

  const policies = request.policies.filter(({ needs }) => !needs.includes("history"));
  const fresh = await newSince(report, units, history, (paths) =>
    checkTree({ paths, policies, config, only, progress }, history),
  );
  const dirs = units.length > 0 ? units.map(({ files }) => files.dir) : [process.cwd()];
  const faults = dirs.map((dir) => history.baseOf(dir)).filter((base) => base instanceof CouldNotTell);
  const errors = faults.map(({ message }) => ({ message: `--since has nothing to compare with: ${message}.` }));
  const older = report.findings.length - fresh.findings.length;
  const compared = faults.length < dirs.length ? { base: history.name, older } : undefined;
  return { ...report, ...fresh, errors: joinErrors([...report.errors, ...errors]), since: compared };
}

/** Checks the files of whichever tree is being read. */
async function checkTree(request: CheckRequest, history: History): Promise<Report & { units: JudgedUnit[] }> {
  const { paths, policies, config, update, progress } = request;
  const enabled = enabledPolicies(policies, config).filter(
    ({ policy }) => policy.checkFiles && (request.only?.includes(policy.name) ?? true),
  );
  const found = discover(paths);
  request.beforeParsing?.(found.units.reduce((sum, { sourceFiles }) => sum + sourceFiles.length, 0));
  const analyser = new SourceAnalyser(() => progress?.readFile());
  const setup = { policies: enabled, analyser, history, baselines: new Baselines(), today: dayOf(new Date()) };
  const keeper = new Keeper(update !== undefined);
  const outcomes: UnitOutcome[] = [];
  for (const [index, unit] of found.units.entries()) {
    progress?.startUnit(index, found.units.length);
    const outcome = await checkUnit(unit, setup);
    outcomes.push({ ...outcome, judged: outcome.judged && keeper.keep(outcome.judged) });
  }

  let units = outcomes.flatMap(({ judged }) => judged ?? []);
  if (update) {
    const { facts, gaps } = updateBaselines(units, update);
    outcomes.push({ notes: facts, errors: gaps.map(runErrorFrom) });
    const afterwards = { ...setup, baselines: new Baselines() };
    units = units.map(({ files, complete }) => runPolicies(files, complete, afterwards).judged);
  }

  const errors = joinErrors([...found.errors.map(runErrorFrom), ...outcomes.flatMap(({ errors }) => errors)]);
  const scope = { policies: enabled, checked: countChecked(units), errors };
  const notes = [
    ...outcomes.flatMap(({ notes }) => notes),
    ...waiverNotes(units, policies),
    ...configNotes(request),
    ...emptyRunNotes(scope),
    ...(found.units.some(({ projectFile }) => projectFile) || checkedNothing(scope) ? [] : [NO_PROJECT_NOTE]),
  ];
  return {
    units,
    ...scope,
    ...joinFindings(units, enabled),
    notes: joinNotes(notes),
    loaded: { config: config.file, baselines: [...new Set(units.flatMap(({ baseline }) => baseline?.file ?? []))] },
    resourceClasses: keeper.resourceClasses,
  };
}

/** The report of a run that could not start, so that a machine format is still valid and reports the errors. */
export function abandonedReport(errors: readonly RunError[]): Report {
  const scope = { policies: [], checked: countChecked([]), errors };
  return {
    ...scope,
    findings: [],
    waived: [],
    notes: emptyRunNotes(scope),
    loaded: { baselines: [] },
    resourceClasses: new Set(),
  };
}

function configNotes({ config, only = [] }: CheckRequest): Note[] {
  const location = config.file === undefined ? undefined : { file: config.file, line: 1, column: 1 };
  const disabled = only.filter((name) => config.settings(name).level === "disabled");
  const messages = [...config.ignored, ...disabled.map((name) => `${name} did not run, because it is disabled.`)];
  return messages.map((message) => ({ message, location }));
}

function countChecked(units: readonly JudgedUnit[]): Report["checked"] {
  const sourceFiles = new Set<string>();
  for (const { files } of units) for (const file of files.source.files) sourceFiles.add(file);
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

/** A run that checked no files must not look like a clean result. */
function emptyRunNotes(scope: Pick<Report, "policies" | "checked" | "errors">): Note[] {
  if (!checkedNothing(scope)) return [];
  if (scope.errors.length > 0) return [{ message: "Nothing was checked, because of the errors on standard error." }];
  if (scope.policies.length === 0) return [{ message: "Nothing was checked: the config disables every policy." }];
  return [{ message: "Nothing was checked: the paths hold no Pulumi project and no source file that could be read." }];
}
