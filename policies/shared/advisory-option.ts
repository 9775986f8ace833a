import type { Advisory } from "../../src/knowledge/advisories";
import type { Options, OptionSchema } from "../../src/model/policy";
import { providerType } from "../../src/model/urn";
import { isRecord } from "../../src/model/values";
import { isRange } from "./versions";
import { quote } from "./wording";

const text = (description: string): OptionSchema => ({ type: "string", minLength: 1, description });
const list = (description: string): OptionSchema => ({ type: "array", items: { type: "string" }, description });

/** The option through which an organisation adds its own advisories. */
export const ADVISORIES_OPTION: OptionSchema = {
  type: "array",
  description: "Advisories of your own, checked beside the built-in ones.",
  default: [],
  items: {
    type: "object",
    properties: {
      package: text("The Pulumi package, such as aws-native."),
      range: text("The harmful versions, as an npm range."),
      resources: list("The affected type tokens. Without it, every resource of the package is affected."),
      inputs: list("A resource is affected only if it sets one of these inputs."),
      minInputs: { type: "integer", description: "How many of the inputs it must set. The default is 1." },
      explicitOnly: { type: "boolean", description: "Whether default providers are spared." },
      stateFrom: text("An npm range. A resource is affected only if these versions wrote its deployed state."),
      harm: text("What goes wrong."),
      recovery: text("What to do about it."),
      source: text("Where to read more."),
    },
    required: ["package", "range", "harm", "recovery"],
    additionalProperties: false,
  },
};

export type AdvisoryOptions = {
  /** Advisories of your own, checked beside the built-in ones. */
  readonly advisories: readonly Advisory[];
};

/** Finds entries that fit the schema and yet could never match, which would be a silent pass. */
export function validateAdvisories(options: Options, readsState = true): string[] {
  const entries: readonly unknown[] = Array.isArray(options.advisories) ? options.advisories : [];
  return entries.flatMap((entry, index) => {
    // The schema reports wrong types and missing fields.
    if (!isRecord(entry) || typeof entry.package !== "string") return [];
    const name = `advisories[${index}] (${quote(entry.package)})`;
    const misplaced = !readsState && "stateFrom" in entry ? ["stateFrom works only in provider-known-bad-version"] : [];
    return [...problemsOf(entry, entry.package), ...misplaced].map((problem) => `${name}: ${problem}`);
  });
}

function problemsOf({ range, stateFrom, resources, inputs, minInputs }: Options, pulumiPackage: string): string[] {
  if (!/^[a-z0-9][\w-]*$/i.test(pulumiPackage)) return ["package must be a Pulumi package name, such as aws or time"];
  const problems: string[] = [];
  for (const [field, value] of Object.entries({ range, stateFrom })) {
    if (typeof value === "string" && (value.trim() === "" || !isRange(value))) {
      problems.push(`${field} ${quote(value)} is not a version range, such as ">=6.5.0 <6.9.0"`);
    }
  }
  for (const [field, value] of Object.entries({ resources, inputs })) {
    if (Array.isArray(value) && value.length === 0) problems.push(`${field} is empty; leave it out to match any`);
  }
  for (const type of Array.isArray(resources) ? resources : []) {
    if (typeof type === "string" && !isTypeOf(type, pulumiPackage)) {
      problems.push(`resource ${quote(type)} is not a type token, such as ${pulumiPackage}:module/name:Name`);
    }
  }
  if (typeof minInputs === "number" && (minInputs < 1 || minInputs > (Array.isArray(inputs) ? inputs.length : 0))) {
    problems.push("minInputs must be between 1 and the number of inputs");
  }
  return problems;
}

function isTypeOf(type: string, pulumiPackage: string): boolean {
  return (
    type === providerType(pulumiPackage) || (type.startsWith(`${pulumiPackage}:`) && /^[^:]+(:[^:]+){2}$/.test(type))
  );
}
