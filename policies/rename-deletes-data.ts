import { CouldNotTell } from "../src/model/could-not-tell";
import type { Policy, Run } from "../src/model/policy";
import { lines } from "../src/model/text";
import { someNames } from "./shared/move-message";
import { aliasFix, allowanceOfRename, describeRename, fixedNameLine, isAfterTheFact } from "./shared/rename-message";
import { dataLostBy, harmOf, hasArrivals, noteArrival, type Rename, renamesIn } from "./shared/renames";

export const renameDeletesData: Policy<"rename-deletes-data"> = {
  name: "rename-deletes-data",
  displayName: "A rename deletes no data",
  description: "A deployed resource that holds data must keep an alias when it gets another name, parent or type.",
  level: "mandatory",
  severity: "critical",
  tags: ["state", "aliases", "replacement", "data"],
  remediation: "Add the alias that the finding prints to the resource's options.",
  needs: ["state"],

  checkResource(resource, run) {
    if (run.state instanceof CouldNotTell) return run.state;
    noteArrival(resource, run.state, run);
    return [];
  },

  // Which resources were removed from the program is known only when it ends.
  awaitsStack: hasArrivals,
  checkStack(resources, run) {
    if (run.state instanceof CouldNotTell) return run.state;
    const renames = renamesIn(resources, run.state, run).filter((rename) => harmOf(rename) === "data");
    return renames.map((rename) => ({
      urn: rename.resource.urn,
      message: lines(describeRename(rename), ...(isAfterTheFact(run) ? TOO_LATE : advice(rename, run))),
      allowance: allowanceOfRename(rename, "To delete the data on purpose"),
    }));
  },
};

const TOO_LATE = [
  "This update has already deleted the old one, with its data: without a preview, policies learn of a deletion too late.",
  "Fix: restore the data from a backup, and run `pulumi preview` with the pack before each update.",
];

function advice(rename: Rename, run: Run): string[] {
  const lost = dataLostBy(rename);
  const what = rename.candidates[0].isCustom
    ? "the old one, with its data"
    : `the old one, with the data in ${someNames(lost)}`;
  const deletes = lost.every(({ onDelete }) => onDelete === "protect") ? "without `protect` would delete" : "deletes";
  const fixed = fixedNameLine(rename);
  const shared = rename.pairs
    .filter(({ old, isOneObject }) => isOneObject && !lost.includes(old))
    .map(({ old }) => old);
  const creates = rename.pairs.every(({ isOneObject }) => isOneObject)
    ? "takes the live object over as the new one"
    : "creates a new, empty one";
  return [
    ...(fixed
      ? [fixed, `If the provider accepts the name, or the object is imported, Pulumi then ${deletes} ${what}.`]
      : [`Pulumi ${creates}, and ${deletes} ${what}.`]),
    ...(shared.length > 0
      ? [`Deleting the old ${someNames(shared)} also removes what the new ones have just set.`]
      : []),
    ...aliasFix(rename, run),
  ];
}
