import { CouldNotTell } from "../../src/model/could-not-tell";
import { mayRefreshFirst } from "../../src/pack/operation";
import { defaultProvider, resource, runStack, urnOf } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";
import { policyNamed, ROTATING } from "../policies/support";

const MOVED = "provider-target-changed";
const HOME = writeTree({
  ".aws/config": "[profile a]\nsso_account_id = 111111111111\n[profile b]\nsso_account_id = 222222222222\n",
});
const outputs = { arn: "arn:aws:sqs:us-east-1:111111111111:jobs" };
const queue = resource(
  "aws:sqs/queue:Queue",
  "jobs",
  {},
  { provider: defaultProvider("aws", { region: "us-east-1" }), outputs },
);

function refresh(profile, { config, ...mock } = {}) {
  const stack = { deployed: [queue], resources: [queue], config: { "aws:region": "us-east-1", ...config } };
  return runStack({ ...stack, refresh: true, update: true, env: { HOME, AWS_PROFILE: profile }, ...mock });
}

const running = (command) => ({
  ancestors: async () => [{ command: "pulumi", cwd: HOME, args: [command, "--refresh"] }],
});

test.each([
  ["up", {}, false, false],
  ["up --refresh", {}, false, true],
  ["preview -r --diff", {}, false, true],
  ["up -yr", {}, false, true],
  ["up --refresh=false", {}, true, false],
  ["up", {}, true, true],
  ["up", { PULUMI_OPTION_REFRESH: "true" }, false, true],
  ["up -m --refresh", {}, false, false],
  ["destroy", {}, false, true],
  [undefined, {}, false, true],
])("`pulumi %s` with %j, where the project always refreshes (%s), refreshes: %s", (line, env, always, expected) => {
  expect(mayRefreshFirst(line?.split(" "), env, always)).toBe(expected);
});

test("the deployed account's shell may refresh", async () => {
  expect(await refresh("a")).toMatchObject({ refusal: undefined, violations: [], stderr: "" });
});

test("another account's shell is refused, until the printed entry allows the whole run", async () => {
  const { refusal } = await refresh("b");
  expect(refusal).toMatch(
    /222222222222, not 111111111111[^]*Fix: give this shell the credentials of account 111111111111/,
  );
  const config = { "safe-providers:allowMove": /allowMove "(.*)"/.exec(refusal)[1] };
  expect(await refresh("b", { config })).toMatchObject({ refusal: undefined, violations: [] });
});

test.each([
  ["advisory", expect.stringContaining("222222222222, not 111111111111")],
  ["disabled", ""],
  [{ exemptions: [{ urn: urnOf(queue), reason: "r" }] }, expect.stringContaining("waived")],
])("the policy's setting %j lets the refresh start", async (setting, stderr) => {
  expect(await refresh("b", { policyConfig: { [MOVED]: setting } })).toMatchObject({ refusal: undefined, stderr });
});

test.each([
  ["up", true],
  ["destroy", false],
  ["refresh", false],
])("`pulumi %s` is refused for a move, and for unreadable state: %s", async (command, isRefused) => {
  expect((await refresh("b", { host: running(command) })).refusal).toContain(MOVED);
  const { refusal } = await refresh("a", {
    host: { ...running(command), readState: async () => new CouldNotTell("no") },
  });
  expect(refusal).toEqual(isRefused ? expect.stringContaining("unchecked-state") : undefined);
});

test.each([
  ["a", 0],
  ["b", 1],
])(
  "a preview that deletes all of a provider's resources from the shell of profile %s has %i findings",
  async (profile, count) => {
    const { of } = await refresh(profile, { resources: [], refresh: false, update: false });
    expect(of(MOVED)).toMatchObject(
      Array(count).fill({ message: expect.stringContaining("222222222222, not 111111111111") }),
    );
  },
);

test("a bug in the check refuses the refresh, and quotes no value", async () => {
  const broken = { ...policyNamed(MOVED), checkShell: () => JSON.parse("hunter2") };
  const { refusal, stderr } = await refresh("a", { policies: [broken, policyNamed("unchecked-state")] });
  expect(refusal).toMatch(/unchecked-state: .*internal error[^]*allowMove/);
  expect(refusal + stderr).not.toContain("hunter2");
});

test.each([
  ["0.0.16", true],
  ["0.0.17", false],
])("time %s in state is explained before the refresh: %s", async (version, isExplained) => {
  const deployed = [resource(ROTATING, "key", {}, { provider: defaultProvider("time", { version }) })];
  const { refusal, stderr } = await runStack({ deployed, refresh: true });
  expect([refusal, /Expected an Object[^]*without --refresh/.test(stderr)]).toEqual([undefined, isExplained]);
});
