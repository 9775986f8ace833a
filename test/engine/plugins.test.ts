import * as fs from "node:fs";
import * as path from "node:path";
import { createProject } from "../harness/engine";
import { askKubernetes, KUBECONFIG_FILES, KUBERNETES_ANSWERS } from "../harness/plugin-answers";
import { survivors } from "../harness/processes";
import { expectQuiet } from "./moves";
import { findings, program, verdict } from "./support";

describe("the stand-in gives the real Kubernetes plugin's answer", () => {
  let project;
  beforeAll(async () => {
    project = await createProject({ files: KUBECONFIG_FILES });
  });

  test.each(KUBERNETES_ANSWERS)("to %s", async (_name, olds, news, replacing) => {
    expect(await askKubernetes(project, olds, news)).toEqual(replacing);
  });
});

// The steps share one deployed stack. Its plugin is the project's own, and tells the pack's start from the engine's.
describe("a plugin under `plugins` in Pulumi.yaml", () => {
  const FILES = program(`
const provider = new Provider("kubernetes", "main", { context: "prod", renderYamlToDirectory: process.env.RENDER });
new Resource("kubernetes:core/v1:Namespace", "web", {}, { provider });`);
  const RENDERING = { env: { RENDER: "out" } };
  let project, started;

  /** What the plugin does first when the pack starts it. */
  function whenAsked(script) {
    const standIn = path.join(project.scratch, "stand-in");
    const launcher = `#!/bin/sh\nif [ -n "$PULUMI_NODEJS_STACK" ]; then echo $$ >> '${started}'; ${script}; fi\nexec '${standIn}'\n`;
    fs.writeFileSync(path.join(project.dir, "own/pulumi-resource-kubernetes"), launcher, { mode: 0o755 });
    fs.writeFileSync(started, "");
  }
  const pids = () => fs.readFileSync(started, "utf8").split("\n").filter(Boolean);

  beforeAll(async () => {
    const manifest = { name: "app", runtime: "nodejs", plugins: { providers: [{ name: "kubernetes", path: "own" }] } };
    project = await createProject({ files: { ...FILES, "Pulumi.yaml": manifest, "own/.keep": "" } });
    started = path.join(project.scratch, "started");
    fs.renameSync(path.join(project.scratch, "bin/pulumi-resource-kubernetes"), path.join(project.scratch, "stand-in"));
    whenAsked("true");
    expect(verdict(await project.up({ pack: null }))).toBe("passed");
  });

  test("is not started by an unchanged run", async () => {
    expectQuiet(await project.preview());
    expect(pids()).toEqual([]);
  });

  test("is asked once about a change, and stops the update before the provider is stored", async () => {
    const before = await project.state();
    const update = await project.up(RENDERING);
    expect(findings(update)).toEqual(["provider-replaced: main"]);
    expect(update.output).toContain("The plugin answers that it replaces");
    expect([pids().length, await survivors(pids())]).toEqual([1, []]);
    expect((await project.state()).map(({ inputs }) => inputs)).toEqual(before.map(({ inputs }) => inputs));
  });

  test.each([
    ["crashes", "exit 1", "exit code 1"],
    ["hangs", `sleep 600 & echo $! >> "$STARTED"; wait`, "took more than 2 s"],
  ])("that %s leaves the decision to the table, and no process behind", async (_name, script, cause) => {
    whenAsked(script);
    const preview = await project.preview({
      env: { ...RENDERING.env, STARTED: started, SAFE_PROVIDERS_ASK_TIMEOUT: "2" },
    });
    expect(findings(preview)).toEqual(["provider-replaced: web"]);
    expect(preview.output).toMatch(new RegExp(`could not be asked.*${cause}`));
    expect(await survivors(pids())).toEqual([]);
  });
});
