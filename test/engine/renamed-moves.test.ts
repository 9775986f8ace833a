import { createProject } from "../harness/engine";
import { expectQuiet, MOVED, paste } from "./moves";
import { findings, messageOf, program, verdict } from "./support";

const BUCKET = "aws:s3/bucket:Bucket";

test("a bucket on aws 7 that is named after the region does not move with it", async () => {
  const files = program(`
const region = new pulumi.Config("aws").require("region");
new Resource("${BUCKET}", "invoices-" + region, {}, { version: "7.48.0" });`);
  const project = await createProject({ files, config: { "aws:region": "us-east-1" } });
  expectQuiet(await project.up());
  await project.must(["config", "set", "aws:region", "us-west-2"]);
  const runs = [await project.preview(), await project.up(), await project.up()];
  expect(runs.map(findings)).toEqual(Array(3).fill([`${MOVED}: invoices-us-west-2`]));
  await paste(project, messageOf(runs[2], MOVED), "Fix:");
  expectQuiet(await project.up());
  const buckets = (await project.state()).filter(({ type }) => type === BUCKET);
  expect(buckets.map(({ id }) => id)).toEqual(["invoices-us-east-1-id"]);
});

test("a provider and a bucket that are both named after the region may get a replica, but not move", async () => {
  const files = program(`
for (const region of process.env.REGIONS.split(" ")) {
  new Resource("${BUCKET}", "files-" + region, {}, { provider: new Provider("aws", region, { region }, { version: "7.48.0" }) });
}`);
  const project = await createProject({ files });
  expect(verdict(await project.up({ pack: null, env: { REGIONS: "us-east-1" } }))).toBe("passed");
  expect(findings(await project.preview({ env: { REGIONS: "us-west-2" } }))).toEqual([`${MOVED}: files-us-west-2`]);
  expectQuiet(await project.preview({ env: { REGIONS: "us-west-2 us-east-1" } }));
  expectQuiet(await project.up({ env: { REGIONS: "us-west-2 us-east-1" } }));
});
