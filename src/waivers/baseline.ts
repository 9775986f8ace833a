import { closeSync, fsyncSync, lstatSync, openSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile } from "../files/data";
import { locateProblems } from "../files/formats/json-problems";
import { checkSchema, type Problem, problemAt } from "../files/formats/schema";
import { describeSystemError, InputError } from "../files/input-error";
import { LIMITS } from "../files/limits";
import type { OptionSchema } from "../model/policy";
import { BASELINE_FILE_NAME } from "../model/project";
import { compareText } from "../model/text";
import { isRecord } from "../model/values";

const FORMAT_VERSION = 1;

/** Findings that were there when a team adopted the pack. It holds no position, so it survives moved lines. */
export interface BaselineEntry {
  /** Relative to the baseline's folder, with forward slashes. Shared code starts with `../`. */
  readonly file: string;
  readonly policy: string;
  readonly identity: string;
  /** How many findings share the three fields above. One more than this is new. */
  readonly count: number;
}

export interface Baseline {
  readonly file: string;
  readonly exists: boolean;
  /** By `entryKey`. */
  readonly entries: ReadonlyMap<string, BaselineEntry>;
}

const TEXT: OptionSchema = { type: "string" };
const SCHEMA: OptionSchema = {
  type: "object",
  properties: {
    version: { type: "integer" },
    entries: {
      type: "array",
      items: {
        type: "object",
        properties: { file: TEXT, policy: TEXT, identity: TEXT, count: { type: "integer" } },
        required: ["file", "policy", "identity", "count"],
        additionalProperties: false,
      },
    },
  },
  required: ["version", "entries"],
  additionalProperties: false,
};

export function entryKey({ file, policy, identity }: Omit<BaselineEntry, "count">): string {
  return JSON.stringify([file, policy, identity]);
}

/** Reads a folder's baseline. No file is an empty baseline; one that is unreadable or newer throws an InputError. */
export function readBaseline(dir: string): Baseline {
  const file = join(dir, BASELINE_FILE_NAME);
  const entries = new Map<string, BaselineEntry>();
  if (!isPresent(file)) return { file, exists: false, entries };
  for (const entry of readEntries(file)) {
    // A merge can leave an entry twice. Adding the two up would admit a new copy.
    const key = entryKey(entry);
    if (entry.count > (entries.get(key)?.count ?? 0)) entries.set(key, entry);
  }
  return { file, exists: true, entries };
}

function isPresent(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    throw new InputError(file, describeSystemError(error));
  }
}

function readEntries(file: string): readonly BaselineEntry[] {
  const document = readJsonFile(file, LIMITS.baselineBytes);
  if (document === undefined) return [];
  if (isRecord(document) && typeof document.version === "number" && document.version > FORMAT_VERSION) {
    const versions = `has format version ${document.version}, and this release reads version ${FORMAT_VERSION}`;
    throw new InputError(file, `${versions}. Upgrade pulumi-safe-providers.`);
  }
  const [error] = locateFirst(file, checkBaseline(document));
  if (error) throw new InputError(file, `is not a valid baseline: ${error.reason}`, error.line);
  return (document as { entries: BaselineEntry[] }).entries;
}

function locateFirst(file: string, problems: readonly Problem[]): InputError[] {
  return problems.length === 0 ? [] : locateProblems(file, problems.slice(0, 1));
}

function checkBaseline(document: unknown): Problem[] {
  const problems = checkSchema(document, SCHEMA, []);
  if (problems.length > 0) return problems;
  const { version, entries } = document as { version: number; entries: BaselineEntry[] };
  if (version !== FORMAT_VERSION) return [problemAt(["version"], `must be ${FORMAT_VERSION}.`)];
  const index = entries.findIndex(({ count }) => count < 1);
  return index < 0 ? [] : [problemAt(["entries", index, "count"], "must be 1 or more.")];
}

/**
 * Replaces a baseline's entries, all at once or not at all. It takes the baseline that was read, so that one which
 * could not be read is never overwritten. It makes no file for no entries. Throws an InputError.
 */
export function writeBaseline(previous: Baseline, entries: readonly BaselineEntry[]): Baseline {
  const sorted = entries
    .map(({ file, policy, identity, count }) => ({ file, policy, identity, count }))
    .sort(
      (a, b) => compareText(a.file, b.file) || compareText(a.policy, b.policy) || compareText(a.identity, b.identity),
    );
  if (sorted.length === 0 && !previous.exists) return previous;
  const text = `${JSON.stringify({ version: FORMAT_VERSION, entries: sorted }, undefined, 2)}\n`;
  if (Buffer.byteLength(text) > LIMITS.baselineBytes) {
    throw new InputError(previous.file, `would be larger than the limit of ${LIMITS.baselineBytes / 2 ** 20} MB`);
  }
  try {
    writeAtomically(previous.exists ? realpathSync(previous.file) : previous.file, text);
  } catch (error) {
    throw new InputError(previous.file, `cannot be written: ${describeSystemError(error)}`);
  }
  return { file: previous.file, exists: true, entries: new Map(sorted.map((entry) => [entryKey(entry), entry])) };
}

function writeAtomically(file: string, text: string): void {
  const draft = `${file}.${process.pid}-${Date.now()}.tmp`;
  const descriptor = openSync(draft, "wx");
  try {
    try {
      writeFileSync(descriptor, text);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
