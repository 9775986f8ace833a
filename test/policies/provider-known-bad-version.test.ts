import { checkOptions } from "../../src/config/options";
import { ADVISORIES } from "../../src/knowledge/advisories";
import { defaultProvider, provider, resource, unknown } from "../harness/mock-stack";
import { AWS, GCP, harnessFor, locked, policyNamed, ROTATING } from "./support";

const { policy, preview, check } = harnessFor("provider-known-bad-version");
const BUCKET = "aws:s3/bucket:Bucket";
const LAUNCH = "aws:ec2/launchConfiguration:LaunchConfiguration";
const SECRET = "kubernetes:core/v1:Secret";
const OWN = { package: "acme", range: ">=2.3.0 <2.3.4", harm: "It drops backups.", recovery: "Upgrade." };
const on = (version: string, type: string, props = {}) =>
  resource(type, "it", props, { provider: defaultProvider(type.split(":")[0], { version }) });

describe("in a preview", () => {
  test.each([
    ["aws 6.4.0", on("6.4.0", BUCKET), []],
    ["aws 6.5.0", on("6.5.0", BUCKET), ["tagsResourceInterceptor"]],
    ["aws 6.8.0", on("6.8.0", BUCKET), ["error reading from server: EOF"]],
    ["aws 6.9.0", on("6.9.0", BUCKET), []],
    ["aws 6.8.0 with no resource", defaultProvider("aws", { version: "6.8.0" }), []],
    ["Terraform's aws 6.8.0", on("6.8.0", "aws:index/s3Bucket:S3Bucket"), []],
    ["an affected input", on("6.51.0", LAUNCH, { userData: "hunter2" }), ["6.51.1"]],
    ["the type without that input", on("6.51.0", LAUNCH), []],
    ["that input on another type", on("6.51.0", "aws:ec2/instance:Instance", { userData: "x" }), []],
    [
      "an input that is false",
      on("4.13.3", "random:index/randomString:RandomString", { number: false }),
      ["Deprecated"],
    ],
    ["kubernetes 4.0.1", on("4.0.1", SECRET, { stringData: { a: "hunter2" } }), ["replaced on every run"]],
    ["kubernetes 4.0.2", on("4.0.2", SECRET, { stringData: { a: "hunter2" } }), ["never reaches"]],
    ["an explicit aws-native provider", provider("aws-native", "mine", { version: "0.7.0" }), ["rotate"]],
    ["a default one", defaultProvider("aws-native", { version: "0.7.0" }), []],
    ["a provider's own input", provider("gcp", "mine", { version: "7.14.0", accessToken: "hunter2" }), ["accessToken"]],
    ["scaleway 1.50.0", defaultProvider("scaleway", { version: "1.50.0", secretKey: "hunter2" }), ["rotate"]],
    ["scaleway 1.50.1", defaultProvider("scaleway", { version: "1.50.1", secretKey: "hunter2" }), []],
    ["docker-build 0.0.20", on("0.0.20", "docker-build:index:Image"), ["drops a pushed image"]],
    ["docker-build 0.0.21", on("0.0.21", "docker-build:index:Image"), []],
    ["time, which has its own policy", on("0.0.16", ROTATING), []],
    [
      "two advisories on one provider",
      resource(
        "kubernetes:core/v1:ServiceAccount",
        "it",
        {},
        {
          provider: provider("kubernetes", "k8s", { version: "4.17.0", clusterIdentifier: "x" }),
        },
      ),
      ["DiffConfig", "ServiceAccount panics"],
    ],
  ])("%s", async (_, item, texts) => {
    const messages = (await preview({ resources: [item] })).map(({ message }) => message);
    expect(messages).toEqual(texts.map((text) => expect.stringContaining(text)));
    expect(messages.join()).not.toContain("hunter2");
  });

  test("reports once for each provider, on that provider", async () => {
    const [east, west] = ["east", "west"].map((name) => provider("aws", name, { version: "6.8.0" }));
    const resources = [east, east, west].map((used, n) => resource(BUCKET, `b${n}`, {}, { provider: used }));
    expect((await preview({ resources })).map(({ name }) => name)).toEqual(["east", "west"]);
  });

  test("takes an organisation's advisory beside the built-in ones", async () => {
    const resources = [on("2.3.1", "acme:index:Database"), on("6.8.0", BUCKET)];
    expect(await preview({ resources, policyConfig: { [policy.name]: { advisories: [OWN] } } })).toHaveLength(2);
  });
});

