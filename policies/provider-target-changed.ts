import { ALLOW_MOVE_KEY } from "../src/model/allowed-moves";
import { CouldNotTell } from "../src/model/could-not-tell";
import { configKey } from "../src/model/place";
import type { Policy } from "../src/model/policy";
import { allowanceOfChange } from "./shared/allowance";
import { describeMove } from "./shared/move-message";
import { changesOf, wordsOf } from "./shared/moves";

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
    return changesOf(resource, state, run)
      .filter(({ move }) => move)
      .map((change) => ({
        urn: change.urn,
        get message() {
          return describeMove(change, state, run);
        },
        group: `${configKey(change.target)} ${wordsOf(change)} ${change.move?.to?.value}`,
        allowance: allowanceOfChange(change, "To move on purpose"),
      }));
  },
};
