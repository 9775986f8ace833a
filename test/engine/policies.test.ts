// Every policy fires, and stays silent, under the real engine. A preview lists all violations, so two programs do.
import { policies } from "../../policies";
import { createProject } from "../harness/engine";
import { findings, messageOf, nameOf, program, REGION, verdict } from "./support";

const SECRET = "a-secret-that-must-not-be-printed";

const MISTAKES = `
const aws = require("@pulumi/aws");
const time = require("@pulumiverse/time");

const bucket = new aws.s3.Bucket("bucket");
const east = new aws.Provider(\`east-\${bucket.id}\`, { region: "us-east-1" });
new aws.Provider("follower", { region: bucket.region });
new aws.Provider("regionless", { secretKey: pulumi.secret("${SECRET}") });
const old = new aws.Provider("old", { region: "us-east-1" }, { version: "6.8.0" });
new aws.sqs.Queue("on-old", {}, { provider: old });
new aws.sqs.Queue(\`queue-\${bucket.id}\`, {}, { provider: east });
new aws.sqs.Queue("imported", {}, { provider: east, import: "imported" });
new aws.elasticbeanstalk.Environment("web", { application: "shop" }, { provider: east });
bucket.arn.apply((arn) => new aws.sns.Topic("hidden", { displayName: arn }));

new time.Rotating("expires-badly", { rotationDays: 30 }, { version: "0.0.16" });
new time.Rotating("two-units", { rotationDays: 30, rotationHours: 1 });

const cluster = new Resource("gcp:container/cluster:Cluster", "cluster");
new Provider("kubernetes", "anonymous", { kubeconfig: cluster.kubeconfig });
new aws.sqs.Queue("placeholder", { policy: JSON.stringify({ Resource: bucket.arn }) }, { provider: east });
new Provider("github", "ownerless", { token: "ghs_${SECRET}" });
new aws.sqs.Queue("foreign", {}, { provider: new time.Provider("clock") });
class Site extends pulumi.ComponentResource {
  constructor() { super("acme:index:Site", "site"); aws.getRegion(); }
}
new Site();
new Promise((resolve) => bucket.id.apply(resolve)).then(() => new aws.sns.Topic("late"));

if (process.env.NEVER_SET) require("./binary");`;

const EXPECTED = {
  "default-provider-region": ["default aws"],
  "provider-urn-from-output": ["east-<output>"],
  "provider-region-from-output": ["follower"],
  "time-provider-version": ["expires-badly"],
  "resource-in-apply": ["the stack"],
  "unchecked-source": ["the stack"],
  "explicit-provider-region": ["regionless"],
  "default-provider-target": ["cluster"],
  "explicit-provider-target": ["ownerless"],
  "provider-expiring-credentials": ["ownerless"],
  "no-default-providers": ["bucket", "cluster"],
  "kubernetes-cluster-identifier": ["anonymous"],
  "resource-name-from-output": ["queue-<output>"],
  // The engine lists a resource policy's finding under the resource in hand, here the first one that is affected.
  "provider-known-bad-version": ["on-old"],
  "time-rotation-needs-refresh": ["two-units"],
  "time-rotation-single-unit": ["two-units"],
  "leftover-import": ["the stack"],
  "beanstalk-instance-profile": ["web"],
  "input-from-stringified-output": ["placeholder"],
  "provider-package-mismatch": ["the stack"],
  "component-child-without-parent": ["the stack"],
  "resource-after-awaited-output": ["the stack"],
  // These compare with a deployed state or a commit, and fire in tests of their own.
  "provider-target-changed": [],
  "provider-replaced": [],
  "dynamic-provider-stored-path": [],
  "unchecked-state": [],
  "rename-deletes-data": [],
  "object-owned-twice": [],
  "renamed-without-alias": [],
  "provider-downgraded": [],
  "provider-target-edited": [],
};

describe("a program with every mistake", () => {
  let project, preview;

  beforeAll(async () => {
    project = await createProject({ files: { ...program(MISTAKES), "binary.js": "\0\x01\x02".repeat(100) } });
    preview = await project.preview({ policyConfig: { "no-default-providers": "advisory" } });
  });

  test("is blocked, and its secret is not printed", () => {
    expect(verdict(preview)).toBe("blocked");
    expect(preview.output).not.toContain(SECRET);
  });

  test.each(policies)("$name fires once for each mistake, at its level", ({ name, level }) => {
    const violations = preview.violations.filter(({ policy }) => policy === name);
    expect(violations.map(({ urn }) => nameOf(urn)).sort()).toEqual(EXPECTED[name]);
    for (const violation of violations) expect(violation.level).toBe(level === "disabled" ? "advisory" : level);
  });

  test("a provider without a region is reported once when AWS_REGION fills it in, from the source", async () => {
    const filledIn = await project.preview({ env: { AWS_REGION: "eu-west-1" } });
    const violations = filledIn.violations.filter(({ policy }) => policy === "explicit-provider-region");
    expect(violations).toEqual([expect.objectContaining({ message: expect.stringContaining("index.js:8") })]);
    expect(messageOf(filledIn, "no-default-providers")).toBeUndefined();
  });
});