test.each([
  ["many affected resources", { "@pulumi/aws": "6.8.0" }, `${AWS}new aws.s3.Bucket("a");\nnew aws.s3.Bucket("b");`, 1],
  ["no resource", { "@pulumi/aws": "6.8.0" }, `${AWS}export const region = aws.config.region;`, 0],
  [
    "an affected input",
    { "@pulumi/aws": "6.51.0" },
    `${AWS}new aws.ec2.LaunchConfiguration("a", { userData: "" });`,
    1,
  ],
  ["no such input", { "@pulumi/aws": "6.51.0" }, `${AWS}new aws.ec2.LaunchConfiguration("a", {});`, 0],
  ["the affected class", { "@pulumi/gcp": "8.8.0" }, `${GCP}new gcp.compute.VPNTunnel("a", {});`, 1],
  ["its namesake in another module", { "@pulumi/gcp": "8.8.0" }, `${GCP}new gcp.redis.Instance("a", {});`, 0],
  ["an explicit provider", { "@pulumi/gcp": "7.10.0" }, `${GCP}new gcp.Provider("a", {});`, 1],
  ["a default provider", { "@pulumi/gcp": "7.10.0" }, `${GCP}new gcp.storage.Bucket("a", {});`, 1],
  ["a default provider without the input", { "@pulumi/gcp": "7.14.0" }, `${GCP}new gcp.storage.Bucket("a", {});`, 0],
])("in files, %s", async (_, versions, code, count) => {
  const { places } = await check({ "index.ts": code, "Pulumi.dev.yaml": "", ...locked(versions) });
  expect(places).toEqual(Array(count).fill(expect.stringMatching(/^package-lock\.json:/)));
});

test("in files, a default provider's inputs are a stack's config", async () => {
  const { findings } = await check({
    "index.ts": `${GCP}new gcp.storage.Bucket("a", {});`,
    "Pulumi.dev.yaml": "config:\n  gcp:accessToken: hunter2\n",
    ...locked({ "@pulumi/gcp": "7.14.0" }),
  });
  expect(findings).toMatchObject([{ message: expect.stringContaining("accessToken") }]);
});

describe.each(["provider-known-bad-version", "time-provider-version"])("the advisories option of %s", (name) => {
  const problems = (advisories) => checkOptions(policyNamed(name), { advisories }).map(({ message }) => message);

  test("accepts the built-in table, less the conditions that it cannot have", () => {
    const others = ["ofComponents", "adoptsObjects", "breaksRefresh", ...(name === policy.name ? [] : ["stateFrom"])];
    const entries = ADVISORIES.map((each) => Object.entries(each).filter(([field]) => !others.includes(field)));
    expect(problems(entries.map(Object.fromEntries))).toEqual([]);
  });

  test.each([
    [{ range: "six-ish" }, 'range "six-ish" is not a version range'],
    [{ range: " " }, "range"],
    [{ package: "@pulumi/aws" }, "package must be a Pulumi package name"],
    [{ resources: ["Database"] }, 'resource "Database" is not a type token'],
    [{ resources: [BUCKET] }, "is not a type token"],
    [{ resources: [] }, "resources is empty"],
    [{ inputs: ["a"], minInputs: 2 }, "minInputs"],
    [{ harm: undefined }, "harm"],
    [{ resource: [] }, "resource"],
  ])("names an entry with %j", (change, text) => {
    const found = problems([OWN, { ...OWN, ...change }]);
    expect(found).toEqual([expect.stringContaining(text)]);
    expect(found[0]).toContain("advisories[1]");
  });
});

describe("advisories that depend on what is deployed", () => {
  const cloudflare = (name: string) => `cloudflare:index/${name[0].toLowerCase()}${name.slice(1)}:${name}`;
  const NAT = "gcp:compute/routerNat:RouterNat";
  const upgrade = (type: string, from: string, to: string, more = {}) => {
    const props = { items: [1], keepers: { a: 1 }, retentionPolicy: { retentionPeriod: 1 } };
    return preview({ deployed: [on(from, type, props)], resources: [on(to, type, props)], ...more });
  };

  // The last release before the range, its two ends, and the first after it. Then state that it harms, and spares.
  test.each([
    [NAT, "7.35.0 7.36.0 8.27.0 8.27.1", "7.18.0", "7.19.0"],
    ["gcp:storage/bucket:Bucket", "8.41.1 9.0.0 9.4.0 9.5.0", "8.41.1", "9.0.0"],
    ["gcp:compute/securityPolicy:SecurityPolicy", "9.0.0 9.1.0 9.4.0 9.5.0", "8.36.0", "8.35.0"],
    [cloudflare("Zone"), "6.2.1 6.3.0 6.5.0 6.6.0", "5.49.1", "6.0.1"],
    [cloudflare("AccessApplication"), "6.4.0 6.4.1 6.15.0 6.16.0", "5.7.0", "6.4.1"],
    [cloudflare("ArgoTieredCaching"), "6.12.0 6.13.0 6.15.0 6.16.0", "6.12.0", "6.13.0"],
    [cloudflare("List"), "6.13.0 6.14.0 6.15.0 6.16.0", "5.49.1", "6.13.0"],
    ["github:index/branchProtection:BranchProtection", "5.26.0 6.0.0 6.0.0 6.0.1", "5.26.0", "6.0.0"],
    ["random:index/randomPassword:RandomPassword", "4.8.2 4.9.0 4.9.0 4.10.0", "4.8.2", "4.9.0"],
    ["random:index/randomPet:RandomPet", "4.11.0 4.11.1 4.11.1 4.11.2", "4.10.0", "4.11.1"],
    ["tls:index/selfSignedCert:SelfSignedCert", "4.8.0 4.9.0 4.9.1 4.10.0", "4.8.0", "4.9.0"],
    [SECRET, "4.4.0 4.5.0 4.5.0 4.5.1", "4.4.0", "4.5.0"],
  ])("%s", async (type, releases, harmed, spared) => {
    const [, first] = releases.split(" ");
    const runs = [...releases.split(" ").map((to) => upgrade(type, harmed, to)), upgrade(type, spared, first)];
    runs.push(upgrade(type, harmed, first, { deployed: [] }));
    expect((await Promise.all(runs)).map(({ length }) => length)).toEqual([0, 1, 1, 0, 0, 0]);
  });

  test("finds a resource's state under its alias", async () => {
    const old = on("5.49.1", cloudflare("AccessApplication"));
    const resources = [{ ...on("6.4.1", cloudflare("ZeroTrustAccessApplication")), aliasOf: old }];
    expect(await preview({ deployed: [old], resources })).toMatchObject([
      { message: expect.stringContaining("5.49.1") },
    ]);
  });

  test("gives the condition only where state cannot be read", async () => {
    const files = { ...locked({ "@pulumi/gcp": "8.20.0" }), "index.ts": `${GCP}new gcp.compute.RouterNat("it");` };
    const [[known], [audited], { findings }] = await Promise.all([
      upgrade(NAT, "7.0.0", "8.20.0"),
      upgrade(NAT, "7.0.0", "8.20.0", { audit: true }),
      check(files),
    ]);
    const conditional = [known, audited, ...findings].map(({ message }) => message.includes("written by <7.19.0"));
    expect(conditional).toEqual([false, true, true]);
  });

  test("takes the field in an organisation's advisory, and checks it", async () => {
    const policyConfig = { [policy.name]: { advisories: [{ ...OWN, stateFrom: "1.x" }] } };
    expect(await upgrade("acme:index:Database", "1.4.0", "2.3.1", { policyConfig })).toHaveLength(1);
    expect(await upgrade("acme:index:Database", "2.0.0", "2.3.1", { policyConfig })).toEqual([]);
    expect(checkOptions(policy, { advisories: [{ ...OWN, stateFrom: "old" }] })[0].message).toContain(
      'stateFrom "old"',
    );
    expect(checkOptions(policyNamed("time-provider-version"), policyConfig[policy.name])[0].message).toContain(
      "stateFrom",
    );
  });
});

