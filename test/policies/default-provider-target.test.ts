import { defaultProvider, provider, resource } from "../harness/mock-stack";
import { AWS, GCP, harnessFor } from "./support";

const { preview, check } = harnessFor("default-provider-target");
const KUBECONFIG = "apiVersion: v1\ncurrent-context: prod\nusers: [{ user: { token: hunter2 } }]\n";

/** A default provider with this config, which the engine also puts into its props. */
function configured(pulumiPackage: string, values = {}) {
  const config = Object.fromEntries(Object.entries(values).map(([key, value]) => [`${pulumiPackage}:${key}`, value]));
  return { resources: [defaultProvider(pulumiPackage, values)], config };
}

/** Buckets with these inputs on the default provider. */
function onGcp(...inputs) {
  const gcp = defaultProvider("gcp");
  return {
    resources: inputs.map((props, n) => resource("gcp:storage/bucket:Bucket", `b${n}`, props, { provider: gcp })),
  };
}

describe("in a preview", () => {
  test.each([
    ["gcp:project", configured("gcp")],
    ["gcp:project", { resources: [defaultProvider("gcp", { project: "mine" })], env: { GOOGLE_PROJECT: "mine" } }],
    ["google-native:project", { ...configured("google-native"), config: { "gcp:project": "mine" } }],
    ["azure:subscriptionId", configured("azure", { subscriptionId: "" })],
    ["azure-native:subscriptionId", configured("azure-native", { location: "westeurope" })],
    ["kubernetes:context", configured("kubernetes")],
    ["kubernetes:context", configured("kubernetes", { kubeconfig: "/home/mine/.kube/config" })],
    ["gcp:project", { ...configured("gcp"), audit: true }],
    ["gcp:project", onGcp({ project: "mine" }, {}, {})],
    ["github:owner", { ...configured("github"), env: { GITHUB_OWNER: "mine" } }],
  ])("asks for %s (case %#)", async (key, mock) => {
    const violations = await preview(mock);
    expect(violations).toMatchObject([
      { level: "advisory", message: expect.stringContaining(`pulumi config set ${key} <`) },
    ]);
    expect(violations[0].message).not.toContain("mine");
  });

  test.each([
    ["a project", configured("gcp", { project: "p" })],
    ["a subscription and no location", configured("azure-native", { subscriptionId: "s" })],
    ["a context", configured("kubernetes", { context: "prod" })],
    ["a whole kubeconfig", configured("kubernetes", { kubeconfig: KUBECONFIG })],
    ["a whole kubeconfig as JSON", configured("kubernetes", { kubeconfig: '{"apiVersion":"v1"}' })],
    ["rendering to a folder", configured("kubernetes", { renderYamlToDirectory: "out" })],
    ["an explicit provider", { resources: [provider("gcp", "mine")] }],
    ["aws", configured("aws")],
    ["an owner", configured("github", { owner: "acme" })],
    ["an organization", configured("github", { organization: "acme" })],
    ["a project on every resource", onGcp({ project: "a" }, { project: "b" })],
    [
      "a variable that ESC may set",
      { ...configured("gcp"), env: { GOOGLE_PROJECT: "p" }, files: { "Pulumi.dev.yaml": "environment: [gcp]" } },
    ],
    ["an audit of a provider with a project", { ...configured("gcp", { project: "p" }), audit: true }],
  ])("passes %s", async (_, mock) => {
    expect(await preview(mock)).toEqual([]);
  });
});

const BUCKET = `${GCP}new gcp.storage.Bucket("b", { location: "EU" });`;
const OWN_PROJECT = `${GCP}new gcp.storage.Bucket("b", { project: "p" });\nnew gcp.storage.BucketObject("o", {});`;
const NAMESPACE = 'import * as k8s from "@pulumi/kubernetes";\nnew k8s.core.v1.Namespace("n");';

test.each([
  ["no project", BUCKET, "config:\n  gcp:region: x", 1, 0],
  ["a project", BUCKET, "config:\n  gcp:project: x", 0, 0],
  ["a project on every resource", OWN_PROJECT, "", 0, 0],
  ["the same under a parent", `${GCP}new gcp.storage.Bucket("b", { project: "p" }, { parent });`, "", 0, 0],
  ["a project on only some", `${OWN_PROJECT}\nnew gcp.compute.Network("n", {});`, "", 1, 0],
  ["no owner", 'import * as github from "@pulumi/github";\nnew github.Team("t");', "", 1, 0],
  ["ESC", BUCKET, "environment: [gcp]", 0, 1],
  ["disabled default providers", BUCKET, 'config:\n  pulumi:disable-default-providers: ["*"]', 0, 0],
  ["no context", NAMESPACE, "", 1, 0],
  ["rendering to a folder", NAMESPACE, "config:\n  kubernetes:renderYamlToDirectory: out", 0, 0],
  ["a kubeconfig path", NAMESPACE, "config:\n  kubernetes:kubeconfig: ~/.kube/config", 1, 0],
  ["a secure kubeconfig", NAMESPACE, "config:\n  kubernetes:kubeconfig:\n    secure: abc", 0, 1],
])("in files, a stack with %s", async (_, code, stack, findings, notes) => {
  const result = await check({ "index.ts": code, "Pulumi.dev.yaml": stack });
  expect([result.findings.length, result.notes.length]).toEqual([findings, notes]);
});

test.each([
  ["nothing", {}, 1],
  ["a profile", { profile: "dev" }, 1],
  ["allowed accounts", { allowedAccountIds: ["123456789012"] }, 0],
  ["a role", { assumeRoles: [{ roleArn: "arn:aws:iam::123456789012:role/deploy" }] }, 0],
])("requireAwsAccount, with %s in the config", async (_, values, count) => {
  const options = { requireAwsAccount: true };
  const mock = configured("aws", values);
  const files = {
    "index.ts": `${AWS}new aws.s3.Bucket("b");`,
    "Pulumi.dev.yaml": JSON.stringify({ config: mock.config }),
  };
  const expected = Array(count).fill({ message: expect.stringContaining(`set aws:allowedAccountIds '["<the account`) });
  expect(await preview({ ...mock, policyConfig: { "default-provider-target": options } })).toMatchObject(expected);
  expect((await check(files, options)).findings).toMatchObject(expected);
  expect((await check(files)).findings).toEqual([]);
});

test.each([
  ['"123456789012"', 1],
  ["123456789012", 1],
  ["shop-123456", 0],
])("gcp:project %s gives %i findings", async (project, count) => {
  const expected = Array(count).fill({ message: expect.stringMatching(/by number.*gcp:project <the project ID>/s) });
  const program = 'new (require("@pulumi/gcp").pubsub.Topic)("orders");';
  const { findings } = await check({ "index.ts": program, "Pulumi.dev.yaml": `config:\n  gcp:project: ${project}\n` });
  expect(findings).toMatchObject(expected);
  const config = { "gcp:project": project.replaceAll('"', "") };
  expect(await preview({ resources: [defaultProvider("gcp")], config })).toMatchObject(expected);
});
