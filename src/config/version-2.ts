// Pulumi's second form of a policy config: { version: 2, environments, policies, exceptions }.
import { listAt, mappingAt } from "../files/formats/document";
import { checkSchema, type JsonPath, type Problem, problemAt } from "../files/formats/schema";
import { suggest } from "../model/nearest";
import type { Options, OptionSchema } from "../model/policy";
import { quote } from "../model/text";
import { isRecord } from "../model/values";

const KEYS = ["version", "environments", "policies", "exceptions", "$schema"];
const NAMES: OptionSchema = { type: "array", items: { type: "string", minLength: 1 } };
export const EXCEPTION_ID = /^[\w.-]+$/;

export const ENVIRONMENTS_SCHEMA: OptionSchema = {
  description: "Pulumi's own: ESC environments.",
  type: "array",
  items: { type: "string" },
};

export const EXCEPTION_SCHEMA: OptionSchema = {
  type: "object",
  properties: {
    reason: { type: "string", minLength: 1 },
    match: {
      type: "array",
      items: { type: "object", properties: { policies: NAMES, targets: NAMES }, required: ["policies", "targets"] },
    },
  },
  required: ["reason", "match"],
};

/** Any number selects this form. Otherwise Pulumi takes `version` for the name of a policy. */
export function isVersioned(document: Options): boolean {
  return typeof document.version === "number";
}

/** The problems outside `policies`. `names` are the keys that belong inside `policies`. */
export function checkVersioned(document: Options, names: readonly string[]): Problem[] {
  if (document.version !== 2) return [problemAt(["version"], "must be 2, or be left out.")];
  const object: OptionSchema = { type: "object" };
  const properties = { environments: ENVIRONMENTS_SCHEMA, policies: object, exceptions: object };
  return [
    ...checkSchema(document, { type: "object", properties }, []),
    ...otherKeys(document).flatMap((key) => {
      const hint = names.includes(key) ? 'Move it into "policies".' : suggest(key, KEYS, "");
      return hint ? { path: [key], message: `Pulumi ignores ${quote(key)} here, in a version-2 config. ${hint}` } : [];
    }),
    ...Object.entries(mappingAt(document, "exceptions")).flatMap(([id, entry]) => checkException(id, entry)),
  ];
}

function otherKeys(document: Options): string[] {
  return Object.keys(document).filter((key) => !KEYS.includes(key));
}

function checkException(id: string, exception: unknown): Problem[] {
  const path = ["exceptions", id];
  if (!EXCEPTION_ID.test(id)) return [problemAt(path, "needs an ID of letters, digits, -, . and _ only.")];
  const problems = checkSchema(exception, EXCEPTION_SCHEMA, path);
  if (problems.length > 0) return problems;
  const filled = (list: readonly unknown[], at: JsonPath): Problem[] =>
    list.length > 0 ? [] : [problemAt(at, "must not be empty.")];
  const matches = listAt(exception, "match");
  return [
    ...filled(matches, [...path, "match"]),
    ...matches.flatMap((match, index) => {
      const at = (key: string): JsonPath => [...path, "match", index, key];
      const policies = listAt(match, "policies");
      return [
        ...filled(policies, at("policies")),
        ...filled(listAt(match, "targets"), at("targets")),
        ...(policies.includes("all") ? [problemAt(at("policies"), 'cannot hold "all". Name each policy.')] : []),
      ];
    }),
  ];
}

/** The parts of a valid config, of either form, that have no effect here. */
export function ignoredParts(document: Options, names: readonly string[]): string[] {
  const { exceptions } = document;
  const hasExceptions = isRecord(exceptions) ? Object.keys(exceptions).length > 0 : exceptions !== undefined;
  if (!isVersioned(document)) {
    return hasExceptions
      ? ['"exceptions" is ignored, by Pulumi too: it counts only in a config with "version": 2.']
      : [];
  }
  const byUrn =
    'Pulumi\'s "exceptions" match URNs, which files do not show, so `check` ignores them. Only a preview applies them.';
  const excepted = Object.values(mappingAt(document, "exceptions"))
    .flatMap((exception) => listAt(exception, "match"))
    .flatMap((match) => listAt(match, "policies").map(String));
  return [
    ...(hasExceptions ? [byUrn] : []),
    ...[...new Set(excepted)]
      .filter((name) => !names.includes(name))
      .map((name) => `An exception names ${quote(name)}, which is not a policy. ${suggest(name, names, "")}`.trim()),
    ...otherKeys(document).map((key) => `${quote(key)} is ignored, by Pulumi too.`),
  ];
}
