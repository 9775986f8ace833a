import { defaultProvider, provider, resource, secret, unknown } from "../harness/mock-stack";
import { cs, go, java, py, ts, yaml } from "../source/programs";
import { harnessFor, NODE_TEXT } from "./support";

const { policy, preview, check } = harnessFor("explicit-provider-target");
const one = (pulumiPackage, props = {}) => ({ resources: [provider(pulumiPackage, "mine", props)] });
const PROFILE = { "aws:profile": "hunter2" };
const BARE_GCP = ts(`new gcp.Provider("mine", { region: "europe-west1" });`);
const filled = { ...one("gcp", { project: "hunter2" }), env: { GOOGLE_PROJECT: "hunter2" } };

/** Resources on a GCP provider that has no project. */
function onGcp(...resources) {
  const mine = provider("gcp", "mine");
  return {
    resources: resources.map(([type, props], n) => resource(`gcp:${type}`, `r${n}`, props, { provider: mine })),
  };
}
const named = ["storage/bucket:Bucket", { project: "p" }];
const unnamed = ["storage/bucket:Bucket", {}];

describe("in a preview", () => {
  test.each([
    ["`project`", one("gcp")],
    ["`project`", one("google-native")],
    ["`project`", onGcp(named, unnamed, unnamed)],
    ["from GOOGLE_PROJECT", { ...filled, files: BARE_GCP }],
    ["`subscriptionId`", one("azure", { subscriptionId: "" })],
    ["`subscriptionId`", { ...one("azure-native"), config: { "azure-native:subscriptionId": "hunter2" } }],
    ["`context`", one("kubernetes")],
    ["pins no cluster", one("kubernetes", { kubeconfig: "contexts:\n  - name: hunter2\n  - name: prod" })],
    ["pins no cluster", one("kubernetes", { kubeconfig: "/home/hunter2/config" })],
    ["`owner`", one("github", { token: secret("hunter2") })],
    ["aws:profile", { ...one("aws", { region: "x" }), config: PROFILE }],
    ["aws:assumeRoles", { ...one("aws"), config: { "aws:assumeRoles": [{ roleArn: "hunter2" }] } }],
    ["aws-native:assumeRole", { ...one("aws-native"), config: { "aws-native:assumeRole": { roleArn: "x" } } }],
    ["`project`", { ...one("gcp"), audit: true }],
  ])("reports once, and names %s (case %#)", async (words, mock) => {
    const violations = await preview(mock);
    expect(violations).toMatchObject([{ level: "advisory", name: "mine", message: expect.stringContaining(words) }]);
    expect(violations[0].message).not.toContain("hunter2");
  });

  test.each([
    ["a project", one("gcp", { project: "p" })],
    ["an unknown project", one("gcp", { project: unknown })],
    ["a stringified project, whose fix is another", one("gcp", { project: NODE_TEXT })],
    ["a project that the shell has too", { ...filled, files: ts(`new gcp.Provider("mine", { project: "hunter2" });`) }],
    ["a variable that ESC may set", { ...filled, files: { ...BARE_GCP, "Pulumi.dev.yaml": "environment: [gcp]" } }],
    ["a project on every resource", onGcp(named, ["compute/network:Network", { project: unknown }])],
    [
      "resources that take no project",
      onGcp(named, ["storage/bucketObject:BucketObject"], ["storage/bucketIAMMember:BucketIAMMember"]),
    ],
    ["only an organisation's resources", onGcp(["organizations/project:Project"])],
    ["a context", one("kubernetes", { kubeconfig: "/config", context: "prod" })],
    ["a whole kubeconfig", one("kubernetes", { kubeconfig: secret("apiVersion: v1\nkind: Config") })],
    ["a file for an identified cluster", one("kubernetes", { kubeconfig: "out/config", clusterIdentifier: "a" })],
    ["an unknown kubeconfig", one("kubernetes", { kubeconfig: unknown })],
    ["rendering to a folder", one("kubernetes", { renderYamlToDirectory: "out" })],
    ["an organization", one("github", { organization: "acme" })],
    ["aws, where the stack names no profile", one("aws")],
    ["a profile", { ...one("aws", { profile: "other" }), config: PROFILE }],
    ["an unknown role", { ...one("aws", { assumeRoles: unknown }), config: PROFILE }],
    ["allowed accounts", { ...one("aws", { allowedAccountIds: '["1"]' }), config: PROFILE }],
    ["default providers", { resources: [defaultProvider("gcp"), defaultProvider("kubernetes")] }],
    ["mapped variables", { ...one("gcp"), files: ts(`new gcp.Provider("mine", {}, { envVarMappings: { A: "B" } });`) }],
  ])("passes %s", async (_, mock) => {
    expect(await preview(mock)).toEqual([]);
  });

  test("lets a comment waive its own provider and no other", async () => {
    const files = ts(`// safe-providers-ignore ${policy.name} -- in the cluster\nnew k8s.Provider("mine");`);
    const resources = [provider("kubernetes", "mine"), provider("kubernetes", "other")];
    expect(await preview({ resources, files })).toMatchObject([{ name: "other" }]);
  });
});

