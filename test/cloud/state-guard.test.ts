import * as fs from "node:fs";
import * as path from "node:path";
import { expectQuiet, expectStopped, paste } from "../engine/moves";
import { program } from "../engine/support";
import { createProject, linkPackages, ROOT, scratchFolder, writeFiles } from "../harness/engine";
import { startCloud } from "../harness/engine/cloud";

let cloud;

beforeAll(async () => {
  cloud = await startCloud();
});

afterAll(() => cloud.stop());

/** A pack that starts this checkout's, and so has nothing to download. */
function thinPack() {
  const above = scratchFolder();
  linkPackages(above, ["@pulumi/pulumi"]);
  writeFiles(path.join(above, "pack"), {
    "PulumiPolicy.yaml": fs.readFileSync(path.join(ROOT, "PulumiPolicy.yaml"), "utf8"),
    "package.json": { name: "thin", version: "1.0.0", main: "index.js", dependencies: { empty: "file:empty" } },
    // Pulumi takes an installation that makes no node_modules for a failed one.
    "empty/package.json": { name: "empty", version: "1.0.0" },
    "index.js": `require(${JSON.stringify(ROOT)});`,
  });
  return path.join(above, "pack");
}

test("a pack that the organisation requires stops a move, and passes the way back", async () => {
  const files = program('new Resource("aws:sqs/queue:Queue", "jobs", {}, { version: "6.66.0" });');
  const project = await createProject({ files, config: { "aws:region": "us-east-1" }, env: cloud.env });
  await project.must(["policy", "publish", cloud.organization], { cwd: thinPack() });
  await project.must(["policy", "enable", "acme/safe-providers", "latest"]);
  const required = { pack: null };
  expectQuiet(await project.up(required));

  const message = await expectStopped(project, { ...required, args: ["-c", "aws:region=us-west-2"] });
  expect(message).toContain("pulumi config set aws:region us-east-1 --stack acme/dev");
  await paste(project, message, "Fix:");
  expectQuiet(await project.up(required));
});

test("a token that ESC gives the stack neither reads its state nor becomes the user's login", async () => {
  const project = await createProject({ files: program(""), env: cloud.env, stack: "esc" });
  fs.appendFileSync(path.join(project.dir, "Pulumi.esc.yaml"), "environment: [shared/deploy]\n");
  cloud.environmentVariables = { PULUMI_ACCESS_TOKEN: "the-stacks-own" };
  cloud.required = [];
  const credentials = () => fs.readFileSync(path.join(project.env.PULUMI_HOME, "credentials.json"), "utf8");
  const before = credentials();
  expectQuiet(await project.preview());
  expect(credentials()).toBe(before);
  expect([...cloud.tokens]).not.toContain("token the-stacks-own");
});
