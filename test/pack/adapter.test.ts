import { makeAnalyzerInfo } from "@pulumi/policy/protoutil";
import { policies } from "../../policies";
import { UNKNOWN } from "../../src/model/resource";
import { processHost } from "../../src/pack/host";
import { adaptPolicies } from "../../src/pack/pack";
import { startEngine } from "../harness/mock-engine";
import {
  defaultProvider,
  deployedStack,
  hostOf,
  provider,
  resource,
  runStack,
  secret,
  unknown,
  urnOf,
} from "../harness/mock-stack";
import { writeTree } from "../harness/tree";
import { policyNamed } from "../policies/support";

const probe = (checks, name = "probe") => ({
  ...policyNamed("default-provider-region"),
  name,
  checkResource: undefined,
  checkFiles: undefined,
  ...checks,
});
const everything = ({ urn }) => [{ urn, message: "Seen." }];
const bucket = resource("aws:s3/bucket:Bucket", "logs");
const auditHost = { ...processHost(), env: {} };

describe("what a policy sees", () => {
  test("plain data, with UNKNOWN at any depth and secrets unwrapped", async () => {
    const aws = provider("aws", "east", { region: unknown });
    const props = { a: unknown, b: [1, { c: unknown }], d: secret("x"), e: secret(unknown), f: null };
    const checkResource = jest.fn(() => []);
    const resources = [resource(bucket.type, "logs", props, { provider: aws })];
    await runStack({ resources, policies: [probe({ resourceType: bucket.type, checkResource })] });
    expect(checkResource).toHaveBeenCalledTimes(1);
    const [seen] = checkResource.mock.calls[0];
    expect(seen.props).toEqual({ a: UNKNOWN, b: [1, { c: UNKNOWN }], d: "x", e: UNKNOWN, f: null });
    expect(seen.provider.props).toEqual({ region: UNKNOWN });
  });

  test("a stack's outputs, and dependencies that are its own resources", async () => {
    const east = provider("aws", "east", {}, { outputs: { region: "us-east-1" }, dependencies: { region: [bucket] } });
    const checkStack = jest.fn(() => []);
    await runStack({ resources: [east], policies: [probe({ checkStack })] });
    const [[, source, seen]] = checkStack.mock.calls[0];
    expect(seen.props).toEqual({ region: "us-east-1" });
    expect(seen.propertyDependencies.region[0]).toBe(source);
  });

  test("firstTime is true once for each policy", async () => {
    const checkResource = (item, run) => (run.firstTime("key") ? everything(item) : []);
    const { violations } = await runStack({
      resources: [bucket],
      policies: [probe({ checkResource }, "a"), probe({ checkResource }, "b")],
    });
    expect(violations.map(({ policy }) => policy)).toEqual(["a", "b"]);
  });
});

describe("stack config", () => {
  const resources = [defaultProvider("aws", { region: "eu-west-1" })];
  test.each([
    ["unset, as a current CLI leaves it for no config", undefined, 1],
    ["{}, as an old CLI sends it", "{}", 1],
    ["with a region", '{"aws:region":"eu-west-1"}', 0],
  ])("%s is not an audit", async (_name, PULUMI_CONFIG, count) => {
    const { of, stderr } = await runStack({ resources, env: { PULUMI_CONFIG, AWS_REGION: "eu-west-1" } });
    expect(of("default-provider-region")).toHaveLength(count);
    expect(stderr).toBe("");
  });

  test("that is broken is remarked on, and not quoted", async () => {
    const { stderr } = await runStack({ env: { PULUMI_CONFIG: '{"app:key": hunter2}' } });
    expect(stderr).toContain("PULUMI_CONFIG");
    expect(stderr).not.toContain("hunter2");
  });
});

describe("an audit", () => {
  test("looks for no project, and marks what needs one not applicable", async () => {
    const ancestors = jest.fn();
    const resources = [
      resource("time:index/rotating:Rotating", "key", { rotationDays: 1 }, { provider: defaultProvider("time") }),
    ];
    const { violations, notApplicable } = await runStack({ audit: true, resources, host: { ancestors } });
    expect(ancestors).not.toHaveBeenCalled();
    expect(violations).toEqual([]);
    const marked = notApplicable.filter(({ reason }) => reason.includes("audit")).map(({ policy }) => policy);
    const needFiles = ["resource-in-apply", "unchecked-source", "leftover-import", "time-rotation-needs-refresh"];
    expect(marked).toEqual(expect.arrayContaining([...needFiles, "provider-target-changed", "unchecked-state"]));
    expect(marked).not.toContain("default-provider-region");
  });

  test("reports what the state shows", async () => {
    const { violations } = await runStack({ audit: true, resources: [defaultProvider("aws")] });
    expect(violations).toMatchObject([{ policy: "default-provider-region" }]);
  });
});

describe("an internal error", () => {
  const resources = [bucket, resource(bucket.type, "more", { key: secret("hunter2") })];
  const thrower = (thrown) => () => {
    throw thrown;
  };
  test.each([
    ["in checkResource", { checkResource: thrower(new TypeError("hunter2")) }],
    ["in checkStack", { checkStack: thrower(new Error("x\n    at hunter2.js:1:1")) }],
    ["in checkProgram", { checkProgram: thrower("hunter2") }],
    [
      "in validateOptions",
      { checkResource: () => [], validateOptions: jest.fn().mockImplementation(thrower(undefined)) },
    ],
  ])("%s is one warning that names the policy, and the others still run", async (_name, checks) => {
    const { of } = await runStack({
      resources,
      policies: [probe({ needs: ["source"], ...checks }), probe({ checkResource: everything }, "next")],
    });
    expect(of("probe")).toMatchObject([
      { level: "advisory", message: expect.stringMatching(/probe .*internal error/) },
    ]);
    expect(of("probe")[0].message).not.toContain("hunter2");
    expect(of("next")).toHaveLength(3);
  });
});

