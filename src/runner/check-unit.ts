import type { Config } from "../config/config";
import { InputError } from "../files/input-error";
import { describeInputError, displayPath } from "../files/paths";
import { CouldNotTell } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import type { Options, Policy, ProjectFiles } from "../model/policy";
import type { ActivePolicy, RunError } from "../model/report";
import { messageOf } from "../model/text";
import type { Unit } from "../project/discover";
import type { Baselines } from "../waivers/baseline";
import type { JudgedUnit } from "../waivers/baseline-update";
import type { JudgedPolicy } from "../waivers/judge";
import { needsOf } from "./facts";
import { type Analyser, gather } from "./gather";
import type { History } from "./history";
import { manifestErrors } from "./manifest-errors";
import { PolicyRun } from "./policy-run";

export interface EnabledPolicy extends ActivePolicy {
  readonly options: Options;
}

export function enabledPolicies(policies: readonly Policy[], config: Config): EnabledPolicy[] {
  return policies.flatMap((policy) => {
    const { level, options } = config.settings(policy.name);
    return level === "disabled" ? [] : { policy, level, options };
  });
}

export interface CheckSetup {
  readonly policies: readonly EnabledPolicy[];
  readonly analyser: Analyser;
  readonly baselines: Baselines;
  readonly history: History;
  readonly today: string;
}

export interface UnitOutcome {
  /** `undefined` when the unit could not be loaded. */
  readonly judged?: JudgedUnit;
  readonly notes: readonly Note[];
  readonly errors: readonly RunError[];
}

/** Turns a CouldNotTell into the error that the command reports. */
export function runErrorFrom(gap: CouldNotTell): RunError {
  if (!(gap instanceof InputError)) return { message: gap.message };
  return { message: describeInputError(gap), file: gap.file, line: gap.line };
}

/** Checks one project or library by its files. It never throws, so that one unit cannot hide another's findings. */
export async function checkUnit(unit: Unit, setup: CheckSetup): Promise<UnitOutcome> {
  try {
    const needs = needsOf(setup.policies.map(({ policy }) => policy));
    const gathered = await gather(unit, needs, setup.analyser, setup.history);
    if (gathered instanceof CouldNotTell) return { notes: [], errors: [runErrorFrom(gathered)] };
    const gaps = [...gathered.gaps(), ...(needs.has("source") ? manifestErrors(gathered.files) : [])];
    const { judged, notes, errors } = runPolicies(gathered.files, unit.whole && gaps.length === 0, setup);
    return { judged, notes: [...gathered.notes(), ...notes], errors: [...gaps.map(runErrorFrom), ...errors] };
  } catch (error) {
    return { notes: [], errors: [describeFailure(error, "safe-providers", unit.dir)] };
  }
}

export function runPolicies(
  files: ProjectFiles,
  complete: boolean,
  { policies, baselines, today }: CheckSetup,
): Required<UnitOutcome> {
  const baseline = baselines.of(files);
  const judgedPolicies: JudgedPolicy[] = [];
  const notes: Note[] = [];
  const errors = baseline instanceof CouldNotTell ? [runErrorFrom(baseline)] : [];
  for (const { policy, options } of policies) {
    try {
      const result = new PolicyRun(policy, options, { env: {}, files, baseline, today }).checkFiles();
      judgedPolicies.push({ policy: policy.name, options, judgedFindings: result.judgedFindings });
      for (const note of result.notes) notes.push(note);
    } catch (error) {
      errors.push(describeFailure(error, `the policy ${policy.name}`, files.dir));
    }
  }
  const readable = baseline instanceof CouldNotTell ? undefined : baseline;
  return { judged: { files, baseline: readable, judgedPolicies, complete }, notes, errors };
}

export function describeFailure(error: unknown, who: string, dir: string): RunError {
  if (error instanceof CouldNotTell) return runErrorFrom(error);
  const message = `${displayPath(dir)}: not fully checked, because of an internal error in ${who}: ${messageOf(error)}`;
  return { message };
}
