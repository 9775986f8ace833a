import { defaultProvider, provider, secret, unknown } from "../harness/mock-stack";
import { cs, go, java, py, ts, yaml } from "../source/programs";
import { harnessFor, NODE_TEXT } from "./support";

const { policy, preview, check } = harnessFor("provider-expiring-credentials");
const one = (pulumiPackage, props = {}) => ({ resources: [provider(pulumiPackage, "mine", props)] });
const kubeconfig = (name, token) => `apiVersion: v1\nusers:\n  - name: ${name}\n    user:\n      token: ${token}\n`;
const cluster = (text, more = {}) => one("kubernetes", { kubeconfig: secret(text), ...more });
const DOKS = `const doks = new digitalocean.KubernetesCluster("c", {});\n`;
const RAW_CONFIG = ts(`${DOKS}new k8s.Provider("mine", { kubeconfig: doks.kubeConfigs[0].rawConfig });`);
const TWO_USERS = JSON.stringify({
  "current-context": "lasting",
  contexts: ["lasting", "brief"].map((name) => ({ name, context: { user: name } })),
  users: [
    { name: "lasting", user: { exec: { command: "aws" } } },
    { name: "brief", user: { token: "k8s-aws-v1.hunter2" } },
  ],
});

describe("in a preview", () => {
  test.each([
    ["AWS_SESSION_TOKEN", one("aws", { token: secret("hunter2") })],
    ["assume the role itself", one("aws-native", { token: unknown })],
    ["webIdentityTokenFile", one("aws", { assumeRoleWithWebIdentity: '{"webIdentityToken":"hunter2"}' })],
    ["webIdentityTokenFile", one("aws", { assumeRoleWithWebIdentity: { webIdentityToken: secret("hunter2") } })],
    ["GOOGLE_OAUTH_ACCESS_TOKEN", { ...one("gcp", { accessToken: "hunter2" }), audit: true }],
    ["not pulumiConfig", { resources: [defaultProvider("gcp", { accessToken: "hunter2" })] }],
    ["`oidcToken`", one("azure-native", { oidcToken: "hunter2" })],
    ["`oidcRequestToken`", one("azure", { oidcRequestToken: "hunter2" })],
    ["appAuth", one("github", { token: "ghs_hunter2" })],
    ["aws eks get-token", cluster(kubeconfig("a", "k8s-aws-v1.hunter2"))],
    ["aws eks get-token", cluster(TWO_USERS, { context: "brief" })],
    ["gke-gcloud-auth-plugin", cluster(kubeconfig("a", "ya29.hunter2"))],
    ["lasting API token", cluster(kubeconfig("do-ams3-hunter2-admin", "hunter2"))],
    ["lasting API token", { ...one("kubernetes", { kubeconfig: unknown }), files: RAW_CONFIG }],
    ["lasting API token", { ...cluster(kubeconfig("do-ams3-c-admin", "hunter2")), files: RAW_CONFIG }],
  ])("reports once, and names %s (case %#)", async (words, mock) => {
    const violations = await preview(mock);
    expect(violations).toMatchObject([{ level: "advisory", message: expect.stringContaining(words) }]);
    expect(violations[0].message).toContain("--run-program");
    expect(violations[0].message).not.toContain("hunter2");
  });

  test.each([
    ["lasting keys", one("aws", { accessKey: "a", secretKey: "b", token: "" })],
    ["a token's file", one("aws", { assumeRoleWithWebIdentity: '{"webIdentityTokenFile":"/token"}' })],
    ["an unknown role", one("aws", { assumeRoleWithWebIdentity: unknown })],
    ["a stringified Output, whose fix is another", one("gcp", { accessToken: NODE_TEXT })],
    ["DigitalOcean's own token", one("digitalocean", { token: "x" })],
    ["a personal GitHub token", one("github", { token: "ghp_x" })],
    ["an unknown GitHub token", one("github", { token: unknown })],
    ["a service account's token", cluster(kubeconfig("deployer", "eyJhbGciOi"))],
    ["a personal token under DigitalOcean's user name", cluster(kubeconfig("do-ams3-c-admin", "dop_v1_x"))],
    ["a user that the context does not pick", cluster(TWO_USERS)],
    ["a path", cluster("/home/ya29.config")],
    ["a kubeconfig that is no YAML", cluster("users: [\n\t*a: {")],
    ["an unknown kubeconfig", one("kubernetes", { kubeconfig: unknown })],
  ])("passes %s", async (_, mock) => {
    expect(await preview(mock)).toEqual([]);
  });

  test("lets a stack's file waive its default provider", async () => {
    const files = { "index.ts": "", "Pulumi.dev.yaml": "config:\n  aws:token: x\n" };
    const exemptions = [{ project: "app", file: "Pulumi.dev.yaml", reason: "a sandbox" }];
    const mock = { resources: [defaultProvider("aws", { token: "x" })], files };
    expect(await preview({ ...mock, policyConfig: { [policy.name]: { exemptions } } })).toEqual([]);
  });
});

