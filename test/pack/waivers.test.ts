import { readFileSync } from "node:fs";
import { policies } from "../../policies";
import { defaultConfig } from "../../src/config/config";
import { BASELINE_FILE_NAME } from "../../src/model/project";
import { runCheck } from "../../src/runner/run-check";
import { defaultProvider, provider, resource, runStack } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";

const program = (...lines) => ({ "index.ts": ['import * as aws from "@pulumi/aws";', ...lines].join("\n") });
const inApply = (comment = "") =>
  program('const vpc = new aws.ec2.Vpc("main");', comment, 'vpc.id.apply(() => new aws.s3.Bucket("logs"));');
const exempt = (policy, target, more = {}) => ({
  [policy]: { exemptions: [{ ...target, reason: "a rewrite" }], ...more },
});

/** The files, with the baseline that `check --update-baseline` would write for them. */
async function baselined(files) {
  const dir = writeTree({ "Pulumi.yaml": "name: app\nruntime: nodejs\n", ...files });
  await runCheck({ paths: [dir], policies, config: defaultConfig(policies), update: {} });
  return { ...files, [BASELINE_FILE_NAME]: readFileSync(`${dir}/${BASELINE_FILE_NAME}`) };
}

describe("a finding in source", () => {
  const POLICY = "resource-in-apply";

  test("stands on the root stack resource, with its place and its way", async () => {
    const files = {
      ...program('import { make } from "./lib/make";', 'new aws.ec2.Vpc("main").id.apply(() => make());'),
      "lib/make.ts": 'import * as aws from "@pulumi/aws";\nexport function make() { new aws.s3.Bucket("logs"); }',
    };
    const { violations, stderr } = await runStack({ files });
    expect(violations).toMatchObject([
      { policy: POLICY, name: "app-dev", message: expect.stringMatching(/^index\.ts:3: .*\n {2}lib\/make\.ts:2: /s) },
    ]);
    expect(stderr).toBe("");
  });

  test.each([
    ["comment", async () => ({ files: inApply(`// safe-providers-ignore ${POLICY} -- known late`) })],
    ["baseline", async () => ({ files: { ...(await baselined(inApply())), ...inApply("\n\n") } })],
    [
      "exemption",
      async () => ({ files: inApply(), policyConfig: exempt(POLICY, { project: "app", file: "index.ts" }) }),
    ],
    ["exemption", async () => ({ files: inApply(), policyConfig: exempt(POLICY, { urn: "urn:pulumi:dev::app::*" }) })],
  ])("%#: is waived by %s", async (kind, setup) => {
    expect(await runStack(await setup())).toMatchObject({ violations: [], stderr: `1 finding waived (1 by ${kind}).` });
  });

  test("is not waived by a baseline that cannot be read, and both say so", async () => {
    const { violations, stderr } = await runStack({
      files: { ...inApply(), [BASELINE_FILE_NAME]: '{ "version": 3 }' },
    });
    expect(violations).toMatchObject([{ policy: POLICY, message: expect.stringContaining("format version 3") }]);
    expect(stderr).toContain(`${BASELINE_FILE_NAME}: has format version 3`);
  });
});

