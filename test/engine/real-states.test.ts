import * as fs from "node:fs";
import * as path from "node:path";
import { createProject } from "../harness/engine";
import { expectQuiet, MOVED } from "./moves";
import { command, findings, program, REGION, verdict } from "./support";

test("a changed region passes for what is not in it, and another location does not", async () => {
  const stack = (after, location = "EU") =>
    program(`const pick = (old, now) => (${after} ? now : old);
const version = pick("6.66.0", "7.48.0");
new Resource("aws:cloudformation/stackSetInstance:StackSetInstance", "set", { region: "sa-east-1" }, { version });
const provider = new Provider("aws", "global", { region: pick("us-east-1", "us-west-2") }, { version });
new Resource("aws:iam/role:Role", "deploy", {}, { provider, version });
new Resource("gcp:compute/network:Network", "net", {});
new Resource("gcp:compute/subnetwork:Subnetwork", "sub", { region: "europe-west4" });
new Resource("gcp:storage/bucket:Bucket", "logs", { location: "${location}" });`);
  const project = await createProject({ files: stack(false), config: { ...REGION, "gcp:project": "shop" } });
  expect(verdict(await project.up({ pack: null }))).toBe("passed");

  project.write(stack(true));
  const update = await project.up({ args: ["-c", "gcp:region=us-east4"] });
  expect([verdict(update), findings(update)]).toEqual(["passed", []]);
  project.write(stack(true, "US"));
  expect(findings(await project.up())).toEqual([`${MOVED}: logs`]);
});

test("a topic that the update has deleted with its project is not stopped, and one that is still there is", async () => {
  const stack = (id, deleteBeforeReplace) =>
    program(`const options = { replaceOnChanges: ["projectId"], deleteBeforeReplace: ${deleteBeforeReplace} };
const { projectId } = new Resource("gcp:organizations/project:Project", "shop", { projectId: "${id}" }, options);
new Resource("gcp:pubsub/topic:Topic", "orders", { project: projectId });`);
  const project = await createProject({ files: stack("one", true), config: { "gcp:project": "admin" } });
  expect(verdict(await project.up({ pack: null }))).toBe("passed");

  project.write(stack("two", true));
  const update = await project.up();
  expect([verdict(update), findings(update)]).toEqual(["passed", []]);
  project.write(stack("three", false));
  expect(findings(await project.up())).toEqual([`${MOVED}: orders`]);
});

test("survey's steps repair a state that lacks a provider", async () => {
  const files = program(`new Resource("aws:sqs/queue:Queue", "jobs", {}, { version: "7.48.0" });`);
  const project = await createProject({ files, config: REGION });
  expect(verdict(await project.up({ pack: null }))).toBe("passed");
  const file = path.join(project.dir, "state.json");
  const edit = async (change, ...flags) => {
    await project.must(["stack", "export", "--stack", "dev", "--file", file]);
    const state = JSON.parse(fs.readFileSync(file, "utf8"));
    const result = change(state.deployment.resources);
    project.write({ "state.json": state });
    await project.must(["stack", "import", "--stack", "dev", "--file", file, ...flags]);
    return result;
  };
  const indexOf = (resources, type) => resources.findIndex((each) => each.type === type);
  const survey = () => command(["survey"], project.dir, project.env);

  const [provider] = await edit((all) => all.splice(indexOf(all, "pulumi:providers:aws"), 1), "--force");
  expect((await project.preview({ pack: null })).output).toContain("refers to unknown provider");
  expect(await survey()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^broken +app\/dev\n.*default_7_48_0/),
  });

  await edit((all) => all.splice(indexOf(all, "aws:sqs/queue:Queue"), 0, provider));
  expect(await survey()).toMatchObject({ code: 0, stdout: expect.stringMatching(/^pinned/) });
  expectQuiet(await project.preview());
});

test("a dynamic provider that captures a package from a store is reported until the advised fix is stored", async () => {
  const stack = (atTop, inMethod) =>
    program(`${atTop}
new pulumi.dynamic.Resource({ async create() { ${inMethod} return { id: tiny.id() }; } }, "phone", {});`);
  const LOAD = 'const tiny = require("tiny");';
  const store = "node_modules/.aspect_rules_js/tiny@1.0.0/node_modules/tiny";
  const project = await createProject({
    files: { ...stack(LOAD, ""), [`${store}/index.js`]: 'exports.id = () => "a";' },
  });
  fs.symlinkSync(path.join(project.dir, store), path.join(project.dir, "node_modules/tiny"));
  // A full installation has this launcher, and conda-forge's has not.
  const script = require.resolve("@pulumi/pulumi/cmd/dynamic-provider");
  const launcher = `#!/bin/sh\nNODE_PATH='${project.dir}/node_modules' exec node '${script}' "$@"\n`;
  fs.writeFileSync(path.join(project.scratch, "bin/pulumi-resource-pulumi-nodejs"), launcher, { mode: 0o755 });
  expect(verdict(await project.up({ pack: null }))).toBe("passed");

  // The package is upgraded before the fix is made.
  const upgraded = store.replace("1.0.0", "1.0.1");
  project.write({ ...stack("", LOAD), [`${upgraded}/index.js`]: 'exports.id = () => "a";' });
  for (const gone of [store, "node_modules/tiny"]) fs.rmSync(path.join(project.dir, gone), { recursive: true });
  fs.symlinkSync(path.join(project.dir, upgraded), path.join(project.dir, "node_modules/tiny"));
  expect((await project.pulumi(["refresh", "--yes"])).output).toContain("Cannot find module");
  expect(findings(await project.up())).toEqual(["dynamic-provider-stored-path: phone"]);
  expect(findings(await project.up({ args: ["--refresh"] }))).toEqual([]);
});
