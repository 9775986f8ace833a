import { digestOfText } from "../src/model/allowed-moves";
import { addTo } from "../src/model/collections";
import { stackFlag } from "../src/model/commands";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { DeployedStack } from "../src/model/deployed";
import type { Allowance, EngineFinding } from "../src/model/finding";
import type { Policy, Run } from "../src/model/policy";
import { compareText, lines } from "../src/model/text";
import { nameInUrn } from "../src/model/urn";
import { holderOf } from "../src/state/objects";
import { allowanceFor } from "./shared/allowance";
import {
  type Conflict,
  conflictOf,
  conflictsIn,
  deployedByHolder,
  hadObject,
  isInScope,
  noteClaim,
} from "./shared/conflicts";
import { aliasFix, allowanceOfRename, describeRename, isAfterTheFact } from "./shared/rename-message";
import { harmOf, hasArrivals, noteArrival, type Rename, renamesIn } from "./shared/renames";
import { quote } from "./shared/wording";

const LEAD = "To remove the object on purpose";
const PAIRS_SHOWN = 3;
const TOO_LATE = [
  "This update has already run the delete, so the object may be gone from the cloud while state still lists it.",
  "Fix: run `pulumi up --refresh`, which puts it back.",
];

export const objectOwnedTwice: Policy<"object-owned-twice"> = {
  name: "object-owned-twice",
  displayName: "No delete removes another resource's object",
  description: "A run must not delete or replace a resource whose cloud object another resource also manages.",
  level: "mandatory",
  severity: "critical",
  tags: ["state", "aliases", "iam", "replacement"],
  remediation: "Add the alias that the finding prints, or take the duplicate out of state with `pulumi state delete`.",
  needs: ["state"],

  checkResource(resource, run) {
    if (run.state instanceof CouldNotTell) return run.state;
    noteArrival(resource, run.state, run);
    const deployed = noteClaim(resource, run.state, run)?.deployed;
    // An update can still be stopped before a replacement, if the object's other owner has been seen by then.
    const conflict = deployed && run.stack?.isPreview === false ? conflictOf(deployed, run) : undefined;
    return conflict && isInScope(conflict, run) ? findingsOn([conflict], run.state, advice([conflict], run)) : [];
  },

  // Which resources were removed from the program is known only when it ends.
  awaitsStack: (run) =>
    hasArrivals(run) || (!(run.state instanceof CouldNotTell) && conflictsIn(run.state, run).length > 0),
  checkStack(resources, run) {
    const { state } = run;
    if (state instanceof CouldNotTell) return state;
    const renames = renamesIn(resources, state, run);
    const renamed = new Set(
      renames.flatMap(({ pairs }) => pairs.flatMap(({ old, isOneObject }) => (isOneObject ? old : []))),
    );
    const byHolder = new Map<string, Conflict[]>();
    for (const conflict of conflictsIn(
      state,
      run,
      new Set(resources.flatMap(({ urn, aliases }) => [urn, ...aliases])),
    )) {
      if (!renamed.has(conflict.old)) addTo(byHolder, holderOf(conflict.object), conflict);
    }
    return [
      ...renames.filter((rename) => harmOf(rename) === "object").map((rename) => findingOnRename(rename, run)),
      ...[...byHolder.values()].flatMap((all) =>
        findingsOn(all, state, isAfterTheFact(run) ? TOO_LATE : advice(all, run)),
      ),
    ];
  },
};

function findingOnRename(rename: Rename, run: Run): EngineFinding {
  const child = rename.candidates[0].isCustom ? undefined : rename.pairs.find(({ isOneObject }) => isOneObject)?.old;
  const both = child ? `Its ${child.type} ${quote(nameInUrn(child.urn))} and the new one` : "Both";
  const harm =
    "The create succeeds, and deleting the old one then removes the live object, while state still lists it.";
  return {
    urn: rename.resource.urn,
    message: lines(
      describeRename(rename),
      `${both} manage one cloud object.`,
      ...(isAfterTheFact(run) ? TOO_LATE : [harm, ...aliasFix(rename, run)]),
    ),
    allowance: allowanceOfRename(rename, LEAD),
  };
}

/**
 * Conflicts on the same holder (such as a role or a bucket) have one cause, such as a shifted list. They share a group,
 * so only one is shown.
 */
function findingsOn(conflicts: readonly Conflict[], state: DeployedStack, rest: readonly string[]): EngineFinding[] {
  const [first] = conflicts;
  if (!first) return [];
  const more = conflicts.length > PAIRS_SHOWN ? [`The same goes for ${conflicts.length - PAIRS_SHOWN} more.`] : [];
  const message = lines(...conflicts.slice(0, PAIRS_SHOWN).map(describe), ...more, ...rest);
  const shared = { message, group: holderOf(first.object), allowance: allowanceOf(first, state) };
  return conflicts.map(({ successor, keeper }) => ({ ...shared, urn: (successor ?? keeper).urn }));
}

function describe({ old, successor, keeper }: Conflict): string {
  const other = `${keeper.type === old.type ? "" : `${keeper.type} `}${quote(nameInUrn(keeper.urn))}`;
  const fate = successor ? "gets other inputs" : "leaves the program";
  return `${old.type} ${quote(nameInUrn(old.urn))} ${fate}, which deletes a cloud object that ${other} manages too.`;
}

function advice(conflicts: readonly Conflict[], run: Run): string[] {
  const harm = "That can remove the live object while state still lists it, and no later preview shows the loss.";
  const hasShifted = ({ old, successor, keeper, object }: Conflict): boolean =>
    keeper.type === old.type && !hadObject(keeper, object) && (successor ?? keeper.deployed) !== undefined;
  if (conflicts.some(hasShifted)) {
    return [
      harm,
      "Fix: keep each object under the name that it is deployed with. Name such resources after their values, not by",
      "their place in a list, and give each an alias to its deployed name. That replaces nothing.",
    ];
  }
  const command = ({ old }: Conflict): string =>
    `  pulumi state delete '${old.urn.replaceAll("'", `'\\''`)}'${stackFlag(run.stack?.fullName)}`;
  return [
    harm,
    "Fix: take the duplicate out of state first. That deletes nothing in the cloud.",
    ...conflicts.slice(0, PAIRS_SHOWN).map(command),
  ];
}

/**
 * The entry is a digest of the holder's deployed resources, so it is the same in a preview and its update, and stops
 * matching after the update.
 */
function allowanceOf({ old, object }: Conflict, state: DeployedStack): Allowance {
  const owners = [...(deployedByHolder(state).get(holderOf(object)) ?? [])].sort((a, b) => compareText(a.urn, b.urn));
  const digest = digestOfText(JSON.stringify(owners.map(({ urn, objects }) => [nameInUrn(urn), objects?.owns])));
  return allowanceFor((owners[0] ?? old).urn, `shared objects ${digest.slice(1)}`, LEAD);
}
