import * as fs from "node:fs";
import * as path from "node:path";
import { createProject } from "../harness/engine";
import { startCloudStacks } from "../harness/engine/cloud-stacks";
import { exportOf, inRegion } from "../harness/fleet";
import { command } from "./support";

const ON_CLOUD = ["shop", "b", "c", "d", "e"];

describe("a fleet on Pulumi Cloud's stand-in, with one project on a backend of its own", () => {
  let cloud, fleet;
  const ours = (args, env) => command(args, fleet.dir, { ...fleet.env, ...env });

  beforeAll(async () => {
    cloud = await startCloudStacks({
      "acme/shop/prod": exportOf("shop", "prod", [inRegion("us-east-1", 3)]),
      "alice/shop/dev": exportOf("shop", "dev", [inRegion("eu-west-1", 2)]),
      "acme/elsewhere/prod": exportOf("elsewhere", "prod", []),
      "acme/e/new": exportOf("e", "new", []),
    });
    fleet = await createProject({ useSdks: false });
    fs.rmSync(fleet.dir, { recursive: true });
    fleet.env.PULUMI_BACKEND_URL = undefined;
    const projectFile = (name, url) => [`${name}/Pulumi.yaml`, { name, runtime: "nodejs", backend: { url } }];
    const { deployment: latest } = JSON.parse(exportOf("own", "prod", [inRegion("us-west-2")]));
    fleet.write({
      ...Object.fromEntries([...ON_CLOUD.map((name) => projectFile(name, cloud.url)), projectFile("own", "file://.")]),
      "own/.pulumi/meta.yaml": "version: 1\n",
      "own/.pulumi/stacks/own/prod.json": { version: 3, checkpoint: { stack: "organization/own/prod", latest } },
      "shop/Pulumi.prod.yaml": "",
      "shop/Pulumi.gone.yaml": "",
    });
  });

  afterAll(() => cloud.stop());

  // First, since the CLI keeps a token once it has worked.
  test("without a login, the error names the stack and the cause, and nothing is written", async () => {
    const { code, stderr } = await ours(["pin", "shop", "--stack", "prod", "--write"]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^error: shop\/prod: .*PULUMI_ACCESS_TOKEN/m)]);
    expect(fs.readFileSync(path.join(fleet.dir, "shop/Pulumi.prod.yaml"), "utf8")).toBe("");
  });

  test("survey finds every organisation's stacks, waits out a rate limit, and only reads", async () => {
    // CLI 3.125 gives up at once, and a current one after its fourth try.
    cloud.limited.set("/api/stacks/acme/shop/prod/export", 4).set("/api/user/stacks", 1).set("/api/user", 1);
    const { code, stdout } = await ours(["survey", "--format", "json"], { PULUMI_ACCESS_TOKEN: "stand-in" });
    const { errors, stacks } = JSON.parse(stdout);
    expect([code, errors]).toEqual([1, []]);
    expect(stacks.map(({ verdict, project, stack }) => `${verdict} ${project} ${stack}`)).toEqual([
      "unpinned shop acme/prod",
      "unpinned shop dev",
      "unpinned own prod",
      "empty e acme/new",
      "empty shop gone",
    ]);
    expect([...cloud.limited.values()]).toEqual([0, 0, 0]);
    expect(cloud.requests.filter((line) => !line.startsWith("GET ") || line.includes("elsewhere"))).toEqual([]);
  });
});
