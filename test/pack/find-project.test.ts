import { join } from "node:path";
import { findProject } from "../../src/pack/find-project";
import { runStack } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";

const project = (name) => `name: ${name}\nruntime: nodejs\n`;
const root = writeTree({
  "app/Pulumi.yaml": project("app"),
  "app/src/index.ts": "",
  "app/node_modules/pack/PulumiPolicy.yaml": "",
  "twin/Pulumi.yaml": project("app"),
  "twin/node_modules/pack/PulumiPolicy.yaml": "",
  "other/Pulumi.yaml": project("other"),
  "broken/Pulumi.yaml": "name: [",
  "pack/PulumiPolicy.yaml": "",
  "ünï (code)/file": "",
});

/** `ancestors` holds `command@folder`, nearest first. */
function search({ ancestors = [], pack = "pack", pwd = undefined, given = undefined, platform = "linux" }) {
  return findProject({
    env: { PULUMI_NODEJS_PROJECT: "app", PWD: pwd && join(root, pwd), SAFE_PROVIDERS_PROJECT_DIR: given },
    platform,
    packDir: join(root, pack),
    ancestors: async () =>
      ancestors.map((entry) => entry.split("@")).map(([command, dir]) => ({ command, cwd: join(root, dir) })),
  });
}

const inTwin = "twin/node_modules/pack";

test.each([
  ["an old CLI, whose launcher overwrites PWD", { ancestors: ["sh@pack", "pulumi@app"], pwd: "pack" }],
  ["a current CLI", { ancestors: ["pulumi-language@pack", "pulumi@app"], pwd: "app" }],
  ["--cwd, from a project of the same name", { ancestors: ["pulumi@app", "bash@twin"], pwd: "twin" }],
  ["a subfolder", { ancestors: ["pulumi@app/src"] }],
  ["main: in another project's folder", { ancestors: ["pulumi-language@twin", "pulumi@app"] }],
  ["a pack installed in a project of the same name", { pack: inTwin, ancestors: [`sh@${inTwin}`, "pulumi@app"] }],
  ["a CLI under another name", { pack: inTwin, ancestors: [`sh@${inTwin}`, "pulumi-dev@app"] }],
  ["past a broken project file", { ancestors: ["sh@broken", "cli@app"] }],
  ["PWD, where no process can be read", { platform: "win32", pwd: "app", pack: inTwin }],
  [
    "the project that installed the pack, when nothing else tells",
    { platform: "win32", pack: "app/node_modules/pack" },
  ],
  ["the variable, before all else", { given: join(root, "app"), ancestors: ["pulumi@twin"] }],
  ["the variable, naming the project file", { given: join(root, "app/Pulumi.yaml") }],
  ["the variable, relative to the user's folder", { given: "app", ancestors: ["pulumi@."] }],
  ["an empty variable", { given: "", ancestors: ["pulumi@app"] }],
])("finds the project: %s", async (_name, setup) => {
  expect(await search(setup)).toMatchObject({ dir: join(root, "app") });
});

test.each([
  ["another project", { ancestors: ["pulumi@other"], pwd: "other" }, '"app" was not found'],
  ["Windows", { platform: "win32" }, "On Windows"],
  ["a broken project file", { ancestors: ["pulumi@broken"] }, join(root, "broken/Pulumi.yaml")],
  ["a variable for another project", { given: join(root, "other"), ancestors: ["pulumi@app"] }, 'the project "other"'],
  ["a variable for no folder", { given: join(root, "app/typo"), ancestors: ["pulumi@app"] }, "typo, which is not"],
])("says what to do: %s", async (_name, setup, message) => {
  const { message: notFound } = await search(setup);
  expect(notFound).toContain(message);
  expect(notFound).toContain("Fix: set SAFE_PROVIDERS_PROJECT_DIR");
});

test("a program that is not found is reported, and the source policies do not count as passed", async () => {
  const { violations, notApplicable } = await runStack({ files: null });
  expect(violations).toMatchObject([{ policy: "unchecked-source", name: "app-dev" }]);
  expect(notApplicable).toContainEqual(
    expect.objectContaining({ policy: "resource-in-apply", reason: expect.stringContaining("not found") }),
  );
});

test("a failure while looking is reported too, and ends nothing", async () => {
  const { violations } = await runStack({ host: { ancestors: () => Promise.reject(new RangeError("hunter2")) } });
  expect(violations).toMatchObject(
    ["unchecked-source", "unchecked-state"].map((policy) => ({
      policy,
      message: expect.stringContaining("RangeError"),
    })),
  );
});

test("the proxy warning is printed with no resource asked about", async () => {
  const { stderr } = await runStack({
    policies: [],
    files: null,
    env: { https_proxy: "http://me:hunter2@127.0.0.1:9" },
  });
  expect(stderr).toContain("no_proxy");
  expect(stderr).not.toContain("hunter2");
});
