import { policies } from "../../policies";
import { NO_SOURCE } from "../../src/model/source";
import { discover } from "../../src/project/discover";
import { checkUnit } from "../../src/runner/check-unit";
import { Baselines } from "../../src/waivers/baseline";
import { writeTree } from "../harness/tree";

const dir = writeTree({
  "Pulumi.yaml": "name: app\nruntime: nodejs\n",
  "Pulumi.dev.yaml": "[",
  "package.json": "{",
  "index.ts": "",
});

async function check(needs, checkFiles = () => []) {
  const analyse = jest.fn(async () => NO_SOURCE);
  const enabled = [{ policy: { ...policies[0], needs, checkFiles }, level: "mandatory", options: {} }];
  const setup = { policies: enabled, analyser: { analyse }, baselines: new Baselines(), today: "2027-01-01" };
  const { errors } = await checkUnit(discover([dir]).units[0], setup);
  return { analysed: analyse.mock.calls.length, errors: errors.map(({ message }) => message) };
}

test.each([
  [[], 0, []],
  [["source"], 1, []],
  [["stacks"], 0, ["Pulumi.dev.yaml"]],
  [["versions"], 0, ["package.json"]],
])("for the needs %j, nothing else is read", async (needs, analysed, broken) => {
  expect(await check(needs)).toEqual({ analysed, errors: broken.map((file) => expect.stringContaining(file)) });
});

test("a policy that reads what it did not declare fails, and does not pass", async () => {
  const { errors } = await check([], (files) => files.source.constructions);
  expect(errors).toEqual([expect.stringContaining("reads source, which is not among its needs")]);
});
