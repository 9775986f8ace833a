import * as fs from "node:fs";
import * as path from "node:path";
import { createProject } from "../harness/engine";
import { exportWith } from "../harness/engine/other-cli";
import { survivors } from "../harness/processes";
import { expectQuiet, paste } from "./moves";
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
])("%s is one finding with the cause, which blocks", async (_name, script, cause) => {
  exportWith(project, script);
  const preview = await project.preview();
  expect([verdict(preview), findings(preview)]).toEqual(["blocked", ["unchecked-state: the stack"]]);
  expect(messageOf(preview, "unchecked-state")).toContain(cause);
});

test("an export that hangs stops an update, and leaves no process behind", async () => {
  const pids = path.join(project.scratch, "pids");
  exportWith(project, `sleep 600 & echo "$$,$!" > '${pids}'; wait`);
  const update = await project.up({ env: { SAFE_PROVIDERS_STATE_TIMEOUT: "2" } });
  expect(verdict(update)).toBe("blocked");
  expect(messageOf(update, "unchecked-state")).toContain("printed nothing for 2 s");
  expect(await survivors(fs.readFileSync(pids, "utf8").trim().split(","))).toEqual([]);
});

test("one failed export is tried again", async () => {
  const failed = path.join(project.scratch, "failed");
  exportWith(
    project,
    `[ -e '${failed}' ] && exec '${project.cli}' "$@"; touch '${failed}'; echo 'error: 503' >&2; exit 255`,
  );
  expectQuiet(await project.preview());
});

test("an export that keeps failing stops a refresh from starting, until the printed entry is set", async () => {
  exportWith(project, `[ "$1" = config ] && exec '${project.cli}' "$@"; echo 'error: 503' >&2; exit 255`);
  const { code, output } = await project.up({ args: ["--refresh"] });
  expect([code === 0, output]).toEqual([false, expect.stringMatching(/before it changed anything[^]*503/)]);
  expect(await project.state()).toEqual([]);
  await paste(project, output.replace(/^ +/gm, ""), "To go on unchecked");
  expect(verdict(await project.up({ args: ["--refresh"] }))).toBe("passed");
});

test("nothing is exported when no enabled policy needs state", async () => {
  const ran = path.join(project.scratch, "ran");
  exportWith(project, `touch '${ran}'`);
  const preview = await project.preview({ policyConfig: { all: "disabled", "resource-in-apply": "mandatory" } });
  expect([verdict(preview), fs.existsSync(ran)]).toEqual(["passed", false]);
});
