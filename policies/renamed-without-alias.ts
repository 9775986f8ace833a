import { CouldNotTell } from "../src/model/could-not-tell";
import type { Policy, Run } from "../src/model/policy";
import { lines } from "../src/model/text";
import { aliasFix, describeRename, fixedNameLine, isAfterTheFact } from "./shared/rename-message";
import { harmOf, hasArrivals, noteArrival, type Rename, renamesIn } from "./shared/renames";

export const renamedWithoutAlias: Policy<"renamed-without-alias"> = {
  name: "renamed-without-alias",
  displayName: "Renamed resources keep an alias",
  description: "A deployed resource that gets another name or parent should get an alias to its old one.",
  level: "advisory",
  severity: "high",
  tags: ["state", "aliases", "replacement"],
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
    const renames = renamesIn(resources, run.state, run).filter((rename) => harmOf(rename) === "other");
    return renames.map((rename) => ({
      urn: rename.resource.urn,
      message: lines(describeRename(rename), ...harm(rename, run), ...aliasFix(rename, run)),
    }));
  },
};

function harm(rename: Rename, run: Run): string[] {
  const old = rename.candidates[0].isCustom ? "the old one" : "the old one, with its children";
  const all = (option: string): boolean => rename.pairs.every(({ old }) => old.onDelete === option);
  const fate = all("retain")
    ? "leaves the old one in the cloud, unmanaged"
    : `${all("protect") ? "without `protect` would delete" : "deletes"} ${old}`;
  const fixed = isAfterTheFact(run) ? undefined : fixedNameLine(rename);
  return fixed
    ? [fixed, `If the provider accepts the name, Pulumi then ${fate}.`]
    : [`Pulumi creates a new, empty one, and ${fate}.`];
}
