import { createProject, ROOT } from "../harness/engine";
import { findings, IN_APPLY, nameOf, program, REGION, verdict } from "./support";

const createdIn = async (project) => (await project.state()).filter(({ id }) => id).map(({ urn }) => nameOf(urn));

// `earlier` is all that may exist afterwards: what the offender depends on, and their providers.
test.each([
  {
    finding: "default-provider-region: default aws",
    body: `new Resource("aws:s3/bucket:Bucket", "offender");`,
    earlier: [],
  },
  {
    finding: "provider-urn-from-output: for-<output>",
    body: `
      const pet = new Resource("random:index/randomPet:RandomPet", "pet");
      const provider = new Provider("aws", \`for-\${pet.id}\`, { region: "us-east-1" }, { dependsOn: pet });
      new Resource("aws:s3/bucket:Bucket", "offender", {}, { provider });`,
    earlier: ["default random", "pet"],
  },
  {
    finding: "time-provider-version: offender",
    body: `new (require("@pulumiverse/time").Rotating)("offender", { rotationDays: 1 }, { version: "0.0.16" });`,
    earlier: ["default time"],
  },
  { finding: "resource-in-apply: the stack", body: IN_APPLY, earlier: [] },
])("$finding stops `up --skip-preview` before the offender exists", async ({ finding, body, earlier }) => {
  const project = await createProject({ files: program(body) });
  const update = await project.up({ env: { AWS_REGION: "eu-west-1" } });
  expect(verdict(update)).toBe("blocked");
  expect(findings(update)).toEqual([finding]);
  expect(await createdIn(project)).toEqual(earlier);
});

describe("provider-region-from-output, a stack policy", () => {
  const FINDING = "provider-region-from-output: follower";
  let project;

  beforeAll(async () => {
    const files = program(`
      const leader = new Resource("aws:s3/bucket:Bucket", "leader");
      const provider = new Provider("aws", "follower", { region: leader.region });
      new Resource("aws:s3/bucket:Bucket", "copy", {}, { provider });`);
    project = await createProject({ files, config: REGION });
  });

  test("blocks the first preview, when the region is unknown", async () => {
    const preview = await project.preview();
    expect(verdict(preview)).toBe("blocked");
    expect(findings(preview)).toEqual([FINDING]);
  });

  test("stops a plain `up` in its preview", async () => {
    const { code, output } = await project.pulumi(["up", "--yes", "--policy-pack", ROOT]);
    expect(output).toContain("provider-region-from-output");
    expect(code).not.toBe(0);
    expect(await createdIn(project)).toEqual([]);
  });

  test("fails `up --skip-preview` only after the resources were created", async () => {
    const update = await project.up();
    expect(verdict(update)).toBe("blocked");
    expect(await createdIn(project)).toContain("copy");
  });

  test("blocks a later preview, when the region is known", async () => {
    const preview = await project.preview();
    expect(verdict(preview)).toBe("blocked");
    expect(findings(preview)).toEqual([FINDING]);
  });
});
