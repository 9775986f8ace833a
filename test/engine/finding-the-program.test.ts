import * as path from "node:path";
import { createProject, linkPackages, ROOT, run, scratchFolder, writeFiles } from "../harness/engine";
import { findings, IN_APPLY, messageOf, program, verdict } from "./support";

const HARMLESS = `new Resource("random:index/randomPet:RandomPet", "pet");`;

function expectFoundIn(preview, file) {
  expect(findings(preview)).toEqual(["resource-in-apply: the stack"]);
  expect(verdict(preview)).toBe("blocked");
  expect(messageOf(preview, "resource-in-apply")).toContain(`${file}:3`);
}

/** Another project of the same name, which the pack must not mistake for the one being deployed. */
function namesake(body) {
  const folder = scratchFolder();
  writeFiles(folder, { "Pulumi.yaml": "name: app\nruntime: nodejs\n", ...program(body) });
  return folder;
}

describe("the pack finds the program", () => {
  let project;

  beforeAll(async () => {
    project = await createProject({ files: { ...program(IN_APPLY), "docs/notes.txt": "" } });
  });

  test("from a folder inside the project", async () => {
    expectFoundIn(await project.preview({ cwd: path.join(project.dir, "docs") }), "index.js");
  });

  test("under --cwd, although the shell stands in a namesake", async () => {
    expectFoundIn(await project.preview({ cwd: namesake(HARMLESS), args: ["--cwd", project.dir] }), "index.js");
  });

  test("and says so when SAFE_PROVIDERS_PROJECT_DIR names a folder without a project", async () => {
    const preview = await project.preview({
      env: { SAFE_PROVIDERS_PROJECT_DIR: scratchFolder() },
      policyConfig: { "unchecked-source": "mandatory" },
    });
    expect(findings(preview)).toEqual(["unchecked-source: the stack"]);
    expect(verdict(preview)).toBe("blocked");
    expect(messageOf(preview, "unchecked-source")).toContain("SAFE_PROVIDERS_PROJECT_DIR");
  });

  test("under main:, and leaves the rest of the folder alone", async () => {
    const files = {
      "Pulumi.yaml": "name: app\nruntime: nodejs\nmain: infra/\n",
      ...program(IN_APPLY, "infra"),
      ...program(IN_APPLY),
    };
    expectFoundIn(await (await createProject({ files })).preview(), "infra/index.js");
  });
});

describe("an Automation API inline program", () => {
  /** Previews the program in `source`, from a `workDir` that need not hold it. */
  async function previewInline(project, source, env = {}) {
    const script = path.join(ROOT, "test/harness/engine/inline-preview.js");
    const result = await run(process.execPath, [script, project.dir, source, ROOT], {
      env: { ...project.env, ...env },
    });
    if (result.code !== 0) throw new Error(result.output);
    return JSON.parse(result.stdout);
  }

  let project, source;

  beforeAll(async () => {
    project = await createProject();
    source = path.join(project.scratch, "service");
    writeFiles(source, { "Pulumi.yaml": "name: app\nruntime: nodejs\n", ...program(IN_APPLY) });
  });

  test("with no source in its working folder is not passed in silence", async () => {
    const preview = await previewInline(project, source);
    expect(findings(preview)).toEqual(["unchecked-source: the stack"]);
    expect(verdict(preview)).toBe("passed");
  });

  test("is found through SAFE_PROVIDERS_PROJECT_DIR", async () => {
    expectFoundIn(await previewInline(project, source, { SAFE_PROVIDERS_PROJECT_DIR: source }), "index.js");
  });

  // No CLI that the tests can count on has the YAML host, so the inline program registers the resource in its place.
  test("in a YAML project has no source to check, and gets no finding", async () => {
    project.write({ "Pulumi.yaml": "name: app\nruntime: yaml\nresources:\n  pet:\n    type: random:RandomPet\n" });
    writeFiles(source, program(HARMLESS));
    const preview = await previewInline(project, source);
    expect(findings(preview)).toEqual([]);
    expect(verdict(preview)).toBe("passed");
  });
});

// Whichever CLI runs the tests, these start the pack without the variables that a current one leaves out.
describe("started as by a current CLI", () => {
  function packWithout(...variables) {
    const folder = scratchFolder();
    linkPackages(folder, ["@pulumi/pulumi"]);
    const deletions = variables.map((name) => `delete process.env.${name};`).join("\n");
    writeFiles(folder, {
      "PulumiPolicy.yaml": "runtime: nodejs\n",
      "package.json": { name: "launcher", version: "1.0.0" },
      "index.js": `${deletions}\nrequire(${JSON.stringify(ROOT)});`,
    });
    return folder;
  }

  const env = { AWS_REGION: "eu-west-1" };
  let project;

  beforeAll(async () => {
    project = await createProject({ files: program(`${IN_APPLY}\nnew Resource("aws:s3/bucket:Bucket", "bucket");`) });
  });

  test("a stack with no config at all is not an audit", async () => {
    const preview = await project.preview({ env, pack: packWithout("PULUMI_CONFIG") });
    expect(findings(preview)).toEqual(["default-provider-region: default aws", "resource-in-apply: the stack"]);
  });

  test("an audit judges by the provider's properties, and ignores the project in the working folder", async () => {
    const pack = packWithout("PULUMI_CONFIG", "PULUMI_NODEJS_STACK", "PULUMI_NODEJS_PROJECT");
    const [withRegion, without] = [await project.preview({ env, pack }), await project.preview({ pack })];
    expect([verdict(withRegion), findings(withRegion)]).toEqual(["passed", []]);
    expect(findings(without)).toEqual(["default-provider-region: default aws"]);
  });
});