describe("a Kubernetes rename", () => {
  const MAP = "kubernetes:core/v1:ConfigMap";
  const cluster = (props = {}, name = "cluster") =>
    provider("kubernetes", name, { version: "4.28.0", context: "prod", ...props });
  const named = (name: string, metadata = {}, used = cluster(), type = MAP) =>
    resource(type, name, { metadata: { name: "web", ...metadata } }, { provider: used });
  const old = named("first");

  test.each([
    ["without an alias", named("second"), 1],
    ["with new labels too", named("second", { labels: { a: unknown }, namespace: "default" }), 1],
    ["with its provider", named("second", {}, cluster({}, "renamed")), 1],
    ["on 3.22.0", named("second", {}, cluster({ version: "3.22.0" })), 1],
    ["on 3.22.1", named("second", {}, cluster({ version: "3.22.1" })), 0],
    ["on 4.29.0", named("second", {}, cluster({ version: "4.29.0" })), 0],
    ["on 4.29.0 with upserts", named("second", {}, cluster({ version: "4.29.0", upsertExistingObjects: "true" })), 1],
    ["without server-side apply", named("second", {}, cluster({ enableServerSideApply: "false" })), 0],
    ["with an alias", { ...named("second"), aliasOf: old }, 0],
    ["that is none", old, 0],
    ["of the object too", named("second", { name: "api" }), 0],
    ["into another namespace", named("second", { namespace: "shop" }), 0],
    ["into another cluster", named("second", {}, cluster({ context: "test" }, "other")), 0],
    ["into a cluster that is not there yet", named("second", {}, cluster({ context: unknown }, "other")), 0],
    ["as a Patch", named("second", {}, cluster(), `${MAP}Patch`), 0],
    ["as another kind", named("second", {}, cluster(), SECRET), 0],
  ])("%s", async (_, item, count) => {
    expect(await preview({ deployed: [old], resources: [item] })).toHaveLength(count);
  });

  test("is not reported without state", async () => {
    const code = 'import * as k8s from "@pulumi/kubernetes";\nnew k8s.core.v1.ConfigMap("a", { metadata: {} });';
    expect((await check({ ...locked({ "@pulumi/kubernetes": "4.28.0" }), "index.ts": code })).findings).toEqual([]);
    expect(await preview({ resources: [old], audit: true })).toEqual([]);
  });
});

test.each([
  ["3.1.0", 0],
  ["3.2.0", 1],
  ["3.3.0", 1],
  ["3.3.1", 0],
])("a preview takes the version of a component, awsx %s, from the lock file", async (version, count) => {
  const code =
    'import * as awsx from "@pulumi/awsx";\nnew awsx.ec2.Vpc("a", { subnetStrategy: "Auto", subnetSpecs: [] });';
  expect(await preview({ files: { ...locked({ "@pulumi/awsx": version }), "index.ts": code } })).toHaveLength(count);
});
