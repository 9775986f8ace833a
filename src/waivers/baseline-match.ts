import { basename, resolve } from "node:path";
import { isFile } from "../files/folders";
import { formerPaths } from "../files/git-renames";
import { displayPath } from "../files/paths";
import { isSourceFile } from "../knowledge/extensions";
import { addTo, cached, countEach } from "../model/collections";
import type { FileFinding } from "../model/finding";
import { HIDDEN_NAME } from "../model/source";
import type { BaselineEntry } from "./baseline-file";

const NAMED_GAINS = 5;
/** The start of an identity such as `aws.s3.Bucket "logs" in Api`: a class and, if it has one, a quoted name. */
const RESOURCE = /^\S*(?: "(?:[^"\\]|\\.)*")?/;

export type Matchable = Pick<FileFinding, "location" | "identity" | "resources">;

export interface Match {
  readonly entry: BaselineEntry;
  /**
   * The finding's resources that the entry lacks. If there are any, the entry matches the finding but does not waive
   * it.
   */
  readonly gained: readonly string[];
}

/** One way to pair findings with entries. Only a finding and an entry that share a key are compared. */
interface Pass {
  readonly keys: (item: Omit<BaselineEntry, "count">) => readonly unknown[][];
  readonly accepts: (match: Match, finding: Matchable) => boolean;
}

/** Gives each finding of one policy its entry, if it has one. An entry serves at most `count` findings. */
export function matchEntries<Finding extends Matchable>(
  policy: string,
  findings: readonly Finding[],
  entries: readonly BaselineEntry[],
  dir: string,
): Map<Finding, Match> {
  const matches = new Map<Finding, Match>();
  const left = new Map(entries.filter((entry) => entry.policy === policy).map((entry) => [entry, entry.count]));
  for (const { keys, accepts } of passes(policy, dir)) {
    if (left.size === 0 || matches.size === findings.length) break;
    const index = new Map<string, BaselineEntry[]>();
    for (const entry of left.keys()) for (const key of keys(entry)) addTo(index, JSON.stringify(key), entry);
    for (const finding of findings.filter((each) => !matches.has(each))) {
      const match = keys(entryFor(policy, finding, dir))
        .flatMap((key) => index.get(JSON.stringify(key)) ?? [])
        .filter((entry) => left.has(entry))
        .map((entry) => ({ entry, gained: without(finding.resources, entry.resources) }))
        .find((candidate) => accepts(candidate, finding));
      if (!match) continue;
      matches.set(finding, match);
      const count = (left.get(match.entry) ?? 0) - 1;
      if (count > 0) left.set(match.entry, count);
      else left.delete(match.entry);
    }
  }
  return matches;
}

/** The strictest pass comes first, so that a new finding cannot take the entry of an old one. */
function passes(policy: string, dir: string): Pass[] {
  const isGone = cached((file: string) => !isFile(resolve(dir, file)));
  const excuses = ({ gained }: Match): boolean => gained.length === 0;
  const byResource: Pass["keys"] = ({ file, resources }) => [...new Set(resources)].map((each) => [file, each]);
  return [
    { keys: ({ file, identity, resources }) => [[file, identity, resources]], accepts: excuses },
    { keys: ({ file, identity }) => [[file, identity]], accepts: excuses },
    // The identity names an apply's first resource, which may since have been moved out of the apply.
    { keys: byResource, accepts: excuses },
    {
      keys: ({ identity }) => [[identity]],
      accepts: (match, { location }) =>
        excuses(match) && isGone(match.entry.file) && wasRenamed(match.entry, dir, location.file),
    },
    {
      // A stored entry may hold a method's name where the finding now has HIDDEN_NAME. For a child with no parent, the
      // entry may name any of the components that lead to the child.
      keys: ({ file, identity }) => [[file, RESOURCE.exec(identity)?.[0]]],
      accepts: (match, { identity }) =>
        excuses(match) && (identity.includes(HIDDEN_NAME) || policy === "component-child-without-parent"),
    },
    { keys: byResource, accepts: () => true },
  ];
}

/**
 * Whether an entry's file was renamed to `to`. An identity that names a resource is evidence enough. Other identities,
 * such as those of an unreadable file or a stack without a region, are too alike, so the file's name or git must agree.
 */
function wasRenamed({ file, policy }: BaselineEntry, dir: string, to: string): boolean {
  const namesResource = isSourceFile(to) && policy !== "unchecked-source";
  return namesResource || basename(file) === basename(to) || formerPaths(to).includes(resolve(dir, file));
}

export function entryFor(policy: string, { location, identity, resources }: Matchable, dir: string): BaselineEntry {
  return {
    file: displayPath(location.file, dir),
    policy,
    identity,
    count: 1,
    resources: resources && [...resources].sort(),
  };
}

/** The resources that `allowed` lacks. One that occurs twice must be allowed twice. A missing list allows them all. */
function without(resources: readonly string[] = [], allowed: readonly string[] = resources): string[] {
  const left = countEach(allowed);
  return resources.filter((each) => {
    const count = left.get(each) ?? 0;
    left.set(each, count - 1);
    return count <= 0;
  });
}

export function describeGain({ gained }: Match): string {
  const more = gained.length > NAMED_GAINS ? ` and ${gained.length - NAMED_GAINS} more` : "";
  return `New here: ${gained.slice(0, NAMED_GAINS).join(", ")}${more}.`;
}
