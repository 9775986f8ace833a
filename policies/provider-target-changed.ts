import { ALLOW_MOVE_KEY } from "../src/model/allowed-moves";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { DeployedProvider, DeployedStack } from "../src/model/deployed";
import type { EngineFinding } from "../src/model/finding";
import { configKey } from "../src/model/place";
import type { Policy, Run } from "../src/model/policy";
import { allowanceOfChange } from "./shared/allowance";
import { leavingProviders, noteComparedProviders } from "./shared/leaving-providers";
import { describeDoneMove, describeMove, describeShellMove } from "./shared/move-message";
import { type Change, changesOf, earlyChanges, wordsOf } from "./shared/moves";
import { mayHaveRenamedMoves, noteForRenamedMoves, renamedMoves } from "./shared/renamed-moves";
import { successionOf } from "./shared/succession";

export const providerTargetChanged: Policy<"provider-target-changed"> = {
  name: "provider-target-changed",
  displayName: "Deployed resources stay where they are",
  description:
    "A run must not move deployed resources to another region, account, project, cluster, namespace or owner.",
  level: "mandatory",
  severity: "critical",
  tags: ["providers", "region", "state", "replacement"],
  remediation: `Go back to the deployed value, or allow the move with \`pulumi config set ${ALLOW_MOVE_KEY}\`.`,
  needs: ["state", "answers"],

  // Each resource is compared, never its provider by name: providers are renamed, upgraded and swapped harmlessly.
  checkResource(resource, run) {
    const { state } = run;
    if (state instanceof CouldNotTell) return state;
    noteComparedProviders(resource, state, run);
    const changes = [...changesOf(resource, state, run), ...noteForRenamedMoves(resource, state, run)];
    return findings(changes, (change) => describeMove(change, state, run));
  },

  // Which resources were removed from the program is known only when it ends.
  awaitsStack: (run) =>
    !(run.state instanceof CouldNotTell) && (mayHaveRenamedMoves(run) || leavingProviders(run.state, run).length > 0),
  checkStack(_resources, run) {
    const { state } = run;
    if (state instanceof CouldNotTell) return state;
    const describe = (change: Change): string =>
      run.stack?.isPreview ? describeMove(change, state, run) : describeDoneMove(change);
    return [...findings(renamedMoves(run), describe), ...movesByShell(leavingProviders(state, run), state, run)];
  },

  checkShell: (run) => (run.state instanceof CouldNotTell ? [] : movesByShell(run.state.providers, run.state, run)),
};

function movesByShell(providers: readonly DeployedProvider[], state: DeployedStack, run: Run): EngineFinding[] {
  const changes = providers.flatMap((old) => earlyChanges(successionOf(old, undefined, run)));
  return findings(changes, (change) => describeShellMove(change, state));
}

function findings(changes: readonly Change[], describe: (change: Change) => string): EngineFinding[] {
  return changes
    .filter(({ move }) => move)
    .map((change) => ({
      urn: change.urn,
      get message() {
        return describe(change);
      },
      group: `${configKey(change.target)} ${wordsOf(change)}`,
      allowance: allowanceOfChange(change, "To move on purpose"),
    }));
}
