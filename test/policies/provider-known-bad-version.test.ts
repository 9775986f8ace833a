import { checkOptions } from "../../src/config/options";
import { ADVISORIES } from "../../src/knowledge/advisories";
import { defaultProvider, provider, resource } from "../harness/mock-stack";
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
    ["an input on any type", on("4.11.1", "random:index/randomPet:RandomPet", { keepers: { a: 1 } }), ["keepers"]],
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

  test("accepts the built-in table", () => expect(problems(ADVISORIES)).toEqual([]));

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
