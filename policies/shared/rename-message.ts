import { CouldNotTell } from "../../src/model/could-not-tell";
import type { Allowance } from "../../src/model/finding";
import type { Run } from "../../src/model/policy";
import { nameInUrn } from "../../src/model/urn";
import { aliasOption } from "./aliases";
import { allowanceFor } from "./allowance";
import { someNames } from "./move-message";
import type { Rename } from "./renames";
import { quote } from "./wording";

/** A finding's first line: which resource looks like which. */
export function describeRename({ resource, candidates }: Rename): string {
  const [old] = candidates;
  const oldName = nameInUrn(old.urn);
  const what =
    candidates.length === 1 ? `the deployed ${quote(oldName)}` : `one of the deployed ${someNames(candidates)}`;
  const change =
    old.type !== resource.type
      ? `another type (it was ${old.type})`
      : `another ${oldName === resource.name ? "parent" : "name"}`;
  return `${resource.type} ${quote(resource.name)} looks like ${what} under ${change}, and has no alias to it.`;
}

/** The line for a physical name that the program fixes and that both have, if there is one. */
export function fixedNameLine({ candidates, pairs }: Rename): string | undefined {
  const pair = pairs.find(({ fixedName }) => fixedName !== undefined);
  if (!pair) return undefined;
  const both = candidates[0].isCustom ? "Both have" : `Its ${quote(nameInUrn(pair.old.urn))} keeps`;
  return `${both} the same fixed ${pair.fixedName}. Where that must be unique, the create fails, since the object already exists.`;
}

export function aliasFix({ resource, candidates }: Rename, run: Run): string[] {
  const [old] = candidates;
  const runtime = run.files instanceof CouldNotTell ? undefined : run.files.project?.runtime;
  const which = candidates.length > 1 ? `, here for ${quote(nameInUrn(old.urn))}` : "";
  return [
    `Fix: if they are one resource, add this to its options${which}: ${aliasOption(old, resource, runtime)}`,
    "With the alias, this change replaces nothing.",
  ];
}

export function allowanceOfRename({ resource, candidates: [old] }: Rename, lead: string): Allowance {
  return allowanceFor(old.urn, `deleted for ${resource.name}`, lead);
}

/** Stack policies run after an update's deletes, so in an update the harm is already done. */
export function isAfterTheFact(run: Run): boolean {
  return run.stack?.isPreview === false;
}
