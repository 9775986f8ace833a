import { ALLOW_MOVE_KEY } from "../src/model/allowed-moves";
import { CouldNotTell } from "../src/model/could-not-tell";
import { configKey } from "../src/model/place";
import type { Policy } from "../src/model/policy";
import { quote } from "../src/model/text";
import { describeMove } from "./shared/move-message";
import { allowance, changesOf, wordsOf } from "./shared/moves";

/** The words of every change in this run. */
const seenMoves = (): Set<string> => new Set();

export const providerTargetChanged: Policy<"provider-target-changed"> = {
  name: "provider-target-changed",
  displayName: "Deployed resources stay where they are",
  description: "A run must not move deployed resources to another region, account, project, cluster or owner.",
  level: "mandatory",
  severity: "critical",
  tags: ["providers", "region", "state", "replacement"],
  remediation: `Go back to the deployed value, or allow the move with \`pulumi config set ${ALLOW_MOVE_KEY}\`.`,
  needs: ["state"],

  // Each resource is compared, never its provider by name: providers are renamed, upgraded and swapped harmlessly.
  checkResource(resource, run) {
    const { state } = run;
    if (state instanceof CouldNotTell) return state;
    const changes = changesOf(resource, state, run);
    for (const change of changes) run.remember(seenMoves).add(wordsOf(change));
    return changes
      .filter(({ move }) => move)
      .map((change) => ({
        urn: change.urn,
        get message() {
          return describeMove(change, state, run);
        },
        group: `${configKey(change.target)} ${wordsOf(change)} ${change.move?.to?.value}`,
        allowedBy: allowance(change, run),
      }));
  },

  awaitsStack: ({ stack, state }) => Boolean(stack?.config.allowedMoves.length) && !(state instanceof CouldNotTell),
  checkStack(_resources, run) {
    for (const words of run.stack?.config.allowedMoves ?? []) {
      if (run.remember(seenMoves).has(words)) continue;
      run.note(
        `${ALLOW_MOVE_KEY} holds ${quote(words)}, which matches no move in this run. Remove it once it is done.`,
      );
    }
    return [];
  },
};
