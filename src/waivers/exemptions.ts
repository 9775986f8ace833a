import { posix } from "node:path";
import type picomatch from "picomatch";
import { type JsonPath, type Problem, problemAt } from "../files/formats/schema";
import type { OptionSchema } from "../model/policy";
import { quote } from "../model/text";
import { isRecord } from "../model/values";

/** A waiver that the policy's owner grants in the policy config. */
export type Exemption = {
  readonly reason: string;
  /** The last day on which it holds, as YYYY-MM-DD in UTC. */
  readonly expires?: string;
} & (
  | { readonly urn: string; readonly project?: never; readonly file?: never }
  | { readonly project: string; readonly file?: string; readonly urn?: never }
);

/** What is known of a finding's place. `file` is relative to the project's folder, with forward slashes. */
export interface ExemptionTarget {
  readonly urn?: string;
  readonly project?: string;
  readonly file?: string;
}

const DATE = /^\d{4}-\d{2}-\d{2}$/;

export const EXEMPTION_SCHEMA: OptionSchema = {
  type: "object",
  properties: {
    urn: { type: "string", minLength: 1, description: "A resource's URN. * matches any text, / included." },
    project: { type: "string", minLength: 1, description: "A project's name, in place of urn. * matches any text." },
    file: { type: "string", minLength: 1, description: "A file, folder or glob, relative to the project's folder." },
    reason: { type: "string", minLength: 1, description: "Why the finding is accepted." },
    expires: { type: "string", pattern: DATE.source, description: "The last day that it holds, as YYYY-MM-DD in UTC." },
  },
  required: ["reason"],
  additionalProperties: false,
};

/** What is wrong with an exemption that its schema cannot say. */
export function checkExemption(entry: unknown, path: JsonPath): Problem[] {
  if (!isRecord(entry)) return [];
  const target = targetProblem(entry);
  const problems = target === undefined ? [] : [problemAt(path, target)];
  const { expires } = entry;
  if (typeof expires === "string" && DATE.test(expires) && !isCalendarDay(expires)) {
    problems.push(problemAt([...path, "expires"], `cannot be ${quote(expires)}. The calendar has no such day.`));
  }
  return problems;
}

function targetProblem({ urn, project, file }: Record<string, unknown>): string | undefined {
  if (urn !== undefined) {
    if (project !== undefined || file !== undefined) return 'takes "urn", or "project" and "file", but not both.';
    const canMatch = typeof urn !== "string" || !urn.trim() || /^(urn:pulumi:|[^*]*\*)/.test(urn);
    return canMatch ? undefined : 'matches no URN. Give a whole one, or a pattern such as "*::my-resource".';
  }
  if (project === undefined) {
    if (file === undefined) return 'needs a target: "urn", or "project" and "file".';
    return 'needs "project" beside "file". "*" stands for every project.';
  }
  const isAbsolute = typeof file === "string" && /^([A-Za-z]:)?[\\/]/.test(file);
  return isAbsolute ? 'needs a "file" that is relative to the project\'s folder.' : undefined;
}

function isCalendarDay(date: string): boolean {
  const parsed = new Date(`${date}T00:00:00Z`);
  return !Number.isNaN(parsed.getTime()) && dayOf(parsed) === date;
}

/** A moment's day in UTC, so that every machine agrees on when an exemption ends. */
export function dayOf(moment: Date): string {
  return moment.toISOString().slice(0, 10);
}

export function hasExpired({ expires }: Exemption, today: string): boolean {
  return expires !== undefined && expires < today;
}

export function covers(exemption: Exemption, target: ExemptionTarget): boolean {
  if (exemption.urn !== undefined) return target.urn !== undefined && matchesWildcard(exemption.urn, target.urn);
  // A library has no project, so only "*" covers it.
  if (!matchesWildcard(exemption.project, target.project ?? "")) return false;
  return exemption.file === undefined || (target.file !== undefined && matchesFile(exemption.file, target.file));
}

/** Only `*` is special, because URNs hold `$`, `[`, `(`, `?` and `.` as plain text. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

function matchesFile(pattern: string, file: string): boolean {
  const path = posix.normalize(pattern.replaceAll("\\", "/")).replace(/\/$/, "");
  if (path === ".") return !file.startsWith("../");
  if (file === path || file.startsWith(`${path}/`)) return true;
  if (!/[*?{[]/.test(path)) return false;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few runs have a glob, and all have a start-up
  const { isMatch } = require("picomatch") as typeof picomatch;
  return isMatch(file, path, { dot: true, nonegate: true, noextglob: true });
}
