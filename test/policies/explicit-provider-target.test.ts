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

const tsWith = (args, before = "") => ts(`const wanted = process.env.X;\n${before}\nnew k8s.Provider("k", ${args});`);
const tsFilled = (code) => tsWith("args", `const args: any = { namespace: "shop" };\n${code}`);
const pyFilled = (code) => py(`args = {}\n${code}\nk8s.Provider("k", **args)`);
const goFilled = (code) => go(`args := &kubernetes.ProviderArgs{}\n${code}\nkubernetes.NewProvider(ctx, "k", args)`);
const csFilled = (code) => cs(`var args = new K8s.ProviderArgs();\n${code}\nnew K8s.Provider("k", args);`);
const javaFilled = (code) =>
  java(`var args = com.pulumi.kubernetes.ProviderArgs.builder().namespace("shop");
${code}
new com.pulumi.kubernetes.Provider("k", args.build());`);

test.each(
  Object.entries({
    "an assignment": tsFilled(`if (wanted) args.context = "prod";`),
    "an else that sets another key": tsFilled(`if (wanted) { args.context = wanted; } else { args.namespace = "x"; }`),
    "a chain with no last else": tsFilled(`if (wanted) args.context = wanted; else if (acme.b) args.cluster = "b";`),
    "a spread": tsWith(`{ ...(wanted && { context: wanted }) }`),
    "a choice of objects": tsWith(`wanted ? { context: wanted } : {}`),
    "a choice of values": tsWith(`{ context: wanted ? "prod" : undefined }`),
    "a variable": tsWith(`{ context }`, `let context;\nif (wanted) context = "prod";`),
    "a helper": tsWith(`args()`, `function args() { if (wanted) return { context: wanted }; return {}; }`),
    Python: pyFilled(`if os.getenv("X"):\n    args["context"] = "prod"`),
    "Python, with elif": pyFilled(`if acme.a:\n    args["context"] = "a"\nelif acme.b:\n    args["context"] = "b"`),
    "Python, a value": py(`k8s.Provider("k", context="prod" if acme.a else None)`),
    Go: goFilled(`if name := os.Getenv("X"); name != "" { args.Context = pulumi.String(name) }`),
    "Go, with no literal": go(
      `var args kubernetes.ProviderArgs\nif acme.A { args.Context = acme.B }\nkubernetes.NewProvider(ctx, "k", &args)`,
    ),
    "C#": csFilled(`if (config.Get("x") != null) { args.Context = "prod"; }`),
    Java: javaFilled(`if (System.getenv("X") != null) { args.context("prod"); }`),
  }),
)("in files, reports a target that is set on one branch only: %s", async (_, files) => {
  expect((await check(files)).findings).toMatchObject([{ message: expect.stringContaining("only under a condition") }]);
});

test.each(
  Object.entries({
    "both branches": tsFilled(`if (wanted) args.context = wanted; else args.kubeconfig = acme.config;`),
    "an else that stops": tsFilled(`if (wanted) { args.context = wanted; } else { throw new Error(); }`),
    "a later check": tsFilled(`if (wanted) args.context = wanted;\nif (!args.context) throw new Error();`),
    "a default": tsFilled(`args.context = "dev";\nif (wanted) args.context = wanted;`),
    "code that may fill it in": tsFilled(`if (wanted) args.context = wanted;\nacme.fill(args);`),
    "a constant condition": tsFilled(`const on = true;\nif (on) args.context = "prod";`),
    "another optional key": tsWith(`{ context: "prod", ...(wanted && { namespace: wanted }) }`),
    "a fallback": tsWith(`{ context: wanted ?? "dev" }`),
    "the branch that it is made in": ts(
      `const args = {};\nif (acme.a) { args.context = "a"; new k8s.Provider("k", args); }`,
    ),
    Python: pyFilled(
      `if acme.a:\n    args["context"] = "a"\nelif acme.b:\n    args["context"] = "b"\nelse:\n    args["cluster"] = "c"`,
    ),
    Go: goFilled(`if acme.A { args.Context = pulumi.String("a") } else { args.Kubeconfig = acme.Config }`),
    "C#": csFilled(`if (Acme.A) args.Context = "a"; else args.KubeConfig = Acme.Config;`),
    Java: javaFilled(`if (Acme.a) args.context("a"); else args.namespace("b").context("b");`),
  }),
)("in files, passes a target that is always set: %s", async (_, files) => {
  expect((await check(files)).findings).toEqual([]);
});

test.each(
  Object.entries({
    TypeScript: ts(`new gcp.Provider("p", { project: "123456789012" });`),
    Python: py(`gcp.Provider("p", project="123456789012")`),
    Go: go(`gcp.NewProvider(ctx, "p", &gcp.ProviderArgs{Project: pulumi.String("123456789012")})`),
    "C#": cs(`new Gcp.Provider("p", new() { Project = "123456789012" });`),
    Java: java(
      `new com.pulumi.gcp.Provider("p", com.pulumi.gcp.ProviderArgs.builder().project("123456789012").build());`,
    ),
    YAML: yaml(`resources:\n  p: { type: "pulumi:providers:gcp", properties: { project: 123456789012 } }`),
  }),
)("in files, reports a GCP project's number in %s", async (_, files) => {
  expect((await check(files)).findings).toMatchObject([{ message: expect.stringContaining("by number") }]);
});

test("a preview reports a GCP project's number, and does not print it", async () => {
  const [{ message }] = await preview(one("gcp", { project: "123456789012" }));
  expect(message).toContain("by number");
  expect(message).not.toContain("123456789012");
});

test.each([
  ["7.48.0", "assumeRole", 1],
  ["6.66.0", "assumeRole", 0],
  ["7.48.0", "assumeRoles", 0],
])("on aws %s, %s gives %i findings", async (version, key, count) => {
  const files = {
    ...ts(`new aws.Provider("mine", { region: "us-east-1", ${key}: acme.role });`),
    "package.json": JSON.stringify({ dependencies: { "@pulumi/aws": `^${version}` } }),
  };
  const expected = Array(count).fill({ message: expect.stringContaining("`assumeRoles`") });
  expect((await check(files)).findings).toMatchObject(expected);
  expect(await preview({ ...one("aws", { version }), files })).toMatchObject(expected);
});
