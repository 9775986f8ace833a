import * as fs from "node:fs";
import * as path from "node:path";
import semver from "semver";
import { findings, IN_APPLY, program, verdict } from "../engine/support";
import { createProject, mustRun, ROOT, run } from "../harness/engine";
import { expectBundleLocked, freshClone, INSTALL_TIMEOUT_MS, packagesUnder, TOOLCHAINS, useToolchain } from "./support";

const PACK = "node_modules/pulumi-safe-providers";
const NEWEST = TOOLCHAINS.at(-1);

let clone;

beforeAll(async () => {
  clone = await freshClone();
});

/** Runs the README's own lines, up to its first check. */
async function asTheReadmeSays(dir, { env }) {
  const [, lines] = /```sh\n([^`]*?)^npx /m.exec(fs.readFileSync(path.join(ROOT, "README.md"), "utf8"));
  const script = lines.replace("<this repository's URL>", `file://${await freshClone({ lean: true })}`);
  return mustRun("sh", ["-ec", script], { cwd: dir, env, timeoutMs: INSTALL_TIMEOUT_MS });
}

/** `pulumi policy publish` takes all of `npm pack`'s stdout as the tarball's name, and so does this. */
async function fromTarball(dir, { npm }) {
  const { stdout } = await npm(clone, "pack", "--loglevel=error");
  await npm(dir, "install", "--save-dev", path.join(clone, stdout.trim()));
}

test("after `npm ci`, a clone is a working pack", async () => {
  const { node, npm } = await useToolchain(NEWEST);
  await npm(clone, "ci");
  const preview = await (await createProject({ files: program(IN_APPLY), node })).preview({ pack: clone });
  expect(findings(preview)).toEqual(["resource-in-apply: the stack"]);
  expect(verdict(preview)).toBe("blocked");
});

describe.each([
  ...TOOLCHAINS.map((toolchain) => ({ ...toolchain, how: "as the README says", install: asTheReadmeSays })),
  { ...NEWEST, how: "from npm pack's tarball", install: fromTarball },
])("installed outside the checkout $how, with npm $npm on Node $node", ({ install, ...toolchain }) => {
  let project, tools;

  const npx = (...args) => run("npx", ["--no", "--", "safe-providers", ...args], { cwd: project.dir, env: tools.env });

  beforeAll(async () => {
    tools = await useToolchain(toolchain);
    const files = { ...program(IN_APPLY), "package.json": { private: true } };
    project = await createProject({ files, useSdks: false, node: tools.node });
    await install(project.dir, tools);
  });

  test("it carries its dependencies, as locked", () => {
    expectBundleLocked(path.join(project.dir, PACK));
  });

  test("every package that came with it supports this Node", async () => {
    const { stdout: version } = await mustRun(tools.node, ["--version"]);
    const unsupported = Object.values(packagesUnder(project.dir))
      .filter(({ engines }) => !semver.satisfies(version, engines?.node ?? "*"))
      .map(({ name, version }) => `${name} ${version}`);
    expect(unsupported).toEqual([]);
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

  test("importing it starts nothing, and a team's own pack finds the policy SDK beside it", async () => {
    const script = `require.resolve("@pulumi/policy"); console.log(typeof require("pulumi-safe-providers").startPolicyPack)`;
    const { output } = await mustRun(tools.node, ["-e", script], { cwd: project.dir, env: tools.env });
    expect(output).toBe("function\n");
  });

  test("it brings no source, tests or provider SDK", () => {
    const unwanted = [`${PACK}/src`, `${PACK}/test`, `${PACK}/examples`, "node_modules/@pulumi/aws"];
    expect(unwanted.filter((name) => fs.existsSync(path.join(project.dir, name)))).toEqual([]);
  });
});
