import * as fs from "node:fs";
import * as path from "node:path";
import semver from "semver";
import { version } from "../../package.json";
import { policies } from "../../policies";
import { findings, IN_APPLY, messageOf, program, verdict } from "../engine/support";
import { createProject, ROOT, run, scratchFolder, writeFiles } from "../harness/engine";
import { startCloud } from "../harness/engine/cloud";
import { ENV, npm } from "./support";

const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), "utf8"));

let staged;

beforeAll(async () => {
  staged = path.join(scratchFolder(), "staged");
  await npm(ROOT, "run", "stage", "--", staged);
});

describe("the staged folder", () => {
  test("has no scripts and no dev dependencies, and pins the rest", () => {
    const { scripts, devDependencies, dependencies } = readJson(staged, "package.json");
    expect({ scripts, devDependencies }).toEqual({});
    expect(Object.keys(dependencies)).toEqual(Object.keys(readJson(ROOT, "package.json").dependencies));
    expect(Object.values(dependencies).filter((range) => !semver.valid(range))).toEqual([]);
  });

  test("does not replace a folder that holds something else", async () => {
    const folder = scratchFolder();
    writeFiles(folder, { "notes.txt": "mine" });
    const { code, stderr } = await run(process.execPath, [path.join(ROOT, "scripts/stage.js"), folder], { env: ENV });
    expect(stderr).toContain(`${folder} is not empty`);
    expect(code).toBe(1);
    expect(fs.readdirSync(folder)).toEqual(["notes.txt"]);
  });
});

// The steps share one organisation, in this order.
describe("against a stand-in for Pulumi Cloud", () => {
  const PACK = "acme/safe-providers";
  let cloud, project;

  const plainPreview = () => project.preview({ pack: null, timeoutMs: 600_000 });

  beforeAll(async () => {
    cloud = await startCloud();
    const body = `${IN_APPLY}\nnew Resource("aws:s3/bucket:Bucket", "bucket");\nnew Resource("aws:sqs/queue:Queue", "legacy");`;
    project = await createProject({
      files: program(body),
      env: { ...cloud.env, NODE_EXTRA_CA_CERTS: ENV.NODE_EXTRA_CA_CERTS },
    });
  });

  afterAll(() => cloud.stop());

  test("publishing uploads the pack, with every policy and its config schema", async () => {
    await project.must(["policy", "publish", cloud.organization], { cwd: staged });
    expect(cloud.packs).toMatchObject([{ name: "safe-providers", versionTag: version, complete: true }]);
    const byName = (a, b) => a.name.localeCompare(b.name);
    expect(cloud.packs[0].policies.toSorted(byName)).toMatchObject(
      policies.toSorted(byName).map(({ name, level }) => ({
        name,
        enforcementLevel: level,
        configSchema: { properties: { exemptions: { type: "array" } } },
      })),
    );
  });

  test("Pulumi accepts the ready configs against the published schema, and refuses an exemption without a reason", async () => {
    const validate = (file) => project.pulumi(["policy", "validate-config", PACK, version, "--config", file]);
    for (const stage of ["observe", "enforce", "strict"]) {
      expect(await validate(path.join(staged, "configs", `${stage}.json`))).toMatchObject({ code: 0 });
    }
    project.write({ "bad.json": { "resource-in-apply": { exemptions: [{ urn: "*" }] } } });
    const { code, output } = await validate("bad.json");
    expect(output).toContain("reason");
    expect(code).not.toBe(0);
  });

  test("once it is enabled with a config, a plain preview downloads it, installs it and is blocked", async () => {
    const exemptions = [{ urn: "*::legacy", reason: "It moves next quarter." }];
    project.write({ "config.json": { "no-default-providers": { enforcementLevel: "advisory", exemptions } } });
    await project.must(["policy", "enable", PACK, "latest", "--config", "config.json"]);

    const preview = await plainPreview();
    expect(verdict(preview)).toBe("blocked");
    expect(findings(preview)).toEqual([
      "default-provider-region: default aws",
      "no-default-providers: bucket",
      "resource-in-apply: the stack",
    ]);
    expect(messageOf(preview, "resource-in-apply")).toContain("index.js:3");
    expect(cloud.downloads).toBe(1);
  });

  test("that installation has the locked versions, and no dev dependency", () => {
    const [lock] = fs
      .readdirSync(project.env.PULUMI_HOME, { recursive: true })
      .filter((file) => /^policies.*(?<!node_modules.*)npm-shrinkwrap\.json$/.test(file));
    const installed = path.join(project.env.PULUMI_HOME, path.dirname(lock), "node_modules");
    for (const name of ["@pulumi/pulumi", "@grpc/grpc-js"]) {
      expect(readJson(installed, name, "package.json").version).toBe(
        readJson(ROOT, "node_modules", name, "package.json").version,
      );
    }
    expect(["typescript", "@pulumi/aws", "jest"].filter((name) => fs.existsSync(path.join(installed, name)))).toEqual(
      [],
    );
  });

  test("enabling it again with observe.json lets the preview pass, with no new download", async () => {
    await project.must(["policy", "enable", PACK, version, "--config", path.join(staged, "configs/observe.json")]);
    const preview = await plainPreview();
    expect(verdict(preview)).toBe("passed");
    expect(findings(preview)).toEqual(["default-provider-region: default aws", "resource-in-apply: the stack"]);
    expect(cloud.downloads).toBe(1);
  });

  test("disabling it takes it out of previews", async () => {
    await project.must(["policy", "disable", PACK]);
    const preview = await plainPreview();
    expect([verdict(preview), findings(preview)]).toEqual(["passed", []]);
  });
});
