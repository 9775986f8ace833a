// What providers are given, under the real engine. A preview lists all violations, so one program holds many cases.
import { appendFileSync } from "node:fs";
import { createProject } from "../harness/engine";
import { startCloud } from "../harness/engine/cloud";
import { findings, messageOf, program, REGION, verdict } from "./support";

const SECRET = "a-secret-that-must-not-be-printed";
const POLICIES = /^(default-provider|explicit-provider|provider-expiring|leftover-import|resource-in-apply|input-from)/;
const ours = (run) => findings({ ...run, violations: run.violations.filter(({ policy }) => POLICIES.test(policy)) });

const PROVIDERS = `
const aws = require("@pulumi/aws");
const user = (name, user) => pulumi.secret(JSON.stringify({ users: [{ name, user }] }));
const late = new Resource("random:index/randomPet:RandomPet", "late");
const region = "us-east-1";

new aws.Provider("no-profile", { region });
new aws.Provider("profile", { region, profile: aws.config.profile });
new aws.Provider("late-role", { region, assumeRoles: [{ roleArn: late.arn }] });
new Provider("kubernetes", "path", { kubeconfig: "/home/me/config" });
new Provider("kubernetes", "late-kubeconfig", { kubeconfig: late.kubeconfig, clusterIdentifier: late.id });
new Provider("azure-native", "no-subscription", {});
new Provider("github", "no-owner", {});
new Provider("github", "owner", { owner: "acme", token: "ghp_${SECRET}" });
new Provider("gcp", "unused", {});
const lost = new Provider("gcp", "lost", {}), named = new Provider("gcp", "named", {});
new Resource("gcp:storage/bucket:Bucket", "on-lost", {}, { provider: lost });
new Resource("gcp:storage/bucket:Bucket", "on-lost-too", {}, { provider: lost });
for (const provider of [named, undefined]) {
  new Resource("gcp:storage/bucket:Bucket", \`bucket-\${!provider}\`, { project: late.id }, { provider });
  new Resource("gcp:storage/bucketObject:BucketObject", \`object-\${!provider}\`, {}, { provider });
}
new Resource("github:index/repository:Repository", "repository");

new aws.Provider("session", { region, accessKey: "a", secretKey: "b", token: "${SECRET}" });
new aws.Provider("oidc", { region, assumeRoleWithWebIdentity: { roleArn: "r", webIdentityToken: "${SECRET}" } });
new aws.Provider("oidc-file", { region, assumeRoleWithWebIdentity: { roleArn: "r", webIdentityTokenFile: "/t" } });
new Provider("gcp", "late-token", { project: "p", accessToken: late.arn });
new Provider("kubernetes", "eks", { kubeconfig: user("me", { token: "k8s-aws-v1.${SECRET}" }) });
new Provider("kubernetes", "exec", { kubeconfig: user("me", { exec: { command: "aws" } }) });
new Provider("kubernetes", "lasting", { kubeconfig: user("me", { token: "${SECRET}" }) });
new aws.Provider("stringified", { region: \`\${late.region}\`, profile: "p" });

const config = new pulumi.Config();
new aws.sqs.Queue("adopted", {}, { import: config.get("adopt") });
config.requireSecret("team").apply((team) => new aws.sns.Topic("known", { displayName: team }));`;

describe("a program with right and wrong providers", () => {
  let preview;

  beforeAll(async () => {
    const config = { ...REGION, "aws:profile": "dev", "app:team": "shop" };
    const policyConfig = {
      "default-provider-target": { requireAwsAccount: true },
      "resource-in-apply": { knownValues: "allow" },
    };
    preview = await (await createProject({ files: program(PROVIDERS), config })).preview({ policyConfig });
  });

  test("gets one finding for each wrong one, and none for the others", () => {
    expect(ours(preview)).toEqual([
      "default-provider-target: default aws",
      "default-provider-target: default github",
      "explicit-provider-target: no-owner",
      "explicit-provider-target: no-profile",
      "explicit-provider-target: no-subscription",
      // The engine lists a resource policy's finding under the resource in hand.
      expect.stringMatching(/^explicit-provider-target: on-lost(-too)?$/),
      "explicit-provider-target: path",
      "explicit-provider-target: unused",
      "input-from-stringified-output: stringified",
      "provider-expiring-credentials: eks",
      "provider-expiring-credentials: late-token",
      "provider-expiring-credentials: oidc",
      "provider-expiring-credentials: session",
    ]);
    expect(verdict(preview)).toBe("passed");
    expect(preview.output).not.toContain(SECRET);
  });

  test("is not told to pass an Output as a region", () => {
    expect(messageOf(preview, "input-from-stringified-output")).toContain("give the region as a literal");
  });
});

const BUCKET = program(`new Resource("aws:s3/bucket:Bucket", "bucket");`);

test("a default provider is still one when the stack's config gives it a version", async () => {
  const project = await createProject({ files: BUCKET, config: { "aws:version": "7.1.0" } });
  const preview = await project.preview();
  expect(preview.violations).toMatchObject([
    { policy: "default-provider-region", urn: expect.stringMatching(/pulumi:providers:aws::default$/) },
  ]);
});

test("a region that ESC sets as a variable does not block, while a stack with none is blocked", async () => {
  const cloud = await startCloud();
  try {
    const project = await createProject({ files: BUCKET, env: cloud.env });
    const file = `${project.dir}/Pulumi.dev.yaml`;
    appendFileSync(file, "environment:\n  - shop/aws\n");
    expect(ours(await project.preview())).toEqual(["default-provider-region: default aws"]);

    cloud.environmentVariables = { AWS_REGION: "eu-west-1" };
    expect(verdict(await project.preview())).toBe("passed");
  } finally {
    await cloud.stop();
  }
});
