import { posix } from "node:path";
import type { Note } from "../model/finding";
import { suggest } from "../model/nearest";
import type { Policy } from "../model/policy";
import type { WaiverComment } from "../model/source";
import { printable, quote } from "../model/text";
import { waiverOptions } from "../model/waiver";
import { type JudgedUnit, staleEntries } from "./baseline-update";
import { COMMENT_FORM, parseWaiverComment, WaiverRequests } from "./comments";

const UPDATE = "Run `safe-providers check --update-baseline`.";
const LISTING_RESOURCES = ["resource-in-apply", "resource-after-awaited-output"];

/**
 * What `check` has to say about waivers: exemptions that it cannot apply, and comments and baseline entries that match
 * nothing. It takes all units at once, since a comment in shared code may serve only one of them.
 */
export function waiverNotes(units: readonly JudgedUnit[], policies: readonly Policy[]): Note[] {
  return [...urnNotes(units), ...commentNotes(units, policies), ...units.flatMap(baselineNotes)];
}

function urnNotes(units: readonly JudgedUnit[]): Note[] {
  const names = units
    .flatMap(({ judgedPolicies }) => judgedPolicies)
    .filter(({ options }) => waiverOptions(options).exemptions.some(({ urn }) => urn !== undefined))
    .map(({ policy }) => policy);
  if (names.length === 0) return [];
  const which = [...new Set(names)].join(", ");
  return [
    {
      message: `Files show no URNs, so exemptions by URN (${which}) hold only in a preview. Those by "project" and "file" hold here too.`,
    },
  ];
}

function commentNotes(units: readonly JudgedUnit[], policies: readonly Policy[]): Note[] {
  const comments = new Map<string, WaiverComment>();
  const used = new Set<string>();
  const ran = new Set<string>();
  for (const { files, judgedPolicies } of units) {
    const { waiverComments, unchecked } = files.source;
    if (waiverComments.length === 0) continue;
    const unsure = new Set(unchecked.map(({ location }) => location.file));
    for (const comment of waiverComments)
      if (!unsure.has(comment.location.file)) comments.set(placeOf(comment), comment);
    const requests = new WaiverRequests(waiverComments);
    for (const { policy, judgedFindings } of judgedPolicies) {
      ran.add(policy);
      const matched = judgedFindings.flatMap(({ finding }) => requests.at(finding.location, policy));
      for (const { comment } of matched) used.add(`${policy} ${placeOf(comment)}`);
    }
  }
  return [...comments].flatMap(([place, comment]) => {
    const isUnused = (name: string): boolean => ran.has(name) && !used.has(`${name} ${place}`);
    return commentFaults(comment, policies, isUnused).map((message) => ({ message, location: comment.location }));
  });
}

function placeOf({ location }: WaiverComment): string {
  return `${location.file}:${location.line}:${location.column}`;
}

function commentFaults(
  comment: WaiverComment,
  policies: readonly Policy[],
  isUnused: (name: string) => boolean,
): string[] {
  const { policies: names, reason } = parseWaiverComment(comment);
  if (names.length === 0) return [`This comment names no policy, so it waives nothing. Write: ${COMMENT_FORM}`];
  const known = policies.map(({ name }) => name);
  // Without the dashes, the words of a reason look like more names.
  return (reason ? names : names.filter((name, index) => index === 0 || known.includes(name))).flatMap((name) => {
    const policy = policies.find((candidate) => candidate.name === name);
    if (!policy) {
      return `This comment names ${quote(name)}, which is not a policy. ${suggest(name, known, `Write: ${COMMENT_FORM}`)}`;
    }
    if (!policy.checkFiles)
      return `A comment cannot waive ${name}, which does not read source. Use an exemption by URN.`;
    return isUnused(name)
      ? `This comment matches no ${name} finding. Remove it, or move it to the finding's line.`
      : [];
  });
}

function baselineNotes(unit: JudgedUnit): Note[] {
  const { baseline } = unit;
  if (baseline?.file === undefined) return [];
  const location = { file: baseline.file, line: 1, column: 1 };
  const stale = staleEntries(unit).map(({ entry, found }) => {
    const file = baseline.section ? posix.join(baseline.section.folder, entry.file) : entry.file;
    const what = `The baseline entry for ${entry.policy} in ${file} (${entry.identity})`;
    const state =
      found === 0 ? "no longer matches anything" : `allows ${entry.count} findings and matches only ${found}`;
    return { message: `${printable(what)} ${state}. ${UPDATE}`, location };
  });
  const isOpen = baseline.entries.some(
    ({ policy, resources }) => LISTING_RESOURCES.includes(policy) && resources === undefined,
  );
  const open = `This baseline does not list what each apply creates, or what follows each awaited Output, so it also excuses a resource added there. ${UPDATE}`;
  return isOpen ? [...stale, { message: open, location }] : stale;
}