/** The near miss of each mistake above, and the ordinary programs that look like one. */
const ORDINARY = `
const aws = require("@pulumi/aws");
const time = require("@pulumiverse/time");

// Explicit providers: from config, from a stack reference, for us-east-1, and with a role made in this stack.
const home = new aws.Provider("default-home", { region: new pulumi.Config("aws").require("region") });
const network = new pulumi.StackReference("organization/app/network");
new aws.Provider("from-reference", { region: network.getOutput("region").apply((region) => region ?? "eu-west-1") });
const east = new aws.Provider(\`east-\${pulumi.getStack()}\`, { region: "us-east-1" });
new aws.acm.Certificate("certificate", { domainName: "example.com" }, { provider: east });
const role = new aws.iam.Role("deployer", { assumeRolePolicy: "{}" }, { provider: home });
const assumed = new aws.Provider("assumed", { region: "eu-west-1", assumeRoles: [{ roleArn: role.arn }] });
const description = role.arn.apply((arn) => new URL("https://example.com/" + arn).href);
new aws.sns.Topic("topic", { displayName: description }, { provider: assumed });
for (const team of [{ id: "storage" }]) new aws.sqs.Queue(\`queue-\${team.id}\`, {}, { provider: home });

// Default providers whose settings are in config, used only by lookups.
aws.getCallerIdentityOutput();
pulumi.runtime.invoke("gcp:organizations/getClientConfig:getClientConfig", {});

const profile = new aws.iam.InstanceProfile("profile", { role: role.name }, { provider: home });
const setting = { namespace: "aws:autoscaling:launchconfiguration", name: "IamInstanceProfile", value: profile.name };
new aws.elasticbeanstalk.Environment("web", { application: "shop", settings: [setting] }, { provider: home });

new time.Rotating("rotation", { rotationDays: 30 });
new time.Static("static", {}, { version: "0.0.16" });

// The SDK in sdks/aws shows that this number is Terraform's.
const bridged = new aws.Provider("bridged", { region: "eu-west-1" }, { version: "6.8.0" });
new aws.sqs.Queue("on-bridged", {}, { provider: bridged });

// A GCP provider for a project just created, and a cluster in it.
const admin = new Provider("gcp", "admin", { project: "admin" });
const created = new Resource("gcp:organizations/project:Project", "created", {}, { provider: admin });
const inCreated = new Provider("gcp", "in-created", { project: created.id });
const cluster = new Resource("gcp:container/cluster:Cluster", "cluster", {}, { provider: inCreated });
new Provider("kubernetes", "identified", { kubeconfig: cluster.kubeconfig, clusterIdentifier: cluster.id });

const azure = new Provider("azure-native", "without-location", { subscriptionId: "subscription" });
new Resource("azure-native:resources:ResourceGroup", "group", { location: "westeurope" }, { provider: azure });
const renderer = new Provider("kubernetes", "renderer", { renderYamlToDirectory: "rendered" });
new Resource("kubernetes:core/v1:ConfigMap", "settings", {}, { provider: renderer });`;

describe("an ordinary program, with every policy mandatory", () => {
  const policyConfig = { all: "mandatory" };
  let project;

  beforeAll(async () => {
    project = await createProject({
      files: {
        ...program(ORDINARY),
        "Pulumi.yaml": "name: app\nruntime: nodejs\noptions:\n  refresh: always\nconfig:\n  gcp:project: shop\n",
        "sdks/aws/package.json": JSON.stringify({ pulumi: { parameterization: { name: "aws", version: "6.8.0" } } }),
        "unreached.js": `const aws = require("@pulumi/aws"); new aws.s3.Bucket("a").id.apply(() => new aws.s3.Bucket("b"));`,
      },
      config: REGION,
    });
    await project.must(["stack", "init", "network", "--no-select"]);
  });

  test("gets no finding while its outputs are unknown", async () => {
    const preview = await project.preview({ policyConfig });
    expect(findings(preview)).toEqual([]);
    expect(verdict(preview)).toBe("passed");
  });

  test("gets no finding once they are known, whatever the shell holds", async () => {
    const update = await project.up({ policyConfig, env: { AWS_REGION: "ap-south-1", GOOGLE_PROJECT: "other" } });
    expect(findings(update)).toEqual([]);
    expect(verdict(update)).toBe("passed");
  });
});

test("a default provider that only a lookup uses needs a region too", async () => {
  const files = program(`pulumi.runtime.invoke("aws:index/getCallerIdentity:getCallerIdentity", {});`);
  const preview = await (await createProject({ files })).preview();
  expect(findings(preview)).toEqual(["default-provider-region: default aws"]);
});
