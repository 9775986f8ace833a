import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { ancestorsOf, engineAmong } from "../../src/pack/ancestors";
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

// "darwin" takes the way through ps and lsof, which Linux has too.
test.each([...new Set([process.platform, "darwin"])])("reads a real command line as on %s", async (platform) => {
  const dir = writeTree({ "my tools/destroy": "echo started; read line" });
  const cwd = join(dir, "my tools");
  symlinkSync("/bin/sh", join(cwd, "pulumi"));
  const child = spawn(join(cwd, "pulumi"), ["destroy", "--run-program"], { cwd });
  // Linux shows a command line only a moment after the start.
  await once(child.stdout, "data");
  const ancestors = await ancestorsOf(child.pid, platform).finally(() => child.stdin.end());
  expect(engineAmong(ancestors).args).toEqual(["destroy", "--run-program"]);
});
