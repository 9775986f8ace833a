import Ajv from "ajv";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { policies } from "../../policies";
import { checkConfig, readConfig } from "../../src/config/config";
import { configFileSchema } from "../../src/config/file-schema";

const pathOf = (name) => join(__dirname, "../../configs", `${name}.json`);
const parse = (file) => JSON.parse(readFileSync(file, "utf8"));
const fitsSchema = new Ajv().compile(parse(pathOf("schema")));

test("configs/schema.json is current; if not, run `npm run generate`", () => {
  expect(parse(pathOf("schema"))).toEqual(configFileSchema(policies));
});

test.each([
  ["observe", () => "advisory"],
  ["enforce", (level) => level],
  ["strict", () => "mandatory"],
])("%s sets every level, and leaves off the policies that are off by default", (name, levelFor) => {
  const { config } = readConfig(pathOf(name), policies);
  expect(policies.map((policy) => config?.settings(policy.name).level)).toEqual(
    policies.map(({ level }) => (level === "disabled" ? level : levelFor(level))),
  );
  expect(fitsSchema(parse(pathOf(name)))).toBe(true);
});

test.each([
  ["a full config", parse(join(__dirname, "../fixtures/v1/safe-providers.json")), true],
  ["version 2", { $schema: "s", version: 2, policies: { all: "advisory" }, exceptions: {} }, true],
  ["a policy at the top of version 2", { version: 2, all: "advisory" }, false],
  ["an exception without a reason", { version: 2, exceptions: { a: { match: [] } } }, false],
  ["an unknown policy", { nope: "advisory" }, false],
  ["an unknown option", { "leftover-import": { allow: [] } }, false],
  ["an exemption without a reason", { "leftover-import": { exemptions: [{ urn: "*" }] } }, false],
  ["an exemption without a target", { "leftover-import": { exemptions: [{ reason: "r" }] } }, false],
  ["an exemption with two", { "leftover-import": { exemptions: [{ urn: "*", project: "p", reason: "r" }] } }, false],
])("the schema and the validator agree on %s", (_name, config, valid) => {
  expect(fitsSchema(config)).toBe(valid);
  expect(checkConfig(config, policies).length === 0).toBe(valid);
});

test("the schema offers no exceptions without a version, though such a config opens", () => {
  expect([fitsSchema({ exceptions: {} }), checkConfig({ exceptions: {} }, policies)]).toEqual([false, []]);
});
