import { policies } from "../../policies";
import { resolveConfig } from "../../src/config/config";
import { render as json } from "../../src/report/fleet/json";
import { enabledPolicies } from "../../src/runner/check-unit";
import { runSurvey } from "../../src/runner/fleet/survey";
import { arn, exportOf, fleet, inRegion, on, SECRET } from "../harness/fleet";

const SUBSCRIPTION = "0b1f6471-1bf0-4dda-aec3-cb9272f09590";
const ROLE = (account) => `arn:aws:iam::${account}:role/deploy`;

async function survey({ request }, { config = {}, ...more } = {}) {
  const enabled = enabledPolicies(policies, resolveConfig(config, policies));
  return JSON.parse(json(await runSurvey({ ...request, policies: enabled, ...more })));
}

const verdicts = ({ stacks }) => stacks.map(({ project, stack, verdict }) => `${verdict} ${project}/${stack}`);
const stackFile = (config, rest = {}) => JSON.stringify({ config, ...rest });

describe("verdicts", () => {
  const east = inRegion("us-east-1");
  const pinned = { "aws:region": "us-east-1" };
  const aws7 = (each) => on("aws", { version: "7.1.0", region: "us-east-1" }, each.length, each, "default_7_1_0");
  const own = (region) => ({ inputs: { region } });
  const azure = on("azure", { subscriptionId: SECRET }, 1, { id: `/subscriptions/${SUBSCRIPTION}/things/a` });
  const kubeconfig = (server) =>
    JSON.stringify({
      "current-context": "c",
      contexts: [{ name: "c", context: { cluster: "k" } }],
      clusters: [{ name: "k", cluster: { server } }],
    });
  const CASES = [
    ["the deployed region", [east], pinned, "pinned", ["aws:region us-east-1 us-east-1 1"]],
    ["another region", [east], { "aws:region": "us-west-2" }, "moves", ["aws:region us-east-1 us-west-2 1"]],
    ["no region", [east], {}, "unpinned", ["aws:region us-east-1 null 1"]],
    ["an empty region", [east], { "aws:region": "" }, "unpinned", ["aws:region us-east-1 null 1"]],
    ["a profile's region", [on("aws", {}, 2, arn("eu-west-3"))], {}, "unpinned", ["aws:region eu-west-3 null 2"]],
    ["a region that nothing shows", [on("aws", {})], {}, "unpinned", ["aws:region null null 1"]],
    ["a pin that state cannot confirm", [on("aws", {})], pinned, "unread", ["aws:region null us-east-1 1"]],
    ["a secure region", [east], { "aws:region": { secure: "v1:x" } }, "unread", ["aws:region [secret] [secret] 1"]],
    ["disabled default providers", [east], { "pulumi:disable-default-providers": ["aws"] }, "uncompared", []],
    ["an explicit provider", [on("aws", { region: "us-east-1" }, 1, {}, "east")], {}, "uncompared", []],
    ["a provider that only invokes use", [on("aws", {}, 0), on("random", {})], {}, "pinned", []],
    ["a resource that was only read", [on("aws", {}, 1, { external: true })], {}, "empty", []],
    [
      "a resource in a region of its own",
      [aws7([own("us-east-1"), own("eu-west-1")])],
      pinned,
      "pinned",
      ["aws:region us-east-1 us-east-1 1"],
    ],
    [
      "a secret region that aws 7 copied",
      [on("aws", { version: "7.1.0", region: SECRET }, 1, own("eu-north-1"))],
      {},
      "unpinned",
      ["aws:region [secret] null 1"],
    ],
    [
      "a role in the same account",
      [east],
      { ...pinned, "aws:assumeRole": { roleArn: ROLE("111111111111") } },
      "pinned",
      ["aws:region us-east-1 us-east-1 1", "aws:allowedAccountIds 111111111111 111111111111 1"],
    ],
    [
      "a role in another account",
      [east],
      { ...pinned, "aws:assumeRoles": [{ roleArn: ROLE("022222222222") }] },
      "moves",
      ["aws:region us-east-1 us-east-1 1", "aws:allowedAccountIds 111111111111 022222222222 1"],
    ],
    [
      "another allowed account",
      [east],
      { ...pinned, "aws:allowedAccountIds": '["022222222222"]' },
      "moves",
      ["aws:region us-east-1 us-east-1 1", "aws:allowedAccountIds 111111111111 022222222222 1"],
    ],
    [
      "a profile in another account",
      [east],
      { ...pinned, "aws:profile": "other" },
      "moves",
      ["aws:region us-east-1 us-east-1 1", "aws:allowedAccountIds 111111111111 022222222222 1"],
    ],
    [
      "GCP without a region",
      [on("gcp", { project: "shop" })],
      { "gcp:project": "shop" },
      "pinned",
      ["gcp:project shop shop 1"],
    ],
    [
      "a GCP region from a shell",
      [on("gcp", { project: "shop", region: "us-east1" }, 1, { outputs: { region: "us-east1" } })],
      { "gcp:project": "shop" },
      "unpinned",
      ["gcp:region us-east1 null 1", "gcp:project shop shop 1"],
    ],
    ["azure's subscription, which IDs show", [azure], {}, "unpinned", [`azure:subscriptionId ${SUBSCRIPTION} null 1`]],
    [
      "azure's subscription that is pinned",
      [azure],
      { "azure:subscriptionId": SUBSCRIPTION },
      "pinned",
      [`azure:subscriptionId ${SUBSCRIPTION} ${SUBSCRIPTION} 1`],
    ],
    [
      "a path as kubeconfig",
      [on("kubernetes", {})],
      { "kubernetes:kubeconfig": "~/.kube/prod" },
      "unpinned",
      ["kubernetes:context null null 1"],
    ],
    [
      "another server",
      [on("kubernetes", { kubeconfig: kubeconfig("https://a") })],
      { "kubernetes:kubeconfig": kubeconfig("https://b") },
      "moves",
      [expect.stringMatching(/^kubernetes:context #\w{8} #\w{8} 1$/)],
    ],
    [
      "aws 7 on a profile's region, beside a global resource",
      [on("aws", { version: "7.1.0" }, 2, [own("eu-west-1"), {}])],
      {},
      "unpinned",
      ["aws:region eu-west-1 null 1"],
    ],
    [
      "aws 7 on a profile's region, and in another",
      [on("aws", { version: "7.1.0" }, 2, [own("us-east-1"), own("eu-west-1")])],
      pinned,
      "unread",
      ["aws:region us-east-1 us-east-1 1", "aws:region eu-west-1 us-east-1 1"],
    ],
    [
      "a role that was dropped",
      [on("aws", { region: "us-east-1", assumeRole: JSON.stringify({ roleArn: ROLE("022222222222") }) })],
      pinned,
      "unpinned",
      ["aws:region us-east-1 us-east-1 1", "aws:allowedAccountIds 022222222222 null 1"],
    ],
    ["rendered YAML", [on("kubernetes", {})], { "kubernetes:renderYamlToDirectory": "out" }, "pinned", []],
  ];
  let report;

  beforeAll(async () => {
    const all = fleet(
      {
        ...Object.fromEntries(CASES.map(([, state], index) => [`app/s${index}`, state])),
        "top/own": [east],
        "top/inherits": [east],
        "top/esc": [east],
        "top/esc-pinned": [east],
      },
      {
        ...Object.fromEntries(CASES.map(([, , config], index) => [`app/Pulumi.s${index}.yaml`, stackFile(config)])),
        "top/Pulumi.yaml": "name: top\nruntime: go\nconfig:\n  aws:region:\n    value: us-west-2\n",
        "top/Pulumi.own.yaml": stackFile(pinned),
        "top/Pulumi.esc.yaml": stackFile({}, { environment: ["aws/prod"] }),
        "top/Pulumi.esc-pinned.yaml": stackFile(pinned, { environment: ["aws/prod"] }),
      },
      {
        ".aws/config":
          "[default]\nregion = ap-south-1\n[profile other]\nregion = ap-south-1\nsso_account_id = 022222222222\n",
      },
    );
    report = await survey(all, { env: { ...all.env, AWS_REGION: "ap-south-1", AWS_PROFILE: "other" } });
  });

  test.each(CASES.map((each, index) => [...each, index]))("%s", (_, state, config, verdict, targets, index) => {
    const stack = report.stacks.find((each) => each.stack === `s${index}`);
    expect([stack.verdict, stack.targets.map((target) => Object.values(target).map(String).join(" "))]).toEqual([
      verdict,
      targets,
    ]);
    expect(typeof stack.cause).toBe(verdict === "unread" ? "string" : "undefined");
  });

  test("a project's value counts, unless the stack or its environment overrides it", () => {
    const stacks = report.stacks.filter(({ project }) => project === "top");
    expect(verdicts({ stacks })).toEqual([
      "moves top/inherits",
      "unread top/esc",
      "pinned top/esc-pinned",
      "pinned top/own",
    ]);
    expect(stacks[1].cause).toContain("ESC");
  });

  test("neither this shell's values nor a secret show, and nothing is an error", () => {
    expect(JSON.stringify(report)).not.toMatch(/ap-south-1|eu-north-1|v1:/);
    expect(report.errors).toEqual([]);
  });
});

describe("which stacks", () => {
  test("those with a file, a state or both, worst first and then by the resources at risk", async () => {
    const all = fleet(
      {
        "a/large": [inRegion("us-east-1", 2), on("random", {}, 9)],
        "a/risky": [inRegion("us-east-1", 3)],
        "a/new": [],
        "b/moved": [inRegion("us-east-1")],
      },
      { "a/Pulumi.gone.yaml": "", "b/Pulumi.moved.yaml": stackFile({ "aws:region": "eu-west-1" }) },
    );
    const report = await survey(all);
    expect(verdicts(report)).toEqual([
      "moves b/moved",
      "unpinned a/risky",
      "unpinned a/large",
      "empty a/gone",
      "empty a/new",
    ]);
    expect(report.errors).toEqual([]);
    expect(verdicts(await survey(all, { stack: "risky" }))).toEqual(["unpinned a/risky"]);
    expect((await survey(all, { stack: "typo" })).errors).toEqual([
      { message: 'no project here has a stack named "typo"' },
    ]);
  });

  test("many projects share one listing for each backend", async () => {
    const own = (name) => `name: ${name}\nruntime: go\nbackend:\n  url: file://./state\n`;
    const all = fleet(Object.fromEntries([..."abcdefg"].map((name) => [`${name}/dev`, []])), {
      "f/Pulumi.yaml": own("f"),
      "g/Pulumi.yaml": own("g"),
    });
    expect(verdicts(await survey(all))).toEqual([..."abcdefg"].map((name) => `empty ${name}/dev`));
    const listings = all.calls().filter((call) => call.startsWith("stack ls"));
    expect(listings.map((call) => call.includes("--all")).sort()).toEqual([false, false, true]);
  });

  test("an organisation is named unless it is the user's default", async () => {
    const all = fleet({ "alice/shop/prod": [], "acme/shop/prod": [inRegion("us-east-1")] });
    expect(verdicts(await survey(all))).toEqual(["unpinned shop/acme/prod", "empty shop/prod"]);
    expect(verdicts(await survey(all, { stack: "acme/prod" }))).toEqual(["unpinned shop/acme/prod"]);
  });

  test("on a backend whose names hold no project, state says whose a stack is", async () => {
    const owners = { one: "a", two: "b", three: "elsewhere" };
    const states = Object.entries(owners).map(([name, project]) => [
      `states/${name}`,
      exportOf(project, name, [inRegion("us-east-1")]),
    ]);
    const all = fleet(
      { "a/x": [], "b/x": [] },
      { "b/Pulumi.one.yaml": "", "a/Pulumi.one.yaml": "" },
      { ...Object.fromEntries(states), "list.json": JSON.stringify(Object.keys(owners).map((name) => ({ name }))) },
    );
    expect(verdicts(await survey(all))).toEqual(["unpinned a/one", "unpinned b/two", "unread b/one"]);
  });
});

describe("findings", () => {
  const setting = { namespace: "aws:autoscaling:launchconfiguration", name: SECRET, value: "x" };
  const BEANSTALK = "aws:elasticbeanstalk/environment:Environment";
  const fromOutput = (prefix) => {
    const [provider] = on("aws", { region: "us-east-1" }, 0, {}, "replica")(prefix);
    return [{ ...provider, propertyDependencies: { region: [`${prefix}::${BEANSTALK}::bare`] } }];
  };
  const environments = [
    { type: BEANSTALK, name: "bare" },
    { type: BEANSTALK, name: "secret", inputs: { settings: [setting] } },
    { type: BEANSTALK, name: "replaced", delete: true },
  ];
  const all = fleet({ "shop/prod": [on("aws", {}, 3, environments), fromOutput] });
  const found = ({ stacks }) =>
    stacks[0].findings.map(({ level, policy, urn }) => `${level} ${policy} ${urn.split("::")[3]}`);

  test("come from resource and stack policies", async () => {
    expect(found(await survey(all))).toEqual([
      "mandatory default-provider-region default_6_0_0",
      "advisory beanstalk-instance-profile bare",
      "mandatory provider-region-from-output replica",
    ]);
  });

  test("follow the config's levels and exemptions", async () => {
    const config = {
      "default-provider-region": { exemptions: [{ project: "shop", reason: "Next week" }] },
      "beanstalk-instance-profile": "mandatory",
      "provider-region-from-output": "disabled",
    };
    expect(found(await survey(all, { config }))).toEqual(["mandatory beanstalk-instance-profile bare"]);
  });

  test("ask for no pin that the files already have", async () => {
    const files = { "shop/Pulumi.prod.yaml": stackFile({ "aws:region": "us-east-1" }) };
    expect(found(await survey(fleet({ "shop/prod": [on("aws", {}, 1, arn("us-east-1"))] }, files)))).toEqual([]);
  });

  test("take no secret for a missing or an expiring value", async () => {
    const providers = [
      on("kubernetes", { kubeconfig: SECRET }),
      on("kubernetes", { kubeconfig: SECRET }, 1, {}, "own"),
      on("aws", { region: SECRET, accessKey: SECRET, secretKey: SECRET }),
    ];
    expect(found(await survey(fleet({ "shop/prod": providers })))).toEqual([]);
  });

  test("every policy can run on what a survey keeps", async () => {
    expect((await survey(all, { config: { all: "mandatory" } })).errors).toEqual([]);
  });

  test("a bug in a policy is an error, and the verdict stands", async () => {
    const policy = { name: "odd", needs: [], checkStack: (resources) => resources.flatMap(({ props }) => props.x) };
    const report = await survey(all, { policies: [{ policy, level: "advisory", options: {} }] });
    expect(verdicts(report)).toEqual(["unpinned shop/prod"]);
    expect(report.errors[0].message).toContain("an internal error in the policy odd");
  });
});

describe("bad input", () => {
  test("a broken state, stack file or project file is named, and the rest is surveyed", async () => {
    const state = [inRegion("us-east-1")];
    const all = fleet(
      {
        "a/cut": '{"version":3,"deployment":{"resources":[',
        "a/garbled": '{"hunter2" x',
        "a/file": state,
        "a/good": state,
      },
      { "a/Pulumi.file.yaml": "config: [", "a/Pulumi.unused.yaml": "config: [", "b/Pulumi.yaml": "runtime: go\n" },
    );
    const report = await survey(all);
    expect(verdicts(report)).toEqual([
      "unpinned a/good",
      "unread a/file",
      "unread a/cut",
      "unread a/garbled",
      "empty a/unused",
    ]);
    expect(report.errors.map(({ message }) => message)).toEqual([
      expect.stringMatching(/b\/Pulumi.yaml:1: has no `name`/),
      "a/cut: the state could not be read: the export was cut off before its end",
      expect.stringMatching(/^a\/file: .*Pulumi.file.yaml:1: is not valid YAML/),
      "a/garbled: the state could not be read: the export is not valid JSON",
    ]);
  });

  test("when the listing fails, the stacks that files name are still read", async () => {
    const backend = {
      "list.sh": "echo 'error: broken' >&2; exit 1",
      "states/dev": exportOf("a", "dev", [inRegion("us-east-1")]),
    };
    const report = await survey(fleet({ "a/dev": [] }, { "a/Pulumi.dev.yaml": "" }, backend));
    expect(verdicts(report)).toEqual(["unpinned a/dev"]);
    expect(report.errors).toEqual([
      { project: "a", message: expect.stringMatching(/^a: the stacks could not be listed.*broken$/) },
    ]);
  });

  test("a listed stack that then cannot be found is not taken for empty", async () => {
    const all = fleet({ "a/dev": [] }, {}, { "list.json": '[{ "name": "organization/a/lost" }]' });
    expect(verdicts(await survey(all))).toEqual(["unread a/lost"]);
  });

  test("a folder without a project is an error", async () => {
    expect((await survey(fleet({}))).errors).toEqual([{ message: "the paths hold no Pulumi project" }]);
  });
});
