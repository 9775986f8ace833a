import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { displayPath } from "../files/paths";
import { isSourceFile } from "../knowledge/extensions";
import type { ProjectFiles } from "../model/policy";
import { waiverOptions } from "../model/waiver";
import { type Baseline, type BaselineEntry, entryKey, writeBaseline } from "./baseline";
import type { Judgement, Verdict } from "./judge";

/** One unit after `safe-providers check` has judged it. */
export interface JudgedUnit {
  readonly files: ProjectFiles;
  /** Leave out one that could not be read. */
  readonly baseline?: Baseline;
  /** One for each policy that ran, also those without findings. */
  readonly judgements: readonly Judgement[];
  /** Whether every file of the unit was covered, and none gave an error. */
  readonly complete: boolean;
}

/**
 * Records the findings that no comment or exemption waives, and keeps the entries that this run cannot speak for.
 * Judge the findings again with the baseline that it returns. Throws an InputError.
 */
export function updateBaseline(unit: JudgedUnit & { readonly baseline: Baseline }): Baseline {
  const entries = tally(unit, ({ waiver }) => waiver === undefined || waiver.kind === "baseline");
  const wasChecked = coverageOf(unit);
  for (const [key, entry] of unit.baseline.entries) {
    if (!wasChecked(entry) && entry.count > (entries.get(key)?.count ?? 0)) entries.set(key, entry);
  }
  return writeBaseline(unit.baseline, [...entries.values()]);
}

/** The entries that allow more findings than there are, each with the number that is left. */
export function staleEntries(unit: JudgedUnit): { entry: BaselineEntry; found: number }[] {
  if (!unit.baseline?.entries.size) return [];
  const current = tally(unit, () => true);
  const wasChecked = coverageOf(unit);
  return [...unit.baseline.entries]
    .map(([key, entry]) => ({ entry, found: current.get(key)?.count ?? 0 }))
    .filter(({ entry, found }) => found < entry.count && wasChecked(entry));
}

function honouringBaselines(judgements: readonly Judgement[]): Judgement[] {
  return judgements.filter(({ options }) => waiverOptions(options).allowLocalWaivers);
}

function tally({ files, judgements }: JudgedUnit, counts: (verdict: Verdict) => boolean): Map<string, BaselineEntry> {
  const entries = new Map<string, BaselineEntry>();
  for (const { policy, verdicts } of honouringBaselines(judgements)) {
    for (const { finding } of verdicts.filter(counts)) {
      const entry = { file: displayPath(finding.location.file, files.dir), policy, identity: finding.identity };
      const key = entryKey(entry);
      entries.set(key, { ...entry, count: (entries.get(key)?.count ?? 0) + 1 });
    }
  }
  return entries;
}

/** Whether this run would have seen an entry's finding, were it still there. */
function coverageOf({ files, judgements, complete }: JudgedUnit): (entry: BaselineEntry) => boolean {
  const ran = new Set(honouringBaselines(judgements).map(({ policy }) => policy));
  const analysed = new Set(files.source.files);
  const unchecked = new Set(files.source.unchecked.map(({ location }) => location.file));
  return (entry) => {
    const file = resolve(files.dir, entry.file);
    if (!ran.has(entry.policy) || unchecked.has(file)) return false;
    // Stack and lock files are read with the whole unit. Shared code that is gone may only be missing from this checkout.
    if (!isSourceFile(file)) return complete;
    return analysed.has(file) || (complete && !existsSync(file) && existsSync(checkoutOf(files.dir, entry.file)));
  };
}

/** The first folder that a path enters: `../shared` for `../shared/net/vpc.ts`, and the unit's own for its own files. */
function checkoutOf(dir: string, file: string): string {
  return resolve(dir, /^(?:\.\.\/)+(?:[^/]+\/)?/.exec(file)?.[0] ?? ".");
}
