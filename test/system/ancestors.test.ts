import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { ancestorsOf, engineAmong } from "../../src/pack/ancestors";
import { writeTree } from "../harness/tree";

// "darwin" takes the way through ps and lsof, which Linux has too.
test.each([...new Set([process.platform, "darwin"])])("reads real processes as on %s", async (platform) => {
  const cwd = join(writeTree({ "ünï (code)/Pulumi.yaml": "" }), "ünï (code)");
  const child = spawn("cat", { cwd });
  await once(child, "spawn");
  const ancestors = await ancestorsOf(child.pid, platform).finally(() => child.stdin.end());
  expect(ancestors.slice(0, 2)).toMatchObject([{ command: "cat", cwd }, { cwd: process.cwd() }]);
});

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
