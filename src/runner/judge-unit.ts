import { InputError } from "../files/input-error";
import type { FileFinding, Note } from "../model/finding";
import type { Options, ProjectFiles } from "../model/policy";
import type { ActivePolicy, RunError } from "../model/report";
import { count } from "../model/text";
import type { Unit } from "../project/discover";
import { describeInputError, displayPath } from "../report/paths";
import { messageOf } from "../report/terminal";
import type { SourceAnalyser } from "../source/analyser";
import { type Baseline, readBaseline } from "../waivers/baseline";
import { type JudgedUnit, updateBaseline } from "../waivers/baseline-update";
import { judge, type Judgement } from "../waivers/judge";
import { loadUnit } from "./gather";

export interface EnabledPolicy extends ActivePolicy {
  readonly options: Options;
}

export interface CheckSetup {
  readonly policies: readonly EnabledPolicy[];
  readonly analyser: SourceAnalyser;
  readonly updatesBaseline: boolean;
}

export interface UnitOutcome {
  /** Nothing when the unit could not be loaded. */
  readonly judged?: JudgedUnit;
  readonly notes: readonly Note[];
  readonly errors: readonly RunError[];
}

interface Remarks {
  readonly notes: Note[];
  readonly errors: RunError[];
}

interface PolicyResult extends EnabledPolicy {
  readonly findings: readonly FileFinding[];
}

export function runErrorFrom(error: InputError): RunError {
  return { message: describeInputError(error), file: error.file, line: error.line };
}

/** Never throws, so that one unit cannot hide another's findings. */
export async function judgeUnit(unit: Unit, setup: CheckSetup): Promise<UnitOutcome> {
  try {
    const { files, notes, errors } = await loadUnit(unit, setup.analyser);
    const remarks: Remarks = { notes: [...notes], errors: errors.map(runErrorFrom) };
    return { judged: files && judgeFiles(unit, files, setup, remarks), ...remarks };
  } catch (error) {
    return { notes: [], errors: [describeFailure(error, "safe-providers", unit.dir)] };
  }
}

function judgeFiles(unit: Unit, files: ProjectFiles, setup: CheckSetup, remarks: Remarks): JudgedUnit {
  const attempt = <T>(who: string, work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      remarks.errors.push(describeFailure(error, who, files.dir));
      return undefined;
    }
  };
  const note = (made: Note): void => void remarks.notes.push(made);
  const complete = unit.whole && remarks.errors.length === 0;

  const results = setup.policies.flatMap(({ policy, level, options }): PolicyResult[] => {
    const findings = attempt(`the policy ${policy.name}`, () => policy.checkFiles?.(files, { options, note }));
    return findings ? [{ policy, level, options, findings }] : [];
  });
  const judgeWith = (baseline: Baseline | undefined): JudgedUnit => {
    const judgements = results.map(({ policy, options, findings }): Judgement =>
      judge(policy.name, options, findings, { files, baseline }),
    );
    return { files, baseline, judgements, complete };
  };

  const baseline = attempt("the baseline", () => readBaseline(files.dir));
  const judged = judgeWith(baseline);
  if (!setup.updatesBaseline || !baseline) return judged;
  const updated = attempt("the baseline", () => updateBaseline({ ...judged, baseline }));
  if (!updated?.exists) return judged;
  note(describeUpdate(updated));
  return judgeWith(updated);
}

function describeUpdate({ file, entries }: Baseline): Note {
  const total = [...entries.values()].reduce((sum, entry) => sum + entry.count, 0);
  return { message: `Updated ${displayPath(file)}, which now holds ${count(total, "finding")}. Commit it.` };
}

function describeFailure(error: unknown, who: string, dir: string): RunError {
  if (error instanceof InputError) return runErrorFrom(error);
  const message = `${displayPath(dir)}: not fully checked, because of an internal error in ${who}: ${messageOf(error)}`;
  return { message };
}
