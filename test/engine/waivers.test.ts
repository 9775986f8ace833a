import * as fs from "node:fs";
import * as path from "node:path";
import { createProject, ROOT } from "../harness/engine";
import { commit, git } from "../harness/repository";
import { check, command, findings, IN_APPLY, program, REGION, verdict } from "./support";

// One mistake that the source shows, and one that the engine shows.
const NAMED = `
const aws = require("@pulumi/aws");
const east = new aws.Provider("east", { region: "us-east-1" });
new aws.Provider(\`for-\${east.id}\`, { region: "us-east-1" });`;
const MISTAKES = IN_APPLY + NAMED;
const BOTH = ["provider-urn-from-output: for-<output>", "resource-in-apply: the stack"];

let project;

beforeAll(async () => {
  project = await createProject();
});

function expectWaived(preview, count) {
  expect(findings(preview)).toEqual([]);
  expect(verdict(preview)).toBe("passed");
  expect(preview.output).toMatch(new RegExp(`safe-providers: .*\\b${count}\\b`));
}

describe("exemptions", () => {
  const exempting = (expires) => ({
    "provider-urn-from-output": { exemptions: [{ urn: "*::pulumi:providers:aws::for-*", reason: "legacy", expires }] },
    "resource-in-apply": { exemptions: [{ project: "app", file: "index.js", reason: "legacy", expires }] },
  });

  beforeAll(() => project.write(program(MISTAKES)));

  test("waive by URN and by file, and are counted with their expiry date", async () => {
    const preview = await project.preview({ policyConfig: exempting("2999-12-31") });
    expectWaived(preview, 2);
    expect(preview.output).toContain("2999-12-31");
  });

  test("that have expired bring the findings back, and say why", async () => {
    const preview = await project.preview({ policyConfig: exempting("2020-01-31") });
    expect(findings(preview)).toEqual(BOTH);
    expect(verdict(preview)).toBe("blocked");
    for (const { message } of preview.violations) expect(message).toMatch(/expired.*2020-01-31/);
  });
});

describe("comments", () => {
  beforeAll(() => {
    const ignoring = (policy) => ` // safe-providers-ignore ${policy} -- it is being migrated`;
    project.write(program(IN_APPLY + ignoring("resource-in-apply") + NAMED + ignoring("provider-urn-from-output")));
  });

  test("waive in the pack and in the command alike", async () => {
    expectWaived(await project.preview(), 2);
    expect(await check(project.dir)).toMatchObject({ code: 0, findings: [], waived: [{}, {}] });
  });

  test("waive nothing under allowLocalWaivers: false", async () => {
    const preview = await project.preview({ policyConfig: { "resource-in-apply": { allowLocalWaivers: false } } });
    expect(findings(preview)).toEqual(["resource-in-apply: the stack"]);
    expect(verdict(preview)).toBe("blocked");
  });
});

describe("a baseline that the command wrote", () => {
  let baselined;

  beforeAll(async () => {
    const bucket = `\nnew aws.s3.Bucket("bucket");`;
    baselined = await createProject({ files: program(MISTAKES + bucket) });
    expect((await command(["check", "--update-baseline"], baselined.dir)).code).toBe(0);
    baselined.write(program(`// The lines have moved.\n${MISTAKES}${bucket}`));
  });

  test("waives findings in source, on a resource and in the stack's config, after lines have moved", async () => {
    expectWaived(await baselined.preview(), 3);
  });

  test("still waives them from one file above the project", async () => {
    const args = ["check", "--update-baseline", "--one-file", baselined.dir];
    expect((await command(args, path.dirname(baselined.dir))).stdout).toContain("replaces 1 other baseline file");
    expectWaived(await baselined.preview(), 3);
  });

  test("admits no new finding, even a copy of an old one", async () => {
    const file = path.join(baselined.dir, "index.js");
    fs.appendFileSync(file, IN_APPLY.split("\n").at(-1));
    const preview = await baselined.preview();
    expect(findings(preview)).toEqual(["resource-in-apply: the stack"]);
    expect(verdict(preview)).toBe("blocked");
  });
});

test("a region that Pulumi has edited is reported, until Pulumi runs the command that the finding gives", async () => {
  const edited = await createProject({ config: REGION, files: { "index.js": "" }, useSdks: false });
  git(edited.dir, "init");
  commit(edited.dir);
  await edited.must(["config", "set", "aws:region", "us-west-2"]);
  const [finding] = (await check(edited.dir)).findings;
  expect(finding).toMatchObject({ policy: "provider-target-edited", stack: "dev" });
  const [, key, moves] = /pulumi config set (\S+) "(.*)" --stack dev/.exec(finding.message);
  await edited.must(["config", "set", key, moves]);
  expect(await check(edited.dir)).toMatchObject({ findings: [], waived: [{ waiver: { kind: "stack config" } }] });
});

describe("the ready configs", () => {
  beforeAll(() => project.write(program(`${IN_APPLY}\nnew Provider("aws", "regionless", {});`)));

  test.each([
    { stage: "observe", inApply: "advisory", regionless: "advisory", expected: "passed" },
    { stage: "enforce", inApply: "mandatory", regionless: "advisory", expected: "blocked" },
    { stage: "strict", inApply: "mandatory", regionless: "mandatory", expected: "blocked" },
  ])("$stage", async ({ stage, inApply, regionless, expected }) => {
    const preview = await project.preview({ policyConfig: path.join(ROOT, "configs", `${stage}.json`) });
    expect(preview.violations.map(({ policy, level }) => `${policy} ${level}`).sort()).toEqual([
      `explicit-provider-region ${regionless}`,
      `resource-in-apply ${inApply}`,
    ]);
    expect(verdict(preview)).toBe(expected);
  });
});
