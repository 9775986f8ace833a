import { join } from "node:path";
import { readJsonFile } from "../files/data";
import { locateProblems } from "../files/formats/json-problems";
import { checkSchema, type JsonPath, type Problem, problemAt } from "../files/formats/schema";
import { InputError } from "../files/input-error";
import { LIMITS } from "../files/limits";
import { tree } from "../files/tree";
import { writeAtomically } from "../files/write";
import type { OptionSchema } from "../model/policy";
import { BASELINE_FILE_NAME } from "../model/project";
import { compareText } from "../model/text";
import { isRecord } from "../model/values";

/** Version 2 added `resources` and `projects`. */
const NEWEST_VERSION = 2;

/** Findings that were there when a team adopted the pack. It holds no position, so it survives moved lines. */
export interface BaselineEntry {
  /** Relative to the project's folder, with forward slashes. Shared code starts with `../`. */
  readonly file: string;
  readonly policy: string;
  readonly identity: string;
  /** How many findings share all the other fields. Any finding beyond this count is new. */
  readonly count: number;
  /** The resources that the finding covered, sorted. Without this list, the entry waives any resources. */
  readonly resources?: readonly string[];
}

/** The entries of a project, or a package, in a folder below the file's. */
export interface BaselineSection {
  readonly folder: string;
  readonly name?: string;
  readonly entries: readonly BaselineEntry[];
}

export interface BaselineFile {
  /** The entries of the file's own folder. */
  readonly entries: readonly BaselineEntry[];
  /** Only a file that has this list applies to the projects below it. */
  readonly projects?: readonly BaselineSection[];
}

const TEXT: OptionSchema = { type: "string" };
const ENTRIES = listOf(
  { file: TEXT, policy: TEXT, identity: TEXT, count: { type: "integer" }, resources: { type: "array", items: TEXT } },
  ["file", "policy", "identity", "count"],
);
const SCHEMA: OptionSchema = {
  type: "object",
  properties: {
    version: { type: "integer" },
    entries: ENTRIES,
    projects: listOf({ folder: TEXT, name: TEXT, entries: ENTRIES }, ["folder", "entries"]),
  },
  required: ["version", "entries"],
  additionalProperties: false,
};

function listOf(properties: OptionSchema["properties"], required: string[]): OptionSchema {
  return { type: "array", items: { type: "object", properties, required, additionalProperties: false } };
}

export function entryKey({ file, policy, identity, resources }: Omit<BaselineEntry, "count">): string {
  return JSON.stringify([file, policy, identity, resources]);
}

/** The baseline file in exactly this folder, if any. Throws an InputError if it is unreadable or has a newer format. */
export function readBaselineFile(dir: string): BaselineFile | undefined {
  const file = join(dir, BASELINE_FILE_NAME);
  if (!tree().stat(file)) return undefined;
  const document = readJsonFile(file, LIMITS.baselineBytes);
  if (document === undefined) return { entries: [] };
  if (isRecord(document) && typeof document.version === "number" && document.version > NEWEST_VERSION) {
    const versions = `has format version ${document.version}, and this release reads up to version ${NEWEST_VERSION}`;
    throw new InputError(file, `${versions}. Upgrade pulumi-safe-providers.`);
  }
  const problems = checkBaseline(document).slice(0, 1);
  const [error] = problems.length > 0 ? locateProblems(file, problems) : [];
  if (error) throw new InputError(file, `is not a valid baseline: ${error.reason}`, error.line);
  return tidy(document as BaselineFile);
}

function checkBaseline(document: unknown): Problem[] {
  const problems = checkSchema(document, SCHEMA, []);
  if (problems.length > 0) return problems;
  const { version, entries, projects = [] } = document as BaselineFile & { version: number };
  if (version < 1) return [problemAt(["version"], "must be 1 or more.")];
  const checkCounts = (list: readonly BaselineEntry[], path: JsonPath): Problem[] =>
    list.flatMap(({ count }, index) => (count < 1 ? problemAt([...path, index, "count"], "must be 1 or more.") : []));
  return [
    ...checkCounts(entries, ["entries"]),
    ...projects.flatMap((section, index) => checkCounts(section.entries, ["projects", index, "entries"])),
  ];
}

/** Sorts the content, and removes duplicates. */
function tidy({ entries, projects }: BaselineFile): BaselineFile {
  const sections = new Map<string, BaselineSection>();
  for (const { folder, name, entries: own } of projects ?? []) {
    sections.set(folder, { folder, name, entries: tidyEntries([...(sections.get(folder)?.entries ?? []), ...own]) });
  }
  const filled = [...sections.values()].filter((section) => section.entries.length > 0);
  return {
    entries: tidyEntries(entries),
    projects: projects && filled.sort((a, b) => compareText(a.folder, b.folder)),
  };
}

function tidyEntries(entries: readonly BaselineEntry[]): BaselineEntry[] {
  const byKey = new Map<string, BaselineEntry>();
  for (const { file, policy, identity, count, resources } of entries) {
    const entry = { file, policy, identity, count, resources: resources && [...resources].sort() };
    // A merge can leave an entry twice. Adding the two up would admit a new copy.
    if (count > (byKey.get(entryKey(entry))?.count ?? 0)) byKey.set(entryKey(entry), entry);
  }
  return [...byKey.values()].sort(
    (a, b) =>
      compareText(a.file, b.file) ||
      compareText(a.policy, b.policy) ||
      compareText(a.identity, b.identity) ||
      compareText(String(a.resources), String(b.resources)),
  );
}

/** Writes the oldest version that can hold the content, which more releases can read. Throws an InputError. */
export function writeBaselineFile(dir: string, content: BaselineFile): void {
  const file = join(dir, BASELINE_FILE_NAME);
  const version = content.projects || content.entries.some(({ resources }) => resources) ? 2 : 1;
  const text = `${JSON.stringify({ version, ...tidy(content) }, undefined, 2)}\n`;
  if (Buffer.byteLength(text) > LIMITS.baselineBytes) {
    throw new InputError(file, `would be larger than the limit of ${LIMITS.baselineBytes / 2 ** 20} MB`);
  }
  writeAtomically(file, text);
}