describe("options that Pulumi lets pass", () => {
  const resources = [defaultProvider("aws"), defaultProvider("aws-native")];
  const run = async (options) =>
    (await runStack({ resources, policyConfig: { "default-provider-region": options } })).violations;

  test("a malformed exemption is named once and waives nothing, and a sound one still holds", async () => {
    const exemptions = [
      { urn: "*:aws::*", reason: "r" },
      { urn: "*", reason: "r", expires: "2999-02-30" },
    ];
    expect(await run({ exemptions })).toMatchObject([
      { level: "mandatory", message: expect.stringContaining("default-provider-region.exemptions[1].expires") },
      { message: expect.stringContaining("default aws-native provider") },
    ]);
  });

  test("an unknown option is a warning", async () => {
    const [first] = await run({ exemption: [] });
    expect(first).toMatchObject({ level: "advisory", message: expect.stringContaining('Did you mean "exemptions"?') });
  });

  test("a malformed advisory is named, and the built-in ones still apply", async () => {
    const advisories = [{ package: "time", range: "soon", harm: "h", recovery: "r" }];
    const rotating = resource(
      "time:index/rotating:Rotating",
      "key",
      {},
      { provider: defaultProvider("time", { version: "0.0.16" }) },
    );
    const { of } = await runStack({ resources: [rotating], policyConfig: { "time-provider-version": { advisories } } });
    expect(of("time-provider-version")).toMatchObject([
      { message: expect.stringContaining("advisories[0]") },
      { name: "key" },
    ]);
  });
});

test("a message is valid text, whatever a name holds", async () => {
  const checkResource = ({ urn }) => [{ urn, message: "a\u001b[2J\ud83d 🙂\nb" }];
  const { violations } = await runStack({ policies: [probe({ checkResource })] });
  expect(violations[0].message).toBe("a\uFFFD[2J\uFFFD 🙂\nb");
});

test("calls that interleave each get their own findings", async () => {
  const probes = ["first", "second"].map((name) => probe({ checkResource: everything }, name));
  const engine = await startEngine(adaptPolicies(probes, {}, auditHost));
  const urns = ["a", "b", "c"];
  const responses = await Promise.all(urns.map((urn) => engine.analyze({ urn, type: urn, name: urn, props: {} })));
  expect(responses.map(({ violations }) => violations.map(({ urn }) => urn))).toEqual(urns.map((urn) => [urn, urn]));
});

test("once every policy has its options, the SDK decodes a resource for one, and for those with a finding", async () => {
  const adapted = adaptPolicies(policies, {}, hostOf({ config: {} }, writeTree({}), []));
  const engine = await startEngine(adapted);
  const analyze = (item) => engine.analyze({ ...item, urn: urnOf(item) });
  await analyze(resource("pulumi:pulumi:Stack", "app-dev"));
  const offered = (name) => adapted.filter((policy) => policy[name] && policy.enforcementLevel !== "disabled");
  expect(offered("validateResource")).toHaveLength(1);
  expect((await analyze(defaultProvider("aws"))).violations).toMatchObject([{ policy: "default-provider-region" }]);
  expect(offered("validateResource")).toHaveLength(1);
  expect(offered("validateStack").map(({ name }) => name)).not.toContain("resource-in-apply");
  expect(offered("validateStack").map(({ name }) => name)).not.toContain("renamed-without-alias");
  const { validateStack } = adapted.find(({ name }) => name === "kubernetes-cluster-identifier");
  expect(validateStack.__pulumiType).toBe("pulumi:providers:kubernetes");

  const targets = () => offered("validateStack").filter(({ name }) => name.endsWith("-provider-target"));
  expect(targets()).toHaveLength(0);
  await analyze(defaultProvider("gcp"));
  expect(targets()).toHaveLength(2);
});

test("a team's pack may reorder, copy and wrap the policies", async () => {
  const probes = ["a", "b", "c"].map((name) => probe({ checkResource: everything }, name));
  const [a, b, c] = adaptPolicies(probes, {}, auditHost);
  const inner = a.validateResource;
  a.validateResource = (...args) => inner(...args);
  const engine = await startEngine([c, { ...b }, a]);
  for (const urn of ["x", "y"]) {
    const { violations } = await engine.analyze({ urn, type: urn, name: urn, props: {} });
    expect(violations.map(({ policy }) => policy)).toEqual(["c", "b", "a"]);
  }
});

test.each([
  ["no enabled policy needs it", { all: "disabled", "resource-in-apply": "mandatory" }, 0],
  ["many need it", {}, 1],
])("state is exported once, or not at all: %s", async (_name, policyConfig, exports) => {
  const readState = jest.fn(async () => deployedStack({}));
  await runStack({ resources: [bucket], policyConfig, host: { readState } });
  expect(readState).toHaveBeenCalledTimes(exports);
});

test("every policy reaches Pulumi Cloud with its metadata and a config schema", () => {
  const info = makeAnalyzerInfo("p", "1.0.0", "advisory", { policies: adaptPolicies(policies, {}, auditHost) });
  expect(info.toObject().policiesList).toMatchObject(
    policies.map((policy) => ({
      name: policy.name,
      displayname: policy.displayName,
      description: policy.description,
      remediationSteps: policy.remediation,
      tagsList: policy.tags,
      severity: ["low", "medium", "high", "critical"].indexOf(policy.severity) + 1,
    })),
  );
  for (const policy of info.getPoliciesList()) {
    expect(policy.getConfigschema().getProperties().toJavaScript()).toMatchObject({
      exemptions: { type: "array" },
      allowLocalWaivers: { default: true },
    });
  }
});
