import { displayPath } from "../files/paths";
import type { Partly } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import { count, printable } from "../model/text";
import type { Baselines } from "../waivers/baseline";
import { saveBaselines } from "../waivers/baseline-save";
import { brokenFileOf, type JudgedUnit, updatedEntries } from "../waivers/baseline-update";

export interface UpdateRequest {
  /** The folder whose one file is to serve every project below it. */
  readonly root?: string;
  /** Called before anything is written. */
  readonly warn?: (message: string) => void;
}

const PIN = "`safe-providers pin` finds the deployed values, and with --write adds them.";

/** Findings that stay as dangerous in a baseline as they were outside it. */
const WARNINGS: Readonly<Record<string, string>> = {
  "default-provider-region": `Such a stack still takes its region from whoever runs Pulumi. ${PIN}`,
  "default-provider-target": `Such a stack still takes its target from whoever runs Pulumi. ${PIN}`,
  "explicit-provider-region": "Such a provider still takes its region from whoever runs Pulumi. Pass it one.",
  "unchecked-source": "Any mistake in that source will then pass unseen. Repair the files instead, where you can.",
};

/** Records today's findings, for every unit whose baseline could be read. */
export function updateBaselines(
  units: readonly JudgedUnit[],
  baselines: Baselines,
  { root, warn }: UpdateRequest,
): Partly<Note[]> {
  const changes = units.flatMap((unit) =>
    unit.baseline ? { owner: unit.files, old: unit.baseline, ...updatedEntries(unit) } : [],
  );
  const accepted = changes.flatMap((change) => change.accepted);
  for (const [policy, risk] of Object.entries(WARNINGS)) {
    const number = accepted.filter((name) => name === policy).length;
    if (number > 0) warn?.(`This puts ${count(number, `${policy} finding`)} in the baseline. ${risk}`);
  }
  const doubts = changes.flatMap(({ owner, unseen }): Note[] => {
    const file = brokenFileOf(owner);
    if (file === undefined || unseen === 0) return [];
    const cause = `${printable(displayPath(file))} could not be read in full`;
    return [{ message: `The baseline keeps ${count(unseen, "finding")} that this run did not see, since ${cause}.` }];
  });
  const { facts, gaps } = saveBaselines(changes, baselines, root);
  return { facts: [...facts, ...doubts], gaps };
}
