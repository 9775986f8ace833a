import { checkSchema } from "../files/formats/schema";
import type { Options, Policy } from "../model/policy";
import { checkExemption, EXEMPTION_SCHEMA } from "./exemption-option";
import { checkOptions, optionSchemas, withDefaults } from "./options";

export interface UsableOptions {
  readonly options: Options;
  /** What is wrong with the options that were left out. */
  readonly malformed: readonly string[];
  /** Options that this release does not have. They may have been written for a later one. */
  readonly unknown: readonly string[];
}

/**
 * Separates the valid options from the invalid ones that Pulumi accepted. The policy still runs, with the valid ones.
 */
export function usableOptions(policy: Policy, given: Options): UsableOptions {
  const schemas = optionSchemas(policy);
  const sound: Record<string, unknown> = {};
  const malformed: string[] = [];
  const unknown: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    const problems = checkOptions(policy, { [name]: value }).map(({ message }) => message);
    (Object.hasOwn(schemas, name) ? malformed : unknown).push(...problems);
    if (problems.length === 0) sound[name] = value;
    else if (name === "exemptions" && Array.isArray(value)) sound[name] = value.filter(isSoundExemption);
  }
  return { options: withDefaults(policy, sound), malformed, unknown };
}

function isSoundExemption(entry: unknown): boolean {
  return checkSchema(entry, EXEMPTION_SCHEMA, []).length === 0 && checkExemption(entry, []).length === 0;
}
