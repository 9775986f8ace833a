import { type JsonPath, type Problem, problemAt } from "../files/formats/schema";
import type { OptionSchema } from "../model/policy";
import { quote } from "../model/text";
import { isRecord } from "../model/values";
import { dayOf } from "../model/waiver";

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

/** The problems with an exemption that its schema cannot express. */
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
