import { join } from "node:path";
import { CouldNotTell } from "../../src/model/could-not-tell";
import { defaultProvider, provider, resource, runStack, secret, unknown, urnOf } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";
import { kubeconfig, policyNamed } from "./support";

const NAME = "provider-target-changed";
const QUEUE = "aws:sqs/queue:Queue";
const policies = [policyNamed(NAME), policyNamed("unchecked-state")];
const run = (mock) => runStack({ policies, ...mock });

const aws = (props, name = "main", more = {}) => provider("aws", name, { version: "6.66.0", ...props }, more);
const on = (used, name = "jobs", more = {}) => resource(QUEUE, name, {}, { provider: used, ...more });
const arn = (region, account = "111111111111") => ({ outputs: { arn: `arn:aws:sqs:${region}:${account}:jobs` } });
const role = (account, name = "ci") => JSON.stringify({ roleArn: `arn:aws:iam::${account}:role/${name}` });
const UPDATED = { stored: { created: "2026-01-01T00:00:00Z", modified: "2026-02-01T00:00:00Z" } };

/** The move in each finding's entry, with `#` for a digest, and "unchecked" for each that could not be compared. */
function outcome({ violations }) {
  const moveIn = (message) => /allowMove ".*: (.*)"/.exec(message)[1].replace(/#\w{8}/g, "#");
  return violations.map(({ policy, message }) => (policy === NAME ? moveIn(message) : "unchecked"));
}

describe.each([
  ["a preview", false],
  ["an update", true],
])("in %s, one resource whose provider's inputs change", (_name, update) => {
  const SUBSCRIPTION = "0000aaaa-0000-0000-0000-000000000001";
  const inSubscription = { stored: { id: `/subscriptions/${SUBSCRIPTION}/resourceGroups/web` } };
  const hashed = "# -> #";
  const east = { region: "us-east-1" };

  test.each(
    [
      ["aws", east, { region: "us-west-2" }, "us-east-1 -> us-west-2"],
      ["aws", east, east, undefined],
      ["aws", east, { region: unknown }, undefined],
      ["aws", east, { region: secret("us-west-2") }, "us-east-1 -> #"],
      ["aws", east, { region: secret("us-east-1") }, undefined],
      ["aws", { region: secret("us-east-1") }, east, undefined],
      ["gcp", { project: secret("shop") }, { project: secret("lab") }, "# -> #"],
      ["aws", { region: secret("us-east-1") }, { region: secret("eu-west-1") }, "# -> #", arn("us-east-1")],
      ["aws", east, { version: "6.66.0" }, "us-east-1 -> #"],
      ["aws", east, { version: "7.48.0" }, "unchecked"],
      ["aws", {}, east, undefined, arn("us-east-1")],
      ["aws", {}, east, "eu-west-1 -> us-east-1", arn("eu-west-1")],
      ["aws", {}, east, "unchecked"],
      ["aws", {}, {}, undefined, arn("eu-west-1")],
      ["aws", east, east, undefined, arn("us-west-2")],
      ["aws", { profile: "shop" }, { profile: "lab" }, "shop -> lab"],
      ["aws", { profile: "shop" }, { profile: "lab", allowedAccountIds: '["111111111111"]' }, undefined, arn("")],
      [
        "aws",
        { profile: "shop" },
        { profile: "lab", allowedAccountIds: '["1", "111111111111"]' },
        "shop -> lab",
        arn(""),
      ],
      ["aws", {}, { allowedAccountIds: ["022222222222"] }, "111111111111 -> 022222222222", arn("")],
      ["aws", {}, { profile: "shop" }, "unchecked", arn("")],
      ["aws", { profile: "shop" }, { assumeRole: role("111111111111") }, undefined, arn("")],
      [
        "aws",
        { assumeRole: role("1") },
        { profile: "any", assumeRoles: `[${role("2")}, ${role("1", "b")}]` },
        undefined,
      ],
      ["aws", { assumeRole: role("1") }, { assumeRoles: [JSON.parse(role("2"))] }, "1 -> 2"],
      ["aws", { accessKey: secret("a") }, { accessKey: secret("b") }, undefined, arn("")],
      ["aws-native", east, {}, "us-east-1 -> eu-west-1", {}, { AWS_REGION: "eu-west-1" }],
      [
        "alicloud",
        { assumeRole: '{"roleArn":"acs:ram::1:role/a"}' },
        { assumeRole: '{"roleArn":"acs:ram::2:role/a"}' },
        "1 -> 2",
      ],
      ["oci", { region: "uk-london-1" }, { region: "eu-paris-1" }, "uk-london-1 -> eu-paris-1"],
      ["openstack", {}, { region: "one" }, undefined],
      ["scaleway", { projectId: "a" }, { projectId: "a" }, "a -> b", {}, { SCW_DEFAULT_PROJECT_ID: "b" }],
      ["gcp", { project: "shop" }, { project: "lab" }, "shop -> lab"],
      ["gcp", { project: "shop" }, { project: "123456" }, "unchecked"],
      ["gcp", { project: "shop" }, { project: "shop" }, undefined, { outputs: { project: "another" } }],
      ["gcp", {}, { project: "lab" }, "shop -> lab", { outputs: { project: "projects/shop" } }],
      ["gcp", { region: "europe-west1" }, {}, undefined],
      ["azure-native", {}, { subscriptionId: SUBSCRIPTION.toUpperCase() }, undefined, inSubscription],
      ["azure-native", {}, {}, `${SUBSCRIPTION} -> b`, inSubscription, { ARM_SUBSCRIPTION_ID: "b" }],
      ["azure", { subscriptionId: secret("x") }, { subscriptionId: secret("f".repeat(36)) }, hashed, inSubscription],
      ["github", { owner: "Acme" }, { owner: "acme" }, undefined],
      ["github", { organization: "acme" }, { owner: "other" }, "acme -> other"],
      ["kubernetes", { context: "prod" }, { context: "staging" }, "prod -> staging"],
      ["kubernetes", { kubeconfig: "/home/a/config" }, { kubeconfig: "/home/b/config" }, "unchecked"],
      ["kubernetes", { kubeconfig: "/a", context: "prod" }, { kubeconfig: "/b", context: "prod" }, undefined],
      ["kubernetes", { kubeconfig: kubeconfig("a", "x") }, { kubeconfig: kubeconfig("a:443/", "y") }, undefined],
      ["kubernetes", { kubeconfig: kubeconfig("a", "x") }, { kubeconfig: kubeconfig("b", "y") }, "x -> y"],
      ["kubernetes", { kubeconfig: kubeconfig("a", "x") }, { kubeconfig: kubeconfig("b", "x") }, hashed],
      ["kubernetes", { context: "prod" }, { kubeconfig: kubeconfig("a", "x") }, "unchecked"],
      ["kubernetes", { context: "a", clusterIdentifier: "1" }, { context: "b", clusterIdentifier: "1" }, undefined],
      ["kubernetes", { context: "a", clusterIdentifier: "1" }, { context: "a", clusterIdentifier: "2" }, hashed],
      ["kubernetes", { context: "a" }, { kubeconfig: unknown }, undefined],
      ["random", east, { region: "us-west-2" }, undefined],
    ].map(([name, before, after, expected, stored = {}, env = {}]) => [name, before, after, expected, stored, env]),
  )("%s, from %j to %j: %s", async (name, before, after, expected, stored, env) => {
    const on = (props, more) =>
      resource(`${name}:a/b:B`, "b", {}, { provider: provider(name, "main", props), ...more });
    const result = await run({ deployed: [on(before, stored)], resources: [on(after)], update, env });
    expect(outcome(result)).toEqual(expected ? [expected] : []);
  });
});

describe("which resources count", () => {
  const [east, west] = [aws({ region: "us-east-1" }, "east"), aws({ region: "us-west-2" }, "west")];
  const aws7 = (region, more = {}) => aws({ region, version: "7.48.0" }, "main", more);
  const own = (used, region) => resource(QUEUE, "jobs", { region }, { provider: used });
  const MOVE = ["us-east-1 -> us-west-2"];

  test.each([
    ["a first deployment", [], [on(west)], []],
    ["a new resource", [on(east)], [on(east), on(west, "new")], []],
    ["another provider", [on(east)], [on(west)], MOVE],
    ["an alias", [on(east)], [on(west, "tasks", { aliasOf: on(east) })], MOVE],
    ["a read", [on(east, "jobs", { stored: { external: true } })], [on(west)], []],
    ["one that waits to be deleted", [on(west), on(east, "jobs", { stored: { delete: true } })], [on(west)], []],
    [
      "a provider that stands twice",
      [on(aws({ region: "us-east-1" }, "west", { stored: { delete: true } })), west],
      [on(west)],
      MOVE,
    ],
    [
      "providers that swap names",
      [on(east), on(west, "logs")],
      [on(aws({ region: "us-east-1" }, "west")), on(aws({ region: "us-west-2" }, "east"), "logs")],
      [],
    ],
    ["its own region, unchanged", [own(aws7("eu-west-1"), "us-east-1")], [own(aws7("us-west-2"), "us-east-1")], []],
    [
      "a secret region that aws 7 has copied",
      [own(aws7("us-east-1"), "us-east-1")],
      [own(aws7(secret("eu-west-1")), "eu-west-1")],
      ["us-east-1 -> #"],
    ],
    ["its own region, changed", [own(aws7("eu-west-1"), "us-east-1")], [own(aws7("eu-west-1"), "us-west-2")], MOVE],
    [
      "aws 6's region input, which means something else",
      [own(east, "eu-west-1")],
      [own(aws7("us-east-1"), "us-east-1")],
      [],
    ],
    [
      "a provider that was changed under it",
      [on(aws({ region: "us-west-2" }, "west", UPDATED), "jobs", arn("us-east-1"))],
      [on(west)],
      MOVE,
    ],
    [
      "two whose ARNs overrule their provider",
      ["jobs", "logs"].map((name) => on(west, name, arn("us-east-1"))),
      [on(west)],
      MOVE,
    ],
    [
      "one odd ARN among others",
      ["us-east-1", "us-west-2", "us-west-2"].map(
        (
          (used) => (region, at) =>
            on(used, `q${at}`, arn(region))
        )(aws({})),
      ),
      [on(west, "q0")],
      [],
    ],
  ])("%s", async (_name, deployed, resources, expected) => {
    expect(outcome(await run({ deployed, resources }))).toEqual(expected);
  });
});

test("aws 6 resources that deploy to other regions do not overrule their provider", async () => {
  const provider = aws({ region: "us-east-1" });
  const type = "aws:cloudformation/stackSetInstance:StackSetInstance";
  const resources = ["a", "b"].map((name) => resource(type, name, { region: "eu-west-1" }, { provider }));
  expect(outcome(await run({ deployed: resources, resources }))).toEqual([]);
});

describe("this machine's AWS profiles", () => {
  const dir = writeTree({
    ".aws/config": [
      "[profile shop]\nsso_account_id = 111111111111\nregion = us-east-1",
      "[profile lab.eu]\nrole_arn = arn:aws:iam::222222222222:role/ci",
      "[profile keys]\nsso_account_id = 333333333333",
    ].join("\r\n"),
    ".aws/credentials": "[keys]\naws_access_key_id = AKIA\n",
  });
  const deployed = [on(aws({ region: "us-east-1" }), "jobs", arn("us-east-1"))];

  test.each([
    [{ profile: "shop" }, {}, []],
    [{ region: "us-east-1" }, { AWS_PROFILE: "lab.eu" }, ["111111111111 -> 222222222222"]],
    [{ region: "us-east-1" }, { AWS_PROFILE: "lab.eu", AWS_ACCESS_KEY_ID: "AKIA" }, []],
    [{ region: "us-east-1" }, { AWS_PROFILE: "keys" }, []],
    [{ region: "us-east-1" }, { AWS_PROFILE: "lab.eu", AWS_CONFIG_FILE: join(dir, "none") }, []],
  ])("%j in the shell %j", async (props, env, expected) => {
    expect(outcome(await run({ deployed, resources: [on(aws(props))], env: { HOME: dir, ...env } }))).toEqual(expected);
  });
});

describe("a move of many resources", () => {
  const stackIn = (region) =>
    ((used) => [..."abcde"].map((name) => on(used, name)))(defaultProvider("aws", { region }));
  const mock = {
    deployed: stackIn("us-east-1"),
    resources: stackIn("us-west-2"),
    host: { askPlugin: async () => ["region"] },
  };
  const allowing = (moves) => ({ ...mock, config: { "safe-providers:allowMove": moves } });

  test("is one finding, with both values, the resources, the harm and both ways out", async () => {
    const { violations } = await run({ ...mock, env: { PULUMI_NODEJS_ORGANIZATION: "acme" } });
    expect(violations).toMatchObject([{ level: "mandatory", name: "a" }]);
    expect(violations[0].message.split("\n")).toEqual([
      "This run changes the aws region of deployed resources from us-east-1 to us-west-2.",
      '5 deployed resources are in us-east-1: "a", "b", "c" and 2 more.',
      expect.stringContaining("Pulumi would replace them"),
      "Fix: to go back, run: pulumi config set aws:region us-east-1 --stack acme/dev",
      'To move on purpose: pulumi config set safe-providers:allowMove "aws/default: us-east-1 -> us-west-2" --stack acme/dev',
    ]);
  });

  test.each([false, true])("is not excused by an exemption for one of them (update: %s)", async (update) => {
    const exempting = (...items) => ({
      [NAME]: { exemptions: items.map((item) => ({ urn: urnOf(item), reason: "r" })) },
    });
    expect((await run({ ...mock, update, policyConfig: exempting(mock.resources[0]) })).violations).toMatchObject([
      { name: "b" },
    ]);
    expect((await run({ ...mock, update, policyConfig: exempting(...mock.resources) })).violations).toEqual([]);
  });

  test.each([
    "us-east-1 -> us-west-2",
    "aws/default: us-east-1 -> us-west-2",
    "aws/default:us-east-1->us-west-2",
    "us-east-1->us-west-2,",
    ' "us-east-1 → us-west-2" ',
    ["us-east-1 -> us-west-2"],
  ])("is allowed by %j", async (moves) => {
    expect(await run(allowing(moves))).toMatchObject({
      violations: [],
      stderr: "1 finding waived (1 by stack config).",
    });
  });

  test.each(["us-west-2 -> us-east-1", "us-east-1 -> us-west-1", "aws/east: us-east-1 -> us-west-2", "* -> *", "true"])(
    "is not allowed by %j, which is noted",
    async (moves) => {
      const { violations, stderr } = await run(allowing(moves));
      expect(violations).toHaveLength(1);
      expect(stderr).toContain(`holds "${moves}", which matches no move`);
    },
  );

  test("is not allowed by the stack's config under allowLocalWaivers: false", async () => {
    const policyConfig = { [NAME]: { allowLocalWaivers: false } };
    const { violations } = await run({ ...allowing("us-east-1 -> us-west-2"), policyConfig });
    expect(violations).toMatchObject([{ message: expect.stringContaining("allowLocalWaivers: false") }]);
  });

  test("puts no text from state or config into a command", async () => {
    const { violations } = await run({ ...allowing("$(id) -> b"), deployed: stackIn('x"; rm -rf $HOME; "') });
    expect(violations[0].message).not.toMatch(/rm -rf|\$\(/);
  });
});

describe("a printed allowMove entry", () => {
  /** The config after the last command of a run has been pasted. */
  async function pasted(mock) {
    const { violations } = await run(mock);
    return { "safe-providers:allowMove": /allowMove "(.*)"/.exec(violations.at(-1).message)[1] };
  }
  const blocked = async (mock) => (await run(mock)).violations.map(({ name }) => name);
  const [east, west] = [{ region: "us-east-1" }, { region: "us-west-2" }];

  test.each([false, true])("does not excuse the same move of another provider (update: %s)", async (update) => {
    const stack = (first, second) => [on(aws(first, "first"), "a"), on(aws(second, "second"), "b")];
    const mock = { deployed: stack(east, east), resources: stack(west, east), update };
    const config = await pasted(mock);
    expect(await blocked({ ...mock, config })).toEqual([]);
    expect(await blocked({ deployed: stack(west, east), resources: stack(west, west), config, update })).toEqual(["b"]);
  });

  test.each([
    ["a secret", { region: secret("us-west-2") }, { region: secret("eu-west-1") }],
    ["a lost", { profile: "a" }, { profile: "b" }],
  ])("for %s value does not excuse a third value", async (_name, second, third) => {
    const deployed = [on(aws(east))];
    const config = await pasted({ deployed, resources: [on(aws(second))] });
    expect(await blocked({ deployed, resources: [on(aws(second))], config })).toEqual([]);
    expect(await blocked({ deployed, resources: [on(aws(third))], config })).not.toEqual([]);
  });

  test("holds no digest of a secret that could be looked up", async () => {
    const resources = [on(aws({ region: secret("us-west-2") }))];
    const inStack = (id) => pasted({ deployed: [on(aws(east, "main", { stored: { id } }))], resources });
    expect(await inStack("one")).not.toEqual(await inStack("another"));
  });

  test.each(["us-east-1 -> [secret]", "us-east-1 -> unknown"])("%j allows nothing", async (entry) => {
    const config = { "safe-providers:allowMove": entry };
    for (const props of [{ region: secret("us-west-2") }, {}]) {
      expect(await blocked({ deployed: [on(aws(east))], resources: [on(aws(props))], config })).toEqual(["jobs"]);
    }
  });

  describe("for resources that change their own region", () => {
    const used = aws({ ...east, version: "7.48.0" });
    const stack = (moved) =>
      [..."abcdefgh"].map((name) => resource(QUEUE, name, moved.includes(name) ? west : east, { provider: used }));

    test("names the resource, and excuses no other", async () => {
      const config = await pasted({ deployed: stack(""), resources: stack("a") });
      expect(Object.values(config)).toEqual(["aws:sqs:Queue/a: us-east-1 -> us-west-2"]);
      expect(await blocked({ deployed: stack("a"), resources: stack("ab"), config })).toEqual(["b"]);
    });

    test("names their provider after the fifth, so that the last command allows them all", async () => {
      const mock = { deployed: stack(""), resources: stack("abcdefgh") };
      expect(await blocked(mock)).toEqual([..."abcdef"]);
      expect(await blocked({ ...mock, config: await pasted(mock) })).toEqual([]);
    });
  });

  test("tells apart providers of one name in different components, and can be pasted whatever the name", async () => {
    const inside = (type, props) => on(aws(props, "a $(b)", { parent: resource(type, "c") }), type.slice(-1));
    const deployed = [inside("my:index:A", east), inside("my:index:B", east)];
    const config = await pasted({ deployed, resources: [inside("my:index:A", west), deployed[1]] });
    expect(Object.values(config)).toEqual([expect.stringMatching(/^aws\/a-b-#\w{8}: us-east-1 -> us-west-2$/)]);
    const resources = [inside("my:index:A", west), inside("my:index:B", west)];
    expect(await blocked({ deployed, resources, config })).toEqual(["B"]);
  });
});

test.each([
  ["aws", "region", ["region"], "would replace them"],
  ["aws", "region", [], "a refresh drops them from state"],
  ["aws", "region", new CouldNotTell("it crashed"), "can replace them, leave them behind, or lose track of them"],
  ["gcp", "project", [], "would be left behind"],
  ["kubernetes", "context", [], "a refresh drops them from state"],
])("the harm of another %s %s follows the plugin's answer %j", async (name, key, answer, harm) => {
  const stack = (value) => [resource(`${name}:a/b:B`, "b", {}, { provider: provider(name, "main", { [key]: value }) })];
  const { violations } = await run({
    deployed: stack("a"),
    resources: stack("b"),
    host: { askPlugin: async () => answer },
  });
  expect(violations).toMatchObject([{ policy: NAME, message: expect.stringContaining(harm) }]);
});

test("a global aws 7 resource does not move with its provider's region", async () => {
  const stack = (region) => [resource("aws:iam/role:Role", "r", {}, { provider: aws({ region, version: "7.48.0" }) })];
  expect(outcome(await run({ deployed: stack("us-east-1"), resources: stack("us-west-2"), update: true }))).toEqual([]);
});