describe("a finding of the engine's", () => {
  const POLICY = "default-provider-region";
  const resources = [resource("aws:s3/bucket:Bucket", "logs", {}, { provider: defaultProvider("aws") })];
  const files = { ...program('new aws.s3.Bucket("logs");'), "Pulumi.dev.yaml": "config: {}\n" };

  test.each([
    [{ urn: "*::pulumi:providers:aws::*" }, 0],
    [{ project: "app" }, 0],
    [{ project: "app", file: "Pulumi.dev.yaml" }, 0],
    [{ urn: "urn:pulumi:prod::*" }, 1],
    [{ project: "other" }, 1],
    [{ project: "app", file: "Pulumi.prod.yaml" }, 1],
  ])("under the exemption %j", async (target, count) => {
    expect((await runStack({ resources, files, policyConfig: exempt(POLICY, target) })).violations).toHaveLength(count);
  });

  test("is exempt by project in an audit too", async () => {
    const { violations } = await runStack({ resources, audit: true, policyConfig: exempt(POLICY, { project: "app" }) });
    expect(violations).toEqual([]);
  });

  test("comes back when its exemption expires, and says why", async () => {
    const policyConfig = exempt(POLICY, { urn: "*", expires: "2027-03-31" });
    const on = (moment) => runStack({ resources, policyConfig, host: { now: () => new Date(moment) } });
    expect(await on("2027-03-31T23:59Z")).toMatchObject({
      violations: [],
      stderr: expect.stringContaining("expiry is 2027-03-31"),
    });
    expect((await on("2027-04-01T00:00Z")).violations[0].message).toContain(
      "expired on 2027-03-31. The reason was: a rewrite",
    );
  });

  test("is waived by the baseline entry of its file finding, for that stack only and only where local waivers count", async () => {
    const setup = { resources, files: await baselined(files) };
    expect((await runStack(setup)).violations).toEqual([]);
    expect((await runStack({ ...setup, stack: "prod" })).violations).toHaveLength(1);
    const { violations } = await runStack({ ...setup, policyConfig: { [POLICY]: { allowLocalWaivers: false } } });
    expect(violations).toMatchObject([{ message: expect.stringContaining("allowLocalWaivers: false") }]);
  });

  const waiver = "// safe-providers-ignore explicit-provider-region -- from the profile";
  const east = 'new aws.Provider("east");';
  test.each([
    ["its file finding has one", [waiver, east], 0],
    ["only one of two file findings has one", [waiver, east, east], 1],
    ["another provider has one", [waiver, 'new aws.Provider("west");', east], 1],
    ["it has no file finding", [waiver, 'new aws.Provider("east", { ...process.env });'], 1],
  ])("and comments: %s", async (_name, lines, count) => {
    const { of } = await runStack({ resources: [provider("aws", "east")], files: program(...lines) });
    expect(of("explicit-provider-region")).toHaveLength(count);
  });

  test("costs no reading of files when nothing there could waive it", async () => {
    const checkFiles = jest.fn(() => []);
    const { violations } = await runStack({
      resources,
      policies: [{ ...policies.find(({ name }) => name === POLICY), checkFiles }],
    });
    expect(violations).toHaveLength(1);
    expect(checkFiles).not.toHaveBeenCalled();
  });
});

describe("the count of waivers", () => {
  const aws = defaultProvider("aws");

  test("is printed once, and includes those of stack policies", async () => {
    const east = provider(
      "aws",
      "east",
      { region: "us-east-1" },
      { dependencies: { region: [resource("aws:s3/bucket:Bucket", "logs", {}, { provider: aws })] } },
    );
    const policyConfig = {
      ...exempt("default-provider-region", { urn: "*" }),
      ...exempt("provider-region-from-output", { urn: "*" }),
    };
    expect(await runStack({ resources: [east], policyConfig })).toMatchObject({
      violations: [],
      stderr: "2 findings waived (2 by exemption).",
    });
  });

  test("is printed when no stack policy is on", async () => {
    const policyConfig = {
      all: "disabled",
      ...exempt("default-provider-region", { urn: "*" }, { enforcementLevel: "mandatory" }),
    };
    expect((await runStack({ resources: [aws], policyConfig })).stderr).toBe("1 finding waived (1 by exemption).");
  });
});

test("users' text in a message starts no line, no command of a CI runner and no colour of Pulumi's", async () => {
  const odd = "x\n::error::a ##[error]b <{%fg 99%}>";
  const exemptions = [{ urn: "*", reason: odd, expires: "2020-01-01" }];
  const { violations } = await runStack({
    files: {
      "Pulumi.yaml": 'name: app\nruntime: nodejs\nmain: "::error::\\n.ts"\n',
      "::error::\n.ts": inApply()["index.ts"],
    },
    policyConfig: { "resource-in-apply": { exemptions } },
  });
  const lines = violations[0].message.split("\n");
  expect(lines[0]).toMatch(/^\\x3a:error::\\x0a\.ts:4: /);
  expect(lines.at(-1)).toContain("was: x\\x0a::error::a ##\\x5berror]b <{\\x25fg 99%}>");
});