const k8sYaml = (value, variables = "") =>
  yaml(
    `${variables}\nresources:\n  k:\n    type: pulumi:providers:kubernetes\n    properties:\n      kubeconfig: ${value}`,
  );

test.each([
  ["AWS_SESSION_TOKEN", ts(`new aws.Provider("p", { token: "hunter2" });`)],
  [
    "impersonateServiceAccount.",
    ts(`new gcp.Provider("p", { accessToken: gcp.serviceaccount.getAccountAccessTokenOutput({}).accessToken });`),
  ],
  [
    "webIdentityTokenFile",
    py(`aws.Provider("p", assume_role_with_web_identity={"web_identity_token": os.environ["T"]})`),
  ],
  ["lasting API token", RAW_CONFIG],
  [
    "aws eks get-token",
    ts(`const make = (token) => JSON.stringify({ users: [{ user: { token } }] });
new k8s.Provider("p", { kubeconfig: aws.eks.getClusterAuthOutput({}).apply((auth) => make(auth.token)) });`),
  ],
  [
    "gke-gcloud-auth-plugin",
    py(`me = gcp.organizations.get_client_config()\nk8s.Provider("p", kubeconfig=f"token: {me.access_token}")`),
  ],
  [
    "lasting API token",
    go(`c, _ := digitalocean.NewKubernetesCluster(ctx, "c", nil)
kubernetes.NewProvider(ctx, "k", &kubernetes.ProviderArgs{Kubeconfig: c.KubeConfigs.Index(pulumi.Int(0)).RawConfig()})`),
  ],
  [
    "aws eks get-token",
    cs(`var auth = Aws.Eks.GetClusterAuth.Invoke(new() { Name = "c" });
new K8s.Provider("k", new() { KubeConfig = auth.Apply(a => $"token: {a.Token}") });`),
  ],
  [
    "`accessToken`",
    java(`new com.pulumi.gcp.Provider("p", com.pulumi.gcp.ProviderArgs.builder().accessToken("hunter2").build());`),
  ],
  ["lasting API token", k8sYaml("${c.kubeConfigs[0].rawConfig}")],
  [
    "aws eks get-token",
    k8sYaml('"token: ${auth.token}"', "variables:\n  auth:\n    fn::invoke:\n      function: aws:eks:getClusterAuth"),
  ],
  [
    "not pulumiConfig",
    { "index.ts": "", "Pulumi.dev.yaml": "config:\n  azure-native:oidcToken:\n    secure: hunter2\n" },
  ],
])("in files, reports and names %s (case %#)", async (words, files) => {
  const { findings } = await check(files);
  expect(findings).toMatchObject([{ message: expect.stringContaining(words) }]);
  expect(JSON.stringify(findings)).not.toContain("hunter2");
});

test.each([
  [
    "no token",
    ts(`new aws.Provider("p", { token: undefined, profile: "x" });\nnew gcp.Provider("g", { accessToken: "" });`),
  ],
  ["a token's file", py(`aws.Provider("p", assume_role_with_web_identity={"web_identity_token_file": "/token"})`)],
  [
    "only the client's project",
    py(`me = gcp.organizations.get_client_config()\nk8s.Provider("p", kubeconfig=f"name: {me.project}")`),
  ],
  [
    "a kubeconfig on a lasting token",
    ts(
      `${DOKS}new k8s.Provider("p", { kubeconfig: pulumi.interpolate\`\${doks.kubeConfigs[0].clusterCaCertificate} \${config.requireSecret("token")}\` });`,
    ),
  ],
  ["another cluster's kubeconfig", k8sYaml("${c.kubeConfigRaw}")],
  ["a GitHub token", { "index.ts": "", "Pulumi.dev.yaml": "config:\n  github:token:\n    secure: x\n" }],
])("in files, passes %s", async (_, files) => {
  expect((await check(files)).findings).toEqual([]);
});
