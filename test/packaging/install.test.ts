import * as fs from "node:fs";
import * as path from "node:path";
import { findings, IN_APPLY, program, verdict } from "../engine/support";
import { createProject, mustRun, run } from "../harness/engine";
import { ENV, freshClone, npm } from "./support";

const PACK = "node_modules/pulumi-safe-providers";

let clone;

beforeAll(async () => {
  clone = await freshClone();
});

/** `pulumi policy publish` takes all of this command's stdout as the tarball's name, and so does this. */
async function tarball() {
  const { stdout } = await npm(clone, "pack", "--loglevel=error");
  return path.join(clone, stdout.trim());
}

describe.each([
  { from: "a git URL", spec: async () => `git+file://${clone}` },
  { from: "npm pack's tarball", spec: tarball },
])("installed outside the checkout from $from", ({ spec }) => {
  let project;

  const npx = (...args) => run("npx", ["--no", "--", "safe-providers", ...args], { cwd: project.dir, env: ENV });

  beforeAll(async () => {
    const files = { ...program(IN_APPLY), "package.json": { private: true } };
    project = await createProject({ files, useSdks: false });
    await npm(project.dir, "install", "--save-dev", await spec());
  });

  test("the pack blocks a preview", async () => {
    const preview = await project.preview({ pack: PACK });
    expect(findings(preview)).toEqual(["resource-in-apply: the stack"]);
    expect(verdict(preview)).toBe("blocked");
  });

  test("a ready config comes with it", async () => {
    const preview = await project.preview({ pack: PACK, policyConfig: `${PACK}/configs/observe.json` });
    expect(findings(preview)).toEqual(["resource-in-apply: the stack"]);
    expect(verdict(preview)).toBe("passed");
  });

  test("`npx safe-providers check` finds the same", async () => {
    const { code, stdout } = await npx("check", "--format", "json");
    expect(JSON.parse(stdout).findings).toMatchObject([{ policy: "resource-in-apply", file: "index.js", line: 3 }]);
    expect(code).toBe(1);
  });

  test("`npx safe-providers explain` has its pages", async () => {
    const { code, stdout } = await npx("explain", "resource-in-apply");
    expect(stdout).toContain(".apply(");
    expect(code).toBe(0);
  });

  test("importing it starts nothing", async () => {
    const script = `console.log(typeof require("pulumi-safe-providers").startPolicyPack)`;
    const { output } = await mustRun(process.execPath, ["-e", script], { cwd: project.dir, env: ENV });
    expect(output).toBe("function\n");
  });

  test("it brings no source, tests or provider SDK", () => {
    const unwanted = [`${PACK}/src`, `${PACK}/test`, `${PACK}/examples`, "node_modules/@pulumi/aws"];
    expect(unwanted.filter((name) => fs.existsSync(path.join(project.dir, name)))).toEqual([]);
  });
});

test("after `npm ci`, a clone is a working pack", async () => {
  fs.rmSync(path.join(clone, "dist"), { recursive: true, force: true });
  await npm(clone, "ci");
  const preview = await (await createProject({ files: program(IN_APPLY) })).preview({ pack: clone });
  expect(findings(preview)).toEqual(["resource-in-apply: the stack"]);
  expect(verdict(preview)).toBe("blocked");
});
