import { isDeepStrictEqual } from "node:util";
import type { ProjectFiles } from "../model/policy";
import { NO_SOURCE } from "../model/source";
import type { JudgedUnit } from "../waivers/baseline-update";
import type { JudgedFinding } from "../waivers/judge";

/**
 * Keeps what a report needs of each unit. Every project has its own facts and findings in the code that it shares with
 * others, so keeping them all would take memory in proportion to projects × shared code.
 */
export class Keeper {
  /** The labels of the constructions seen. */
  readonly resourceClasses = new Set<string>();
  /** The last finding at each location, which the next unit reuses if its own is equal. */
  private readonly judgedFindings = new Map<string, JudgedFinding>();

  /** Pass `keepsFacts` if policies will run again on the kept units, as they do after a baseline update. */
  constructor(private readonly keepsFacts: boolean) {}

  keep(unit: JudgedUnit): JudgedUnit {
    for (const { label } of unit.files.source.constructions) this.resourceClasses.add(label);
    const judgedPolicies = unit.judgedPolicies.map((judgedPolicy) => ({
      ...judgedPolicy,
      judgedFindings: judgedPolicy.judgedFindings.map((judged) => this.shared(judgedPolicy.policy, judged)),
    }));
    return { ...unit, judgedPolicies, files: this.keepsFacts ? unit.files : whatWasCovered(unit.files) };
  }

  private shared(policy: string, judged: JudgedFinding): JudgedFinding {
    const { file, line, column } = judged.finding.location;
    const place = `${policy} ${line}:${column} ${file}`;
    const earlier = this.judgedFindings.get(place);
    if (earlier && isDeepStrictEqual(earlier, judged)) return earlier;
    this.judgedFindings.set(place, judged);
    return judged;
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
