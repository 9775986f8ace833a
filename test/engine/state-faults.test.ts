import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import * as path from "node:path";
import { createProject } from "../harness/engine";
import { exportWith } from "../harness/engine/other-cli";
import { findings, messageOf, program, verdict } from "./support";

let project;

beforeAll(async () => {
  project = await createProject({ files: program("") });
});

test.each([
  ["no CLI to be found", undefined, "no `pulumi` was found"],
  ["an export that fails", "echo 'error: not logged in' >&2; exit 255", "not logged in"],
  ["an export that is cut off", `printf '{"version":3,"deployment":{"resources":[{"urn'`, "cut off"],
  ["a newer format", `echo '{"version":9,"deployment":{}}'`, "format version 9"],
])("%s is one finding with the cause, and the run goes on", async (_name, script, cause) => {
  exportWith(project, script);
  const preview = await project.preview();
  expect([verdict(preview), findings(preview)]).toEqual(["passed", ["unchecked-state: the stack"]]);
  expect(messageOf(preview, "unchecked-state")).toContain(cause);
});

test("an export that hangs stops an update that fails closed, and leaves no process behind", async () => {
  const pids = path.join(project.scratch, "pids");
  exportWith(project, `sleep 600 & echo "$$,$!" > '${pids}'; wait`);
  const policyConfig = { "unchecked-state": "mandatory" };
  const update = await project.up({ policyConfig, env: { SAFE_PROVIDERS_STATE_TIMEOUT: "2" } });
  expect(verdict(update)).toBe("blocked");
  expect(messageOf(update, "unchecked-state")).toContain("printed nothing for 2 s");
  const started = fs.readFileSync(pids, "utf8").trim().split(",");
  const table = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" }).trim().split("\n");
  const running = table.map((row) => row.trim().split(/\s+/)).filter(([, state]) => !state.startsWith("Z"));
  expect(running.filter(([pid]) => started.includes(pid))).toEqual([]);
});

test("nothing is exported when no enabled policy needs state", async () => {
  const ran = path.join(project.scratch, "ran");
  exportWith(project, `touch '${ran}'`);
  const preview = await project.preview({ policyConfig: { all: "disabled", "resource-in-apply": "mandatory" } });
  expect([verdict(preview), fs.existsSync(ran)]).toEqual(["passed", false]);
});
