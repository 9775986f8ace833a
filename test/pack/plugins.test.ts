import { chmodSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { CouldNotTell } from "../../src/model/could-not-tell";
import { askPlugin } from "../../src/pack/plugins/ask";
import { findPlugin } from "../../src/pack/plugins/find";
import { readProject } from "../../src/project/project-file";
import { survivors } from "../harness/processes";
import { writeTree } from "../harness/tree";

describe("a plugin is found where the engine finds it", () => {
  const cached = (folder, name = "aws") => ({ [`home/plugins/resource-${folder}/pulumi-resource-${name}`]: "" });
  const dir = writeTree({
    ...cached("aws-v6.9.0"),
    ...cached("aws-v6.10.0"),
    ...cached("aws-v7.0.0"),
    ...cached("aws-native-v9.0.0", "aws-native"),
    "home/plugins/resource-aws-v7.0.0.partial": "",
    "bin/pulumi-resource-gcp": "",
    "cli/pulumi": "",
    "cli/pulumi-resource-pulumi-nodejs": "",
    "own/pulumi-resource-aws": "",
    "source/PulumiPlugin.yaml": "runtime: nodejs\n",
    "Pulumi.yaml":
      "name: app\nplugins:\n  providers:\n  - { name: aws, path: own, version: 1.0.0 }\npackages:\n  local: ./source\n",
  });

  function find(name, version, env = {}, projectPlugins = readProject(join(dir, "Pulumi.yaml")).plugins) {
    const pulumi = {
      executable: join(dir, "cli/pulumi"),
      cwd: dir,
      env: { PULUMI_HOME: join(dir, "home"), PATH: join(dir, "bin"), ...env },
    };
    const command = findPlugin(name, version, { pulumi, projectPlugins });
    return command instanceof CouldNotTell
      ? undefined
      : command.map((word) => (word.startsWith(dir) ? relative(dir, word) : word)).join(" ");
  }

  test.each([
    ["aws", "1.0.0", "own/pulumi-resource-aws"],
    ["aws", "6.9.0", "home/plugins/resource-aws-v6.9.0/pulumi-resource-aws"],
    ["aws", "6.8.0", undefined],
    ["aws", "7.0.0", undefined],
    ["gcp", "9.0.0", "bin/pulumi-resource-gcp"],
    ["pulumi-nodejs", undefined, "cli/pulumi-resource-pulumi-nodejs"],
    ["local", undefined, "cli/pulumi plugin run source/pulumi-resource-local --"],
  ])("%s %s", (name, version, expected) => {
    expect(find(name, version)).toBe(expected);
  });

  test("the newest whole one, without a version", () => {
    expect(find("aws", undefined, {}, [])).toContain("aws-v6.10.0");
  });

  test("not on PATH under PULUMI_IGNORE_AMBIENT_PLUGINS", () => {
    expect(find("gcp", "9.0.0", { PULUMI_IGNORE_AMBIENT_PLUGINS: "true" })).toBeUndefined();
  });
});

/** A plugin that serves these methods. */
const serving = (methods) => `exec '${process.execPath}' -e '
const pb = require(${JSON.stringify(require.resolve("@pulumi/pulumi/proto/provider_pb"))});
const { ResourceProviderService } = require(${JSON.stringify(require.resolve("@pulumi/pulumi/proto/provider_grpc_pb"))});
const { listen, sdkOf } = require(${JSON.stringify(require.resolve("../harness/engine/plugins/serve"))});
let parameter;
listen(sdkOf(${JSON.stringify(__dirname)}), ResourceProviderService, { ${methods} }, (port) => console.log(String(port)));'`;

async function ask(script, more = {}, env = {}) {
  const dir = writeTree({ "pulumi-resource-demo": `#!/bin/sh\necho $$ >> pids\n${script}\n` });
  chmodSync(join(dir, "pulumi-resource-demo"), 0o755);
  const shell = { dir, env: { PATH: `${dir}:/usr/bin:/bin`, http_proxy: "http://127.0.0.1:1", ...env } };
  const question = {
    urn: "urn:pulumi:dev::app::pulumi:providers:demo::main",
    package: "demo",
    olds: { a: "1" },
    news: { a: "hunter2" },
    shell,
  };
  const answer = await askPlugin(
    { ...question, ...more },
    { pulumi: { executable: "pulumi", cwd: dir, env: shell.env }, projectPlugins: [] },
  );
  expect(await survivors(readFileSync(join(dir, "pids"), "utf8").trim().split("\n"))).toEqual([]);
  return answer;
}

test("a replacement in detailedDiff counts, by its input's name alone", async () => {
  const methods = `diffConfig(call, answer) {
    const response = new pb.DiffResponse().setReplacesList(["region"]);
    const { ADD_REPLACE, UPDATE } = pb.PropertyDiff.Kind;
    response.getDetaileddiffMap().set("hosts[0].hunter2", new pb.PropertyDiff().setKind(ADD_REPLACE));
    response.getDetaileddiffMap().set("token", new pb.PropertyDiff().setKind(UPDATE));
    answer(null, response);
  }`;
  expect(await ask(serving(methods))).toEqual(["hosts", "region"]);
});

test("a plugin without DiffConfig replaces nothing, as the engine has it", async () => {
  expect(await ask(serving(""))).toEqual([]);
});

test("a parameterized provider's plugin gets its parameter first", async () => {
  const methods = `
    parameterize({ request }, answer) {
      const value = request.getValue();
      parameter = [value.getName(), value.getVersion().replaceAll(".", "-"), Buffer.from(value.getValue_asU8())].join(" ");
      answer(null, new pb.ParameterizeResponse());
    },
    diffConfig: (call, answer) => answer(null, new pb.DiffResponse().setReplacesList([parameter]))`;
  const parameterization = { plugin: "demo", value: Buffer.from("bytes").toString("base64") };
  expect(await ask(serving(methods), { package: "netlify", version: "0.2.0", parameterization })).toEqual([
    "netlify 0-2-0 bytes",
  ]);
});

test.each([
  ["crashes at its start", "echo hunter2 >&2; exit 3", "exited during start-up (exit code 3)"],
  ["crashes, and leaves a child", "sleep 600 > /dev/null & echo $! >> pids; exit 3", "exited during start-up"],
  ["prints nonsense", "echo hunter2; exec sleep 600", "something other than its port"],
  ["prints without end", "exec yes hunter2", "something other than its port"],
  ["prints a port that it does not serve", "echo 1; exec sleep 600", "the call failed (UNAVAILABLE)"],
  ["crashes in the call", serving("diffConfig: () => process.exit(1)"), "the call failed"],
  [
    "answers with an error",
    serving('diffConfig: (call, answer) => answer(new Error("hunter2"))'),
    "the call failed (UNKNOWN)",
  ],
])("it could not tell when the plugin %s", async (_name, script, cause) => {
  const answer = await ask(script);
  expect(answer).toBeInstanceOf(CouldNotTell);
  expect([answer.message.includes(cause), answer.message.includes("hunter2")]).toEqual([true, false]);
});

test.each([
  ["at its start, with a child", "sleep 600 & echo $! >> pids; wait"],
  ["in the call", serving("diffConfig() {}")],
])("it could not tell when the plugin hangs %s", async (_name, script) => {
  expect((await ask(script, {}, { SAFE_PROVIDERS_ASK_TIMEOUT: "3" })).message).toContain("took more than 3 s");
});
