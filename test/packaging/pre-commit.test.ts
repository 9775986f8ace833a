import * as fs from "node:fs";
import * as path from "node:path";
import { IN_APPLY, program } from "../engine/support";
import { mustRun, preCommit, run, scratchFolder, writeFiles } from "../harness/engine";
import { expectBundleLocked, freshClone, git, INSTALL_TIMEOUT_MS, TOOLCHAINS, useToolchain } from "./support";

const PET = `const pet = new Resource("random:index/randomPet:RandomPet", "pet");`;

// The steps share one repository, in this order.
describe.each(TOOLCHAINS)("the hook, installed from a clone by pre-commit with npm $npm on Node $node", (toolchain) => {
  let repository, env;

  async function commit(files) {
    writeFiles(repository, files);
    await git(repository, "add", "--all");
    return run("git", ["commit", "--message", "A change"], { cwd: repository, env });
  }

  const commits = async () => Number((await git(repository, "rev-list", "--all", "--count")).stdout);

  beforeAll(async () => {
    const clone = await freshClone({ lean: true });
    const rev = (await git(clone, "rev-parse", "HEAD")).stdout.trim();
    repository = scratchFolder();
    env = { ...(await useToolchain(toolchain)).env, PRE_COMMIT_HOME: scratchFolder() };
    await git(repository, "init", "--quiet");
    // Where Node is under the home folder, pre-commit would otherwise download another.
    const hooks = [{ id: "safe-providers", language_version: "system" }];
    writeFiles(repository, {
      ".pre-commit-config.yaml": { repos: [{ repo: clone, rev, hooks }] },
      "infra/Pulumi.yaml": "name: app\nruntime: nodejs\n",
    });
    const options = { cwd: repository, env, timeoutMs: INSTALL_TIMEOUT_MS };
    await mustRun(await preCommit(), ["install", "--install-hooks"], options);
  });

  test("runs on the locked dependencies", () => {
    const clone = fs.readdirSync(env.PRE_COMMIT_HOME).find((name) => name.startsWith("repo"));
    const installed = path.join(env.PRE_COMMIT_HOME, clone, "node_env-system/lib/node_modules/pulumi-safe-providers");
    expectBundleLocked(installed);
  });

  test("stops a bad commit", async () => {
    const { code, output } = await commit(program(IN_APPLY, "infra"));
    expect(output).toContain("resource-in-apply");
    expect(output).toContain("infra/index.js:3");
    expect(code).toBe(1);
    expect(await commits()).toBe(0);
  });

  test("passes a good one", async () => {
    const { code, output } = await commit({
      ...program(`${PET}\npet.id.apply((id) => require("./helper").describe(id));`, "infra"),
      "infra/helper.js": `exports.describe = (id) => "pet " + id;`,
    });
    expect(output).toMatch(/safe-providers\.+Passed/);
    expect(code).toBe(0);
    expect(await commits()).toBe(1);
  });

  test("stops an edit to a helper that spoils an apply in a file that did not change", async () => {
    const helper = `const { Resource } = require("./classes");\nexports.describe = (id) => new Resource("a:b:C", id);`;
    const { code, output } = await commit({ "infra/helper.js": helper });
    expect(output).toContain("infra/index.js:3");
    expect(code).toBe(1);
  });

  test("shows an advisory finding, and lets the commit pass", async () => {
    const imported = `const random = require("@pulumi/random");\nnew random.RandomId("id", {}, { import: "p-9hUg" });`;
    const { code, output } = await commit({ ...program(imported, "infra"), "infra/helper.js": "" });
    expect(output).toContain("leftover-import");
    expect(code).toBe(0);
    expect(await commits()).toBe(2);
  });
});
