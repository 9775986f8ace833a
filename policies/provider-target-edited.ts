import { InputError } from "../src/files/input-error";
import { describeInputError } from "../src/files/paths";
import { ALLOW_MOVE_KEY, commandAllowing, entryAllowing, labelOf } from "../src/model/allowed-moves";
import type { ConfigEdit } from "../src/model/config-edit";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { FileFinding } from "../src/model/finding";
import type { FilesContext, Policy } from "../src/model/policy";
import { lines, printable, quote } from "../src/model/text";
import { allowanceOfDefault } from "./shared/allowance";
import { wordsOf } from "./shared/moves";
import { targetEditsIn } from "./shared/target-edits";

export const providerTargetEdited: Policy<"provider-target-edited"> = {
  name: "provider-target-edited",
  displayName: "A stack's target is not edited by accident",
  description: "A stack's region, account, project, subscription, cluster or owner should change only on purpose.",
  level: "advisory",
  severity: "high",
  tags: ["region", "config", "replacement"],
  remediation: `Restore the value, or allow the move with ${ALLOW_MOVE_KEY} in the stack's config.`,
  needs: ["stacks", "history"],

  // A preview needs no such check, since there provider-target-changed compares with what is deployed.
  checkFiles({ edits }, context) {
    if (!edits) return [];
    if (edits instanceof CouldNotTell) {
      context.note({ message: `provider-target-edited has no commit to compare with: ${printable(edits.message)}.` });
      return [];
    }
    for (const gap of edits.gaps) {
      const cause = printable(gap instanceof InputError ? describeInputError(gap) : gap.message);
      context.note({ message: `provider-target-edited could not read a file in ${edits.base}: ${cause}` });
    }
    return edits.facts.flatMap((edit) => findingsIn(edit, edits.base, context));
  },
};

function findingsIn(edit: ConfigEdit, base: string, context: FilesContext): FileFinding[] {
  const stack = edit.stack?.name;
  const { allowedMoves } = edit.after;
  const changes = targetEditsIn(edit);
  const entries = changes.filter(({ move }) => move).map((change) => allowanceOfDefault(change).entry);
  return changes.flatMap((change): FileFinding[] => {
    const { target, key, location, before, move, doubt } = change;
    const subject = `In ${stack === undefined ? "the project's config" : `stack ${quote(stack)}`}, ${key}`;
    const finding = { location, stack, identity: `${key} in ${stack ?? "the project"}` };
    if (doubt) {
      const limit = `Only a preview can tell whether the ${target.noun} has, because ${doubt}.`;
      context.note({ message: `${subject} has changed since ${base}. ${limit}`, location });
      return [];
    }
    if (!move) {
      const message = lines(
        `${subject} is no longer set. In ${base} it was ${before.marks[0] ? labelOf(before.marks[0]) : "set"}.`,
        `Whoever runs Pulumi now decides the ${target.noun}. Where it differs, an update replaces or strands resources.`,
        "Fix: restore the setting. That replaces nothing.",
      );
      return [{ ...finding, message }];
    }
    const words = wordsOf(change);
    const message = lines(
      `${subject} has changed since ${base}: ${words}.`,
      `The next update replaces or strands what the default ${target.package} provider has deployed in the old ${target.noun}.`,
      "Fix: restore the old value. That replaces nothing.",
      `To move on purpose: ${commandAllowing(allowedMoves, entries, stack)}`,
    );
    return [{ ...finding, message, allowedBy: entryAllowing(allowedMoves, allowanceOfDefault(change)) }];
  });
}
