import { resolve } from "node:path";
import { readJsonFile } from "../files/data";
import { mappingAt } from "../files/formats/document";
import { locateProblems } from "../files/formats/json-problems";
import { checkSchema, type JsonPath, type Problem, problemAt } from "../files/formats/schema";
import { InputError } from "../files/input-error";
import { LIMITS } from "../files/limits";
import { type Level, LEVELS } from "../model/finding";
import { suggest } from "../model/nearest";
import type { Options, Policy } from "../model/policy";
import { quote } from "../model/text";
import { isRecord } from "../model/values";
import { checkOptions, withDefaults } from "./options";
import { checkVersioned, ENVIRONMENTS_SCHEMA, ignoredParts, isVersioned } from "./version-2";

export const CONFIG_FILE_NAME = "safe-providers.json";

/** Pulumi's levels. No policy here can remediate, and Pulumi then treats `remediate` as `mandatory`. */
export const CONFIG_LEVELS = [...LEVELS, "remediate"] as const;
export type ConfigLevel = (typeof CONFIG_LEVELS)[number];

export interface Settings {
  readonly level: Level;
  /** Validated, and with their defaults. */
  readonly options: Options;
}

/** The JSON that `pulumi preview --policy-pack-config` takes, resolved as Pulumi resolves it. */
export interface Config {
  /** The absolute path that it was read from. */
  readonly file?: string;
  settings(policyName: string): Settings;
  /** One sentence for each part of the config that has no effect here. */
  readonly ignored: readonly string[];
  readonly isVersioned: boolean;
}

export function defaultConfig(policies: readonly Policy[]): Config {
  return resolveConfig({}, policies);
}

/** Gives a config, or else problems, each a whole line of the form `file:line: what is wrong`. */
export function readConfig(file: string, policies: readonly Policy[]): { config?: Config; problems: string[] } {
  let document: unknown;
  try {
    document = readJsonFile(file, LIMITS.configBytes) ?? {};
  } catch (error) {
    if (error instanceof InputError) return { problems: [error.message] };
    throw error;
  }
  const problems = checkConfig(document, policies);
  if (problems.length > 0) return { problems: locateProblems(file, problems).map((error) => error.message) };
  return { config: { ...resolveConfig(document as Options, policies), file: resolve(file) }, problems: [] };
}

/** All that is wrong with a parsed config, including what Pulumi would let pass. */
export function checkConfig(document: unknown, policies: readonly Policy[]): Problem[] {
  if (!isRecord(document)) return [problemAt([], 'must hold one object, such as { "all": "advisory" }.')];
  if (!isVersioned(document)) {
    return Object.entries(document).flatMap(
      ([key, value]) => checkTopKey(key, value) ?? checkEntry(key, value, policies),
    );
  }
  const problems = checkVersioned(document, ["all", ...policies.map(({ name }) => name)]);
  const inEntries = Object.entries(entriesOf(document)).flatMap(([key, value]) => checkEntry(key, value, policies));
  return [...problems, ...inEntries.map(({ path, message }) => ({ path: ["policies", ...path], message }))];
}

function entriesOf(document: Options): Options {
  return isVersioned(document) ? mappingAt(document, "policies") : document;
}

/** Checks a reserved top-level key. Returns `undefined` for any other key, which should name a policy. */
function checkTopKey(key: string, value: unknown): Problem[] | undefined {
  switch (key) {
    // It has no effect without `"version": 2`, but stored configs that have it must still load.
    case "exceptions":
      return [];
    case "environments":
      return value === undefined ? [] : checkSchema(value, ENVIRONMENTS_SCHEMA, [key]);
    case "$schema":
      return [problemAt([key], "makes Pulumi reject the file. Name the schema in your editor's settings instead.")];
    case "version":
      return [problemAt([key], "must be the number 2, without quotes, or be left out.")];
    case "policies":
      return [problemAt([key], 'is read only in a config with "version": 2.')];
    default:
      return undefined;
  }
}

function checkEntry(key: string, value: unknown, policies: readonly Policy[]): Problem[] {
  if (value === undefined) return [];
  const policy = policies.find(({ name }) => name === key);
  if (!policy && key !== "all") {
    const hint = suggest(key, ["all", ...policies.map(({ name }) => name)], "`safe-providers explain` lists them.");
    return [{ path: [key], message: `there is no policy ${quote(key)}. ${hint}` }];
  }
  if (typeof value === "string") return checkLevel(value, [key]);
  if (!isRecord(value)) return [problemAt([key], `must be a level (${LEVELS.join(", ")}) or an object of options.`)];
  const { enforcementLevel, ...options } = value;
  return [
    ...(enforcementLevel === undefined ? [] : checkLevel(enforcementLevel, [key, "enforcementLevel"])),
    ...(policy ? checkOptions(policy, options) : Object.keys(options).map(optionOnAll)),
  ];
}

function checkLevel(value: unknown, path: JsonPath): Problem[] {
  return checkSchema(value, { type: "string", enum: CONFIG_LEVELS }, path);
}

function optionOnAll(option: string): Problem {
  const hint = suggest(option, ["enforcementLevel"], "Set it on each policy.");
  return { path: ["all", option], message: `all sets only the level, so Pulumi ignores ${quote(option)}. ${hint}` };
}

/** Resolves a document that `checkConfig` has passed. `all` also switches on policies that are off by default. */
export function resolveConfig(document: Options, policies: readonly Policy[]): Config {
  const entries = entriesOf(document);
  const all = splitEntry(entries.all);
  const resolved = new Map(
    policies.map((policy): [string, Settings] => {
      const own = splitEntry(entries[policy.name]);
      const level = own.level ?? all.level ?? policy.level;
      const options = withDefaults(policy, own.options);
      return [policy.name, { level: level === "remediate" ? "mandatory" : level, options }];
    }),
  );
  return {
    ignored: ignoredParts(document, [...resolved.keys()]),
    isVersioned: isVersioned(document),
    settings(policyName) {
      const settings = resolved.get(policyName);
      if (!settings) throw new Error(`There is no policy "${policyName}".`);
      return settings;
    },
  };
}

function splitEntry(entry: unknown): { level?: ConfigLevel; options: Options } {
  if (!isRecord(entry)) return { level: entry as ConfigLevel | undefined, options: {} };
  const { enforcementLevel, ...options } = entry;
  return { level: enforcementLevel as ConfigLevel | undefined, options };
}
