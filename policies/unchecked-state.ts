import { ALLOW_MOVE_KEY, digestOfText } from "../src/model/allowed-moves";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { DeployedStack } from "../src/model/deployed";
import type { EngineFinding } from "../src/model/finding";
import { configKey } from "../src/model/place";
import type { Policy, Run } from "../src/model/policy";
import { type Resource, ROOT_STACK_TYPE } from "../src/model/resource";
import { lines } from "../src/model/text";
import { PACKAGES } from "../src/providers";
import { deployedAs } from "../src/state/deployed-as";
import { allowanceOfChange } from "./shared/allowance";
import { describeDoubt } from "./shared/doubt-message";
import { type Change, changesOf, earlyChanges, wordsOf } from "./shared/moves";
import { replacesResources, successionOf } from "./shared/succession";
import { quote } from "./shared/wording";

const UNSEEN = "so a changed region, account or cluster could pass unseen.";

export const uncheckedState: Policy<"unchecked-state"> = {
  name: "unchecked-state",
  displayName: "The run was compared with what is deployed",
  description: "The stack's state must be readable, and its targets comparable with this run's.",
  level: "mandatory",
  severity: "high",
  tags: ["state", "coverage"],
  remediation: `Remove the cause that the finding names, or get past it with the ${ALLOW_MOVE_KEY} entry that it prints.`,
  needs: ["state", "answers", "stacks"],

  checkResource(resource, run) {
    const { state, stack } = run;
    // An audit has no run to compare.
    if (state instanceof CouldNotTell && !stack) return state;
    if (state instanceof CouldNotTell)
      return resource.type === ROOT_STACK_TYPE ? [unread(resource.urn, state, run)] : [];
    if (run.internalErrors.size > 0) return internalErrors(resource.urn, run);
    const deployed = deployedAs(resource, state);
    if (resource.provider && deployed?.isCustom && !deployed.provider) return [lacksProvider(resource, run)];
    return doubts(changesOf(resource, state, run), state, run);
  },

  // Another policy's `checkStack` can hit an internal error after every resource has been checked.
  awaitsStack: ({ stack, internalErrors }) => stack !== undefined && internalErrors.size > 0,
  checkStack: ([root], run) => (root && run.stack ? internalErrors(root.urn, run) : []),

  checkShell(run) {
    const { state, stack, files } = run;
    const project = (files instanceof CouldNotTell ? undefined : files.project?.name) ?? run.env.PULUMI_NODEJS_PROJECT;
    const root = `urn:pulumi:${stack?.name}::${project}::${ROOT_STACK_TYPE}::${project}-${stack?.name}`;
    if (state instanceof CouldNotTell) return [unread(root, state, run)];
    if (run.internalErrors.size > 0) return internalErrors(root, run);
    return doubts(
      state.providers.flatMap((old) => earlyChanges(successionOf(old, undefined, run))),
      state,
      run,
    );
  },
};

/** Where the plugin replaces the resources, provider-replaced stops the run, and nothing is left in doubt. */
function doubts(changes: readonly Change[], state: DeployedStack, run: Run): EngineFinding[] {
  return changes
    .filter(({ move, succession }) => !move && !replacesResources(succession))
    .map((change) => ({
      urn: change.urn,
      get message() {
        return describeDoubt(change, state, run);
      },
      group: `${configKey(change.target)} ${wordsOf(change)}`,
      allowance: allowanceOfChange(change, "To go on, once you have made sure that it is the same"),
    }));
}

function unread(urn: string, { message }: CouldNotTell, run: Run): EngineFinding {
  const text = lines(
    `The stack's state could not be read: ${message.replace(/\.$/, "")}.`,
    `Nothing was compared with what is deployed, ${UNSEEN}`,
    "Fix: remove that cause, until `pulumi stack export` works in the project's folder. That replaces no resource.",
  );
  return { urn, message: text, ...passForToday(run) };
}

function lacksProvider({ urn, name }: Resource, run: Run): EngineFinding {
  const message = lines(
    `The deployed ${quote(name)} could not be compared with this run, because state lacks its provider.`,
    "Fix: repair the state. `safe-providers survey` gives the steps.",
  );
  return { urn, message, group: "no provider", ...passForToday(run) };
}

function internalErrors(urn: string, run: Run): EngineFinding[] {
  const message = lines(...run.internalErrors, `The run was not fully compared with what is deployed, ${UNSEEN}`);
  return [{ urn, message, group: "internal error", ...passForToday(run) }];
}

/** The entry ends with the day, and with any edit of a target in the stack's file, so it cannot be forgotten in place. */
function passForToday({ files, stack, today }: Run): Pick<EngineFinding, "allowance"> {
  const file = files instanceof CouldNotTell ? undefined : files.stacks.find(({ name }) => name === stack?.name);
  const targets = JSON.stringify(PACKAGES.map(({ name }) => file?.config.placeInputs(name)));
  return {
    allowance: { entry: `unchecked on ${today} ${digestOfText(targets)}`, lead: "To go on unchecked for today" },
  };
}
