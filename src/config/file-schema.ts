import type { Policy } from "../model/policy";
import { CONFIG_LEVELS } from "./config";
import { EXEMPTION_SCHEMA } from "./exemption-option";
import { WAIVER_OPTION_SCHEMAS } from "./options";
import { ENVIRONMENTS_SCHEMA, EXCEPTION_ID, EXCEPTION_SCHEMA } from "./version-2";

const reference = (name: string): object => ({ $ref: `#/definitions/${name}` });

/** The JSON Schema of a whole config file, for editors. `scripts/generate-schema.js` writes it to configs/schema.json. */
export function configFileSchema(policies: readonly Policy[]): object {
  const targets = [
    { required: ["urn"], not: { anyOf: [{ required: ["project"] }, { required: ["file"] }] } },
    { required: ["project"], not: { required: ["urn"] } },
  ];
  const entries = {
    all: entry("The level of every policy that has none of its own, including those that are off by default.", {}),
    ...Object.fromEntries(policies.map((policy) => [policy.name, policyEntry(policy)])),
  };
  const references = Object.fromEntries(Object.keys(entries).map((name) => [name, reference(name)]));
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "safe-providers policy config",
    type: "object",
    if: { required: ["version"] },
    then: {
      properties: {
        $schema: { type: "string" },
        version: { const: 2 },
        environments: ENVIRONMENTS_SCHEMA,
        policies: { type: "object", properties: references, additionalProperties: false },
        exceptions: {
          description: "Pulumi's own, by ID. They hold in a preview, and not in safe-providers check.",
          type: "object",
          propertyNames: { pattern: EXCEPTION_ID.source },
          additionalProperties: EXCEPTION_SCHEMA,
        },
      },
      additionalProperties: false,
    },
    else: { properties: { ...references, environments: ENVIRONMENTS_SCHEMA }, additionalProperties: false },
    definitions: {
      ...entries,
      level: { type: "string", enum: CONFIG_LEVELS },
      exemptions: { ...WAIVER_OPTION_SCHEMAS.exemptions, items: { ...EXEMPTION_SCHEMA, anyOf: targets } },
      allowLocalWaivers: WAIVER_OPTION_SCHEMAS.allowLocalWaivers,
    },
  };
}

function policyEntry({ description, level, options }: Policy): object {
  return entry(`${description} By default it is ${level}.`, {
    exemptions: reference("exemptions"),
    allowLocalWaivers: reference("allowLocalWaivers"),
    ...options,
  });
}

function entry(description: string, options: object): object {
  const properties = { enforcementLevel: reference("level"), ...options };
  return { description, anyOf: [reference("level"), { type: "object", properties, additionalProperties: false }] };
}
