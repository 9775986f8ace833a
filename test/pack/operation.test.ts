import { isDestroyOrRefresh } from "../../src/pack/operation";
import { defaultProvider, runStack } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";

test.each([
  ["destroy --run-program", true],
  ["down", true],
  ["refresh --run-program -s up", true],
  ["--cwd infra --non-interactive --color=never -Q -v3 destroy", true],
  ["up --refresh --run-program", false],
  ["up -m destroy", false],
  ["--cwd destroy up", false],
  ["-s refresh preview", false],
  ["--cwd", false],
  ["", false],
])("pulumi %s", (line, expected) => {
  expect(isDestroyOrRefresh(line.split(" "))).toBe(expected);
});

test.each([
  ["destroy", "advisory"],
  ["refresh", "advisory"],
  ["up", "mandatory"],
])("in `pulumi %s`, a mandatory policy's findings and config errors are %s", async (command, level) => {
  const files = {
    "Pulumi.yaml": "name: app\nruntime: nodejs\n",
    "index.ts": `import * as aws from "@pulumi/aws";\nnew aws.s3.Bucket("a").id.apply(() => new aws.s3.Bucket("b"));`,
  };
  const cwd = writeTree(files);
  const { violations } = await runStack({
    resources: [defaultProvider("aws")],
    policyConfig: { "resource-in-apply": { exemptions: "none" } },
    host: { ancestors: async () => [{ command: "pulumi", cwd, args: [command, "--run-program"] }] },
  });
  expect(violations.map(({ policy, level }) => `${policy} ${level}`).sort()).toEqual([
    `default-provider-region ${level}`,
    `resource-in-apply ${level}`,
    `resource-in-apply ${level}`,
  ]);
});