const WITH_PROFILE = { "Pulumi.dev.yaml": "", "Pulumi.prod.yaml": "config:\n  aws:profile: prod\n" };
const GCP = `const provider = new gcp.Provider("p", {}), other = new gcp.Provider("o", { project: "o" });\n`;
const bucket = (inputs, options = "{ provider }") => `new gcp.storage.Bucket("b", { ${inputs} }, ${options});\n`;
const gcpYaml = (properties) =>
  yaml(`resources:
  p: { type: "pulumi:providers:gcp" }
  b: { type: "gcp:storage:Bucket", properties: { ${properties} }, options: { provider: "\${p}" } }`);

test.each([
  ["no project", BARE_GCP, 1],
  ["a resource without one", ts(GCP + bucket("project: 'a'") + bucket("")), 1],
  ["a kubeconfig's path", ts(`new k8s.Provider("k", { kubeconfig: "~/.kube/config" });`), 1],
  ["no profile", { ...ts(`new aws.Provider("east", { region: "us-east-1" });`), ...WITH_PROFILE }, 1],
  ["Python", py(`k8s.Provider("k", enable_server_side_apply=True)`), 1],
  ["Go", go(`kubernetes.NewProvider(ctx, "k", &kubernetes.ProviderArgs{Kubeconfig: pulumi.String("/config")})`), 1],
  ["C#", cs(`new Gcp.Provider("p", new() { Region = "x" });`), 1],
  ["Java", java(`new com.pulumi.github.Provider("p");`), 1],
  ["YAML", gcpYaml(""), 1],
  [
    "YAML with a path",
    yaml(`resources:\n  k: { type: "pulumi:providers:kubernetes", properties: { kubeconfig: /c } }`),
    1,
  ],

  ["a project on every resource", ts(GCP + bucket("project: 'a'") + bucket("", "{ provider: other }")), 0],
  ["or none to take", ts(`${GCP}new gcp.organizations.Project("a", {}, { provider });`), 0],
  ["the same under a parent", ts(GCP + bucket("project: 'a'", "{ parent: acme.site }")), 0],
  ["the same in YAML", gcpYaml("project: a"), 0],
  [
    "the same in Go",
    go(`p, _ := gcp.NewProvider(ctx, "p", nil)
storage.NewBucket(ctx, "b", &storage.BucketArgs{Project: pulumi.String("a")}, pulumi.Provider(p))
storage.NewBucketObject(ctx, "o", &storage.BucketObjectArgs{}, pulumi.Provider(p))`),
    0,
  ],
  ["a unit test's provider", { "index.ts": "", "app.test.ts": BARE_GCP["index.ts"] }, 0],
  ["spread arguments", ts(`new gcp.Provider("p", { ...acme.settings });`), 0],
  ["a cluster's kubeconfig", py(`k8s.Provider("k", kubeconfig=acme.cluster.kubeconfig)`), 0],
  ["the same in C#", cs(`new K8s.Provider("k", new() { KubeConfig = Acme.Cluster.Config });`), 0],
  ["a subscription", cs(`new Pulumi.AzureNative.Provider("p", new() { SubscriptionId = "s" });`), 0],
  ["no profile anywhere", { ...ts(`new aws.Provider("east", {});`), "Pulumi.dev.yaml": "" }, 0],
  ["a role", { ...py(`aws.Provider("east", assume_roles=[{"role_arn": "x"}])`), ...WITH_PROFILE }, 0],
])("in files, %s", async (_, files, count) => {
  expect((await check(files)).findings).toHaveLength(count);
});
