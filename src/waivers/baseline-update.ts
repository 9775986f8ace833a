import { resolve } from "node:path";
import { isFile, isFolder } from "../files/folders";
import { isSourceFile } from "../knowledge/extensions";
import type { ProjectFiles } from "../model/policy";
import { waiverOptions } from "../model/waiver";
import type { Baseline } from "./baseline";
import { type BaselineEntry, entryKey } from "./baseline-file";
import { entryFor, matchEntries } from "./baseline-match";
import type { JudgedPolicy } from "./judge";

/** One unit after `safe-providers check` has judged it. */
export interface JudgedUnit {
  readonly files: ProjectFiles;
  /** `undefined` if the baseline could not be read. */
  readonly baseline?: Baseline;
  /** One for each policy that ran, even if it has no findings. */
  readonly judgedPolicies: readonly JudgedPolicy[];
  /** Whether every file of the unit was covered, and none gave an error. */
  readonly complete: boolean;
}

export interface Update {
  readonly entries: readonly BaselineEntry[];
  /** The policy of each finding that the baseline did not excuse before. */
  readonly accepted: readonly string[];
  /** How many findings stay in the baseline although this run did not see them. */
  readonly unseen: number;
}

/** An edit is gone once it is committed, so its entry could only ever excuse the same edit made again. */
const NEVER_RECORDED = "provider-target-edited";

/** Records the findings that no comment or exemption waives, and keeps the entries that this run could not check. */
export function updatedEntries(unit: JudgedUnit): Update {
  const old = unit.baseline?.entries ?? [];
  const wasChecked = coverageOf(unit);
  const unsure = new Map(old.filter((entry) => !wasChecked(entry)).map((entry) => [entry, entry.count]));
  const recorded: BaselineEntry[] = [];
  const accepted: string[] = [];
  for (const { policy, judgedFindings } of honouringBaselines(unit)) {
    if (policy === NEVER_RECORDED) continue;
    const findings = judgedFindings.flatMap(({ waiver, finding }) =>
      !waiver || waiver.kind === "baseline" ? finding : [],
    );
    const matches = matchEntries(policy, findings, old, unit.files.dir);
    for (const finding of findings) {
      const match = matches.get(finding);
      const entry = entryFor(policy, finding, unit.files.dir);
      const isExcused = match?.gained.length === 0;
      if (!isExcused) accepted.push(policy);
      // A broken helper hides some of an apply's resources, so the old entry's list is the more complete one.
      const keepsOld = isExcused && unsure.has(match.entry) && match.entry.resources !== undefined;
      recorded.push(keepsOld ? { ...match.entry, file: entry.file, count: 1 } : entry);
      if (match && unsure.has(match.entry)) unsure.set(match.entry, (unsure.get(match.entry) ?? 0) - 1);
    }
  }
  const kept = [...unsure].flatMap(([entry, count]) => (count > 0 ? { ...entry, count } : []));
  return { entries: tally([...recorded, ...kept]), accepted, unseen: totalOf(kept) };
}

export function totalOf(entries: readonly BaselineEntry[]): number {
  return entries.reduce((sum, { count }) => sum + count, 0);
}

export function tally(entries: readonly BaselineEntry[]): BaselineEntry[] {
  const byKey = new Map<string, BaselineEntry>();
  for (const entry of entries) {
    byKey.set(entryKey(entry), { ...entry, count: entry.count + (byKey.get(entryKey(entry))?.count ?? 0) });
  }
  return [...byKey.values()];
}

/** The entries that allow more findings than there are, each with the number of findings that still match. */
export function staleEntries(unit: JudgedUnit): { entry: BaselineEntry; found: number }[] {
  const entries = unit.baseline?.entries ?? [];
  if (entries.length === 0) return [];
  const uses = new Map<BaselineEntry, number>();
  for (const { policy, judgedFindings } of honouringBaselines(unit)) {
    const findings = judgedFindings.map(({ finding }) => finding);
    for (const { entry } of matchEntries(policy, findings, entries, unit.files.dir).values()) {
      uses.set(entry, (uses.get(entry) ?? 0) + 1);
    }
  }
  return entries
    .filter(coverageOf(unit))
    .map((entry) => ({ entry, found: uses.get(entry) ?? 0 }))
    .filter(({ entry, found }) => found < entry.count);
}

function honouringBaselines({ judgedPolicies }: JudgedUnit): JudgedPolicy[] {
  return judgedPolicies.filter(({ options }) => waiverOptions(options).allowLocalWaivers);
}

/** A source file that could not be read in full. Any finding of the unit may depend on it. */
export function brokenFileOf({ source }: ProjectFiles): string | undefined {
  return source.garbled[0] ?? source.unchecked.find(({ cause }) => cause !== "unsupported")?.location.file;
}

/** Whether this run would have seen an entry's finding, were it still there. */
function coverageOf(unit: JudgedUnit): (entry: BaselineEntry) => boolean {
  const { files, complete } = unit;
  const ran = new Set(honouringBaselines(unit).map(({ policy }) => policy));
  const analysed = new Set(files.source.files);
  const unchecked = new Set(files.source.unchecked.map(({ location }) => location.file));
  const isBroken = brokenFileOf(files) !== undefined;
  return (entry) => {
    const file = resolve(files.dir, entry.file);
    if (!ran.has(entry.policy) || isBroken || unchecked.has(file)) return false;
    // Stack and lock files are read with the whole unit. Shared code that is gone may only be missing from this checkout.
    if (!isSourceFile(file)) return complete;
    return analysed.has(file) || (complete && !isFile(file) && isFolder(checkoutOf(files.dir, entry.file)));
  };
}

/** The first folder that a path enters: `../shared` for `../shared/net/vpc.ts`, and the unit's own for its own files. */
function checkoutOf(dir: string, file: string): string {
  return resolve(dir, /^(?:\.\.\/)+(?:[^/]+\/)?/.exec(file)?.[0] ?? ".");
}
