import { createProject } from "../harness/engine";
import { expectStopped, MOVED, paste } from "./moves";
import { findings, messageOf, program, verdict } from "./support";

const FILES = program(`
for (const [name, given] of Object.entries(JSON.parse(process.env.REGIONS))) {
  const region = name === "secret" ? pulumi.secret(given) : given;
  new Resource("aws:sqs/queue:Queue", name, {}, { provider: new Provider("aws", name, { region }, { version: "6.66.0" }) });
}`);

const regions = (moved = {}) => ({
  env: { REGIONS: JSON.stringify({ first: "us-east-1", second: "us-east-1", secret: "us-east-1", ...moved }) },
});

// The steps share one deployed stack, in this order.
describe("a printed allowMove entry", () => {
  let project;

  beforeAll(async () => {
    project = await createProject({ files: FILES });
    expect(verdict(await project.up(regions()))).toBe("passed");
  });

  test("for a secret region allows that region, and not a third", async () => {
    await paste(
      project,
      messageOf(await project.preview(regions({ secret: "us-west-2" })), MOVED),
      "To move on purpose",
    );
    expect(verdict(await project.preview(regions({ secret: "us-west-2" })))).toBe("passed");
    expect(await expectStopped(project, regions({ secret: "eu-west-1" }))).not.toMatch(/-(?:east|west)-/);
  });

  test("that is left behind does not excuse another provider's move", async () => {
    const first = { first: "us-west-2" };
    await paste(project, messageOf(await project.preview(regions(first)), MOVED), "To move on purpose");
    expect(verdict(await project.up(regions(first)))).toBe("passed");
    expect(findings(await project.up(regions({ ...first, second: "us-west-2" })))).toEqual([`${MOVED}: second`]);
  });
});
