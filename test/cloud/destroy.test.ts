import * as fs from "node:fs";
import * as path from "node:path";
import { IN_APPLY, program, verdict } from "../engine/support";
import { createProject, mustRun, ROOT, scratchFolder, writeFiles } from "../harness/engine";
import { startCloud } from "../harness/engine/cloud";

/** The same as `--run-program`. A CLI from before that flag ignores it, and consults no policy in these operations. */
const RUN_PROGRAM = { env: { PULUMI_RUN_PROGRAM: "true" } };

/** Requires a pack that starts this checkout's, and so has nothing to install. */
async function requirePack(cloud) {
  const folder = scratchFolder();
  writeFiles(folder, {
    "package/PulumiPolicy.yaml": "runtime: nodejs\n",
    "package/package.json": { name: "launcher", version: "1.0.0" },
    "package/index.js": `require(${JSON.stringify(ROOT)});`,
    // CLI 3.125 takes an install that leaves no such folder for a failure.
    "package/node_modules/.keep": "",
  });
  await mustRun("tar", ["-czf", "pack.tgz", "package"], { cwd: folder });
  const version = cloud.packs.push({ tarball: fs.readFileSync(path.join(folder, "pack.tgz")) });
  const packLocation = `${cloud.url}/tarballs/${version}`;
  cloud.required.push({ name: "safe-providers", version, versionTag: "1.0.0", packLocation });
}

// The steps share one deployed stack, in this order.
describe("a deployed stack with a mandatory finding in its source, under a required pack", () => {
  let cloud, project;

  beforeAll(async () => {
    cloud = await startCloud();
    project = await createProject({ files: program(IN_APPLY), env: cloud.env });
    expect(verdict(await project.up({ pack: null }))).toBe("passed");
    await requirePack(cloud);
  });

  afterAll(() => cloud.stop());

  test("cannot be updated, whatever words its command line holds", async () => {
    const update = await project.up({ pack: null, args: ["--refresh", "--message", "destroy"], ...RUN_PROGRAM });
    expect(verdict(update)).toBe("blocked");
  });

  test("can be refreshed", async () => {
    const { output } = await project.must(["refresh", "--yes", "--skip-preview"], RUN_PROGRAM);
    expect(output).toContain("3 unchanged");
  });

  test("can be destroyed", async () => {
    await project.must(["--cwd", project.dir, "destroy", "--yes"], RUN_PROGRAM);
    expect(await project.state()).toEqual([]);
  });
});
