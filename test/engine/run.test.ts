import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createProject, linkPackages, writeFiles } from "../harness/engine";
import { paste } from "./moves";
import { command, program, REGION } from "./support";

const QUEUE = `new Resource("aws:sqs/queue:Queue", "jobs", {}, { version: "6.80.0" });`;
const guarded = (project, args, env = {}) => command(["run", ...args], project.scratch, { ...project.env, ...env });

describe("the pack", () => {
  let project;
  beforeAll(async () => {
    project = await createProject({ files: program(QUEUE), env: { AWS_REGION: "eu-west-1" } });
    writeFiles(project.scratch, {
      "own/PulumiPolicy.yaml": "runtime: nodejs\n",
      "own/package.json": { name: "own", version: "1.0.0" },
      "own/index.js": `new (require("@pulumi/policy").PolicyPack)("own", { policies: [
        { name: "own-rule", description: "Ours.", enforcementLevel: "advisory", validateStack: (_, report) => report("Seen.") }] });`,
      "levels.json": { "own-rule": "mandatory" },
    });
    linkPackages(join(project.scratch, "own"), ["@pulumi/policy", "@pulumi/pulumi"]);
  });
  const own = () => ["--policy-pack", join(project.scratch, "own")];

  test("blocks a preview, beside the user's own pack and its config", async () => {
    const args = ["-C", "project", "pre", ...own(), "--policy-pack-config", join(project.scratch, "levels.json")];
    const { code, output } = await guarded(project, args);
    expect(code).not.toBe(0);
    expect(output).toMatch(/\[mandatory\].* default-provider-region/);
    expect(output).toMatch(/\[mandatory\] +own-rule/);
  });

  test("takes the config above the project, beside a pack that has none", async () => {
    writeFiles(project.scratch, { "safe-providers.json": { "default-provider-region": "advisory" } });
    const { code, output } = await guarded(project, ["preview", "--cwd", "project", ...own()]);
    expect(output).toMatch(/\[advisory\].* default-provider-region/);
    expect(output).toMatch(/\[advisory\] +own-rule/);
    expect(code).toBe(0);
  });
});

describe("from a shell of another account", () => {
  const [RIGHT, WRONG] = ["111111111111", "222222222222"].map((account) => ({ AWS_PROFILE: `in-${account}` }));
  let project;
  beforeAll(async () => {
    project = await createProject({ files: program(QUEUE), config: REGION });
    const profile = (account) => `[profile in-${account}]\nsso_account_id = ${account}\n`;
    writeFileSync(project.env.AWS_CONFIG_FILE, profile("111111111111") + profile("222222222222"));
    await project.must(["up", "--yes", "--skip-preview"], { env: RIGHT });
  });
  const inProject = (args, env) => command(args, project.dir, { ...project.env, ...env });

  test.each([
    [["refresh", "--yes"]],
    [["down", "--yes", "-s", "dev"]],
    [["import", "aws:sqs/queue:Queue", "other", "other-id", "--yes"]],
  ])("%j changes nothing", async (args) => {
    const before = await project.state();
    const { code, stdout, stderr } = await inProject(["run", ...args], WRONG);
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toContain("in another account: 222222222222, not 111111111111");
    expect(await project.state()).toEqual(before);
  });

  test("doctor says where each points", async () => {
    const [right, wrong] = [await inProject(["doctor"], RIGHT), await inProject(["doctor"], WRONG)];
    expect([right.code, wrong.code]).toEqual([0, 1]);
    expect(right.stdout).toContain(`This shell and the stack: ok
  The stack is dev.
  The default aws provider 6.80.0, with 1 resource:
    region: deployed in eu-west-1, and this shell points at eu-west-1
    account: deployed in 111111111111, and this shell points at 111111111111
`);
    expect(wrong.stdout).toContain("account: deployed in 111111111111, and this shell points at 222222222222");
  });

  test("the right shell refreshes", async () => {
    expect(await inProject(["run", "refresh", "--yes"], RIGHT)).toMatchObject({
      code: 0,
      output: expect.stringContaining("2 unchanged"),
    });
  });

  test("the command in the message allows it", async () => {
    const { stderr } = await inProject(["run", "destroy", "--yes"], WRONG);
    await paste(project, stderr.replace(/^ +/gm, ""), "To move on purpose");
    expect((await inProject(["run", "destroy", "--yes"], WRONG)).code).toBe(0);
    expect(await project.state()).toEqual([]);
  });
});
