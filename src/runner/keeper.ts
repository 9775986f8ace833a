import { isDeepStrictEqual } from "node:util";
import type { ProjectFiles } from "../model/policy";
import { NO_SOURCE } from "../model/source";
import type { JudgedUnit } from "../waivers/baseline-update";
import type { Verdict } from "../waivers/judge";

/**
 * Keeps what a report needs of each unit. Every project has its own facts and findings in the code that it shares with
 * others, so to keep them whole would take memory for the product of the two.
 */
export class Keeper {
  /** The labels of the constructions seen. */
  readonly resourceClasses = new Set<string>();
  /** The last verdict at each place. */
  private readonly verdicts = new Map<string, Verdict>();

  /** No policy can run again on a unit's files unless `keepsFacts`. */
  constructor(private readonly keepsFacts: boolean) {}

  keep(unit: JudgedUnit): JudgedUnit {
    for (const { label } of unit.files.source.constructions) this.resourceClasses.add(label);
    const judgements = unit.judgements.map((judgement) => ({
      ...judgement,
      verdicts: judgement.verdicts.map((verdict) => this.shared(judgement.policy, verdict)),
    }));
    return { ...unit, judgements, files: this.keepsFacts ? unit.files : whatWasCovered(unit.files) };
  }

  private shared(policy: string, verdict: Verdict): Verdict {
    const { file, line, column } = verdict.finding.location;
    const place = `${policy} ${line}:${column} ${file}`;
    const earlier = this.verdicts.get(place);
    if (earlier && isDeepStrictEqual(earlier, verdict)) return earlier;
    this.verdicts.set(place, verdict);
    return verdict;
  }
}

function whatWasCovered({ dir, project, stacks, hasUncheckedStacks, versions, source }: ProjectFiles): ProjectFiles {
  const { files, unchecked, garbled, waiverComments } = source;
  return {
    dir,
    project,
    stacks,
    hasUncheckedStacks,
    versions,
    source: { ...NO_SOURCE, files, unchecked, garbled, waiverComments },
  };
}
