import { dirname, join } from "node:path";
import { isRepositoryRoot, upwards } from "../files/folders";
import { withLocks } from "../files/lock";
import { displayPath } from "../files/paths";
import { CouldNotTell, type Partly, told } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import { BASELINE_FILE_NAME } from "../model/project";
import { count, printable } from "../model/text";
import { Baselines } from "../waivers/baseline";
import { saveBaselines } from "../waivers/baseline-save";
import { brokenFileOf, type JudgedUnit, updatedEntries } from "../waivers/baseline-update";

export interface UpdateRequest {
  /** The folder for a single baseline file that serves every project below it. */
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

/** Records today's findings, for every unit whose baseline could be read. Runs in one repository take turns. */
export function updateBaselines(units: readonly JudgedUnit[], request: UpdateRequest): Partly<Note[]> {
  const readable = units.filter(({ baseline }) => baseline);
  const locks = readable.map((unit) => join(lockFolderOf(unit, request.root), `${BASELINE_FILE_NAME}.lock`));
  const result = told(() => withLocks(locks, () => record(readable, request)));
  return result instanceof CouldNotTell ? { facts: [], gaps: [result] } : result;
}

/** Entries move between the files of a repository, so one lock covers them all. */
function lockFolderOf({ files, baseline }: JudgedUnit, root?: string): string {
  const own = baseline?.file === undefined ? files.dir : dirname(baseline.file);
  return [...upwards(files.dir)].find(isRepositoryRoot) ?? root ?? own;
}

function record(units: readonly JudgedUnit[], { root, warn }: UpdateRequest): Partly<Note[]> {
  // Another run may have written since the check began, so each file is read again.
  const baselines = new Baselines();
  const unread: CouldNotTell[] = [];
  const changes = units.flatMap((unit) => {
    const old = baselines.of(unit.files);
    if (!(old instanceof CouldNotTell))
      return { owner: unit.files, old, ...updatedEntries({ ...unit, baseline: old }) };
    unread.push(old);
    return [];
  });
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
  return { facts: [...facts, ...doubts], gaps: [...unread, ...gaps] };
}
