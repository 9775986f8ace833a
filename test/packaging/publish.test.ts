import * as fs from "node:fs";
import * as path from "node:path";
import semver from "semver";
import { version } from "../../package.json";
import { policies } from "../../policies";
import { findings, IN_APPLY, messageOf, program, verdict } from "../engine/support";
import { createProject, ROOT, run, scratchFolder, writeFiles } from "../harness/engine";
import { startCloud } from "../harness/engine/cloud";
import {
  DEPENDENCIES,
  ENV,
  expectLocked,
  INSTALL_TIMEOUT_MS,
  packagesUnder,
  readJson,
  TOOLCHAINS,
  useToolchain,
} from "./support";

const PACK = "acme/safe-providers";

let staged;

beforeAll(async () => {
  staged = path.join(scratchFolder(), "staged");
  const { npm } = await useToolchain(TOOLCHAINS.at(-1));
  await npm(ROOT, "run", "stage", "--", staged);
});

describe("the staged folder", () => {
  test("has no scripts and no dev dependencies, and pins the rest", () => {
    const { scripts, devDependencies, dependencies } = readJson(staged, "package.json");
    expect({ scripts, devDependencies }).toEqual({});
    expect(Object.keys(dependencies)).toEqual(DEPENDENCIES);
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
describe.each(TOOLCHAINS)("against a stand-in for Pulumi Cloud, with npm $npm on Node $node", (toolchain) => {
  let cloud, project;

  const plainPreview = () => project.preview({ pack: null, timeoutMs: 600_000 });

  beforeAll(async () => {
    cloud = await startCloud();
    const body = `${IN_APPLY}\nnew Resource("aws:s3/bucket:Bucket", "bucket");\nnew Resource("aws:sqs/queue:Queue", "legacy");`;
    // With an empty cache and no registry, the pack can install nothing that it does not carry.
    const env = { ...cloud.env, npm_config_offline: "true", npm_config_cache: scratchFolder() };
    project = await createProject({ files: program(body), env, node: (await useToolchain(toolchain)).node });
  });

  afterAll(() => cloud.stop());

  test("publishing uploads the pack, with every policy and its config schema", async () => {
    await project.must(["policy", "publish", cloud.organization], { cwd: staged, timeoutMs: INSTALL_TIMEOUT_MS });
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
    const manifest = fs
      .readdirSync(project.env.PULUMI_HOME, { recursive: true })
      .find((file) => /^policies.*PulumiPolicy\.yaml$/.test(file));
    const installed = path.join(project.env.PULUMI_HOME, path.dirname(manifest));
    const places = Object.keys(packagesUnder(installed));
    expectLocked(installed, places);
    expect(places).toEqual(expect.arrayContaining(["node_modules/@pulumi/pulumi", "node_modules/@grpc/grpc-js"]));
    expect(places.filter((place) => /^node_modules\/(typescript|@pulumi\/aws|jest)$/.test(place))).toEqual([]);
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
