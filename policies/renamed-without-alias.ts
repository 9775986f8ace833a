import { CouldNotTell } from "../src/model/could-not-tell";
import type { DeployedResource } from "../src/model/deployed";
import type { Policy, Run } from "../src/model/policy";
import { lines } from "../src/model/text";
import { nameInUrn } from "../src/model/urn";
import { aliasOption } from "./shared/aliases";
import { someNames } from "./shared/move-message";
import { hasArrivals, noteArrival, type Rename, renamesIn } from "./shared/renames";
import { quote } from "./shared/wording";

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

  // Only the end of the program shows what has left it.
  awaitsStack: hasArrivals,
  checkStack(resources, run) {
    if (run.state instanceof CouldNotTell) return run.state;
    return renamesIn(resources, run.state, run).map((rename) => ({
      urn: rename.resource.urn,
      message: message(rename, run),
    }));
  },
};

function message({ resource, candidates }: Rename, run: Run): string {
  const [old] = candidates as [DeployedResource];
  const oldName = nameInUrn(old.urn);
  const change = oldName === resource.name ? "another parent" : "another name";
  const what =
    candidates.length === 1 ? `the deployed ${quote(oldName)}` : `one of the deployed ${someNames(candidates)}`;
  const runtime = run.files instanceof CouldNotTell ? undefined : run.files.project?.runtime;
  return lines(
    `${resource.type} ${quote(resource.name)} looks like ${what} under ${change}, and has no alias to it.`,
    `Pulumi creates a new, empty one and deletes the old one${old.isCustom ? "" : ", with its children"}.`,
    `Fix: if they are one resource, add this to its options${candidates.length > 1 ? `, here for ${quote(oldName)}` : ""}: ${aliasOption(old, resource, runtime)}`,
    "With the alias, the change of name or parent replaces nothing.",
  );
}
