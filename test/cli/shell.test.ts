// How `run` and `doctor` find the stack, its config and its level. A stand-in for `pulumi` prints the state.
import { join } from "node:path";
import { fleet, inRegion, on } from "../harness/fleet";
import { run } from "./command";

const PROFILES = "[profile prod]\nsso_account_id = 111111111111\n[profile other]\nsso_account_id = 222222222222\n";
const MOVE = "111111111111 -> 222222222222";
const REFRESH = ["run", "refresh", "-s", "acme/shop/prod"];

function shell(files = {}, list = [{ name: "acme/shop/prod", current: true }]) {
  const state = [inRegion("eu-west-1", 2), on("random", {})];
  const backend = {
    "list.json": JSON.stringify(list),
    "aws-config": PROFILES,
    "states/acme/shop/broken.sh": "echo 'error: no access' >&2; exit 1",
  };
  const { root, home, env, calls } = fleet({ "acme/shop/prod": state }, files, backend);
  const variables = { ...env, AWS_CONFIG_FILE: join(home, "aws-config"), AWS_PROFILE: "other" };
  return async (args, { cwd = "shop", ...more } = {}) => {
    const result = await run(join(root, cwd), args, { env: { ...variables, ...more } });
    return { ...result, isStarted: calls().some((call) => /refresh|destroy/.test(call)) };
  };
}

const STOPPED = { status: 1, isStarted: false, stderr: expect.stringContaining("in another account") };
const STARTED = { status: 0, isStarted: true };

test.each([
  ["the selected stack", ["refresh"], {}],
  ["--cwd and an alias", ["-C", "shop", "dn", "--stack=acme/shop/prod"], { cwd: "." }],
  ["Pulumi's variables", ["refresh"], { cwd: ".", PULUMI_OPTION_CWD: "shop", PULUMI_OPTION_STACK: "acme/shop/prod" }],
  ["a whole name, outside any project", ["destroy", "-s", "acme/shop/prod"], { cwd: "." }],
])("run stops the wrong shell, given %s", async (_, args, options) => {
  expect(await shell()(["run", ...args], options)).toMatchObject(STOPPED);
});

test("run is silent in the right shell", async () => {
  expect(await shell()(REFRESH, { AWS_PROFILE: "prod" })).toMatchObject({ ...STARTED, stderr: "" });
});

test.each([
  ["the stack's file", { "shop/Pulumi.prod.yaml": `config:\n  safe-providers:allowMove: ${MOVE}\n` }, []],
  [
    "--config-file",
    { "shop/other.yaml": `config:\n  safe-providers:allowMove: ${MOVE}\n` },
    ["--config-file", "other.yaml"],
  ],
  ["Pulumi's --config", {}, ["-c", `safe-providers:allowMove=${MOVE}`]],
])("allowMove counts from %s", async (_, files, flags) => {
  expect(await shell(files)([...REFRESH, ...flags])).toMatchObject({ ...STARTED, stderr: "" });
});

test("an advisory level only warns", async () => {
  const result = await shell({ "safe-providers.json": '{ "all": "advisory" }' })(REFRESH);
  expect(result).toMatchObject({ ...STARTED, stderr: expect.stringMatching(/^warning: provider-target-changed/) });
});

test("behind an ESC environment, the message says how to bring in its variables", async () => {
  const result = await shell({ "shop/Pulumi.prod.yaml": "environment: [aws/prod]\n" })(REFRESH);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining("pulumi env run") });
});

test("state that cannot be read stops the run", async () => {
  const result = await shell()(["run", "refresh", "-s", "acme/shop/broken"]);
  expect(result).toMatchObject({ status: 1, isStarted: false, stderr: expect.stringContaining("no access") });
});

test("so does having no stack selected, since Pulumi would ask for one", async () => {
  const result = await shell({}, [])(["run", "refresh"]);
  expect(result).toMatchObject({
    status: 1,
    isStarted: false,
    stderr: expect.stringContaining("no stack is selected"),
  });
});

test("a stack that does not exist is left for Pulumi to refuse", async () => {
  expect(await shell()(["run", "refresh", "-s", "typo"])).toMatchObject({ isStarted: true, stderr: "" });
});

test.each(["safe-providers.json", "shop/Pulumi.prod.yaml"])("a broken %s is an error", async (file) => {
  const start = shell({ [file]: "{ [" });
  const error = { status: 2, isStarted: false, stderr: expect.stringContaining(file.replace("shop/", "")) };
  expect([await start(REFRESH), await start(["doctor"])]).toMatchObject([error, error]);
});

test("doctor lists every provider, and then the finding", async () => {
  const { status, stdout } = await shell()(["doctor", "--stack", "acme/shop/prod"]);
  expect(status).toBe(1);
  expect(stdout).toContain(`This shell and the stack: error
  The stack is acme/shop/prod.
  The default aws provider 6.0.0, with 2 resources:
    region: deployed in eu-west-1, and this shell points at eu-west-1
    account: deployed in 111111111111, and this shell points at 222222222222
  The default random provider 6.0.0, with 1 resource, has no target that is compared.
  provider-target-changed: From this shell,`);
});
