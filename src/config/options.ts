import { checkSchema, type Problem } from "../files/formats/schema";
import type { Options, OptionSchema, Policy } from "../model/policy";
import type { WaiverOptions } from "../model/waiver";
import { checkExemption, EXEMPTION_SCHEMA } from "./exemption-option";

export const WAIVER_OPTION_SCHEMAS: Readonly<Record<keyof WaiverOptions, OptionSchema>> = {
  exemptions: {
    type: "array",
    description: "Findings that are accepted, by URN or by project and file. Each needs a reason.",
    items: EXEMPTION_SCHEMA,
    default: [],
  },
  allowLocalWaivers: {
    type: "boolean",
    description: "Whether safe-providers-ignore comments and baselines can waive this policy's findings.",
    default: true,
  },
};

export function optionSchemas(policy: Policy): Readonly<Record<string, OptionSchema>> {
  return { ...policy.options, ...WAIVER_OPTION_SCHEMAS };
}

/** Fills in defaults as Pulumi does: a given option replaces its default whole. */
export function withDefaults(policy: Policy, given: Options): Options {
  const options = Object.entries(optionSchemas(policy)).map(([name, schema]) => [name, given[name] ?? schema.default]);
  return Object.fromEntries(options.filter(([, value]) => value !== undefined)) as Options;
}

/** All that is wrong with the options given to a policy. */
export function checkOptions(policy: Policy, given: Options): Problem[] {
  const path = [policy.name];
  // `enforcementLevel` is not an option, but it is written beside them, so a typo of it should get a suggestion.
  const properties = { enforcementLevel: { type: "string" } as const, ...optionSchemas(policy) };
  const schema: OptionSchema = { type: "object", properties, additionalProperties: false };
  const exemptions: unknown[] = Array.isArray(given.exemptions) ? given.exemptions : [];
  const problems = [
    ...checkSchema(given, schema, path),
    ...exemptions.flatMap((entry, index) => checkExemption(entry, [...path, "exemptions", index])),
  ];
  // A policy's own check may rely on the shapes in its schema.
  if (problems.length > 0) return problems;
  const own = policy.validateOptions?.(withDefaults(policy, given)) ?? [];
  return own.map((message) => ({ path, message: `${policy.name}: ${message}` }));
}
