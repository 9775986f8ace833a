import { defaultProvider, provider, resource, secret, unknown } from "../harness/mock-stack";
import { AWS, GCP, harnessFor } from "./support";

const { policy, preview, check } = harnessFor("default-provider-region");
const aws = (props = {}) => defaultProvider("aws", { version: "7.48.0", ...props });
const ESC = "environment: [aws]";
const BUCKET = `${AWS}new aws.s3.Bucket("logs");`;

describe("in a preview", () => {
  test.each([
    ["no config at all", { resources: [aws()] }],
    ["a region from the shell", { resources: [aws({ region: "eu-west-1" })], env: { AWS_REGION: "eu-west-1" } }],
    ["a profile", { resources: [aws()], config: { "aws:profile": "dev" } }],
    ["an empty region", { resources: [aws()], config: { "aws:region": "" } }],
    [
      "a region on the resource",
      { resources: [resource("aws:s3/bucket:Bucket", "b", { region: "x" }, { provider: aws() })] },
    ],
    ["aws-native with only aws:region", { resources: [defaultProvider("aws-native")], config: { "aws:region": "x" } }],
    ["alicloud", { resources: [defaultProvider("alicloud")] }],
    ["oci", { resources: [defaultProvider("oci")] }],
    ["a name with a download URL", { resources: [provider("scaleway", "default_1_2_3_github_/api.github.com/a/b")] }],
    ["a name with only a URL", { resources: [provider("scaleway", "default_github_/api.github.com/a/b")] }],
    ["a prerelease", { resources: [aws({ version: "7.0.0-alpha.1" })] }],
    ["gcp with a region in props", { resources: [defaultProvider("gcp", { region: "europe-west1" })] }],
    ["openstack with its variable", { resources: [defaultProvider("openstack")], env: { OS_REGION_NAME: "one" } }],
    [
      "a bare default with a version from config",
      { resources: [provider("aws", "default", { version: "7.1.0" })], config: { "aws:version": "7.1.0" } },
    ],
    ["ESC and no variable", { resources: [aws()], files: { "Pulumi.dev.yaml": ESC } }],
    ["ESC for another stack", { resources: [aws()], env: { AWS_REGION: "x" }, files: { "Pulumi.prod.yaml": ESC } }],
    ["an audit of a provider with no region", { resources: [aws()], audit: true }],
  ])("reports %s", async (_, mock) => {
    expect(await preview(mock)).toMatchObject([
      { level: "mandatory", urn: expect.stringContaining("pulumi:providers:") },
    ]);
  });

  test.each([
    ["a region in config", { resources: [aws({ region: secret("x") })], config: { "aws:region": "x" } }],
    [
      "a variable that ESC may set",
      { resources: [aws()], env: { AWS_REGION: "x" }, files: { "Pulumi.dev.yaml": ESC } },
    ],
    ["default-east", { resources: [provider("aws", "default-east")] }],
    ["default_east", { resources: [provider("aws", "default_east")] }],
    ["a bare default with a version", { resources: [provider("aws", "default", { version: "7.48.0" })] }],
    ["a bare default with an unknown version", { resources: [provider("aws", "default", { version: unknown })] }],
    [
      "a bare default that the source declares",
      {
        resources: [provider("aws", "default")],
        files: { "index.ts": `${AWS}new aws.Provider("default", { region: "x" });` },
      },
    ],
    ["gcp and openstack with no region", { resources: [defaultProvider("gcp"), defaultProvider("openstack")] }],
    [
      "packages with no region",
      { resources: ["pulumi", "random", "awsx", "azure"].map((name) => defaultProvider(name)) },
    ],
    ["an audit of a provider with a region", { resources: [aws({ region: "x" })], audit: true }],
    [
      "an audit run with a gcp variable",
      { resources: [defaultProvider("gcp")], audit: true, env: { GOOGLE_REGION: "x" } },
    ],
  ])("passes %s", async (_, mock) => {
    expect(await preview(mock)).toEqual([]);
  });

  test("passes a provider with a parent, which the engine's own never have", () => {
    const type = "pulumi:providers:aws";
    const child = { urn: `urn:pulumi:dev::app::acme:index:Site$${type}::default`, type, name: "default", props: {} };
    expect(policy.checkResource!(child, { env: {}, options: {}, firstTime: () => true })).toEqual([]);
  });

  test("reports once, however many versions and resources there are", async () => {
    const [current, old] = [aws(), aws({ version: "6.66.0" })];
    const resources = [current, current, old].map((used, n) =>
      resource("aws:s3/bucket:Bucket", `b${n}`, {}, { provider: used }),
    );
    expect((await preview({ resources })).map(({ name }) => name)).toEqual(["default_7_48_0"]);
  });

  test("names the variable, and never offers its value", async () => {
    const [{ message }] = await preview({
      resources: [aws({ region: "eu-west-1" })],
      env: { AWS_DEFAULT_REGION: "eu-west-1" },
    });
    expect(message.split("\n")).toEqual([
      "The default aws provider takes its region from whoever runs Pulumi (here, from AWS_DEFAULT_REGION).",
      "On a machine where that differs or is unset, Pulumi can replace its resources or lose track of them.",
      "Fix: pulumi config set aws:region <the region this stack is deployed in>",
      "`pulumi stack export` shows that region. Any other value can replace or strand the resources.",
    ]);
  });

  test("honours an exemption of a stack's file for that stack alone", async () => {
    const mock = {
      resources: [aws()],
      files: { "index.ts": BUCKET, "Pulumi.dev.yaml": "", "Pulumi.prod.yaml": "" },
      policyConfig: {
        [policy.name]: { exemptions: [{ project: "app", file: "Pulumi.dev.yaml", reason: "a sandbox" }] },
      },
    };
    expect(await preview({ ...mock, stack: "dev" })).toEqual([]);
    expect(await preview({ ...mock, stack: "prod" })).toHaveLength(1);
  });
});

describe("in files", () => {
  test("reports each stack that lacks the region", async () => {
    const { findings } = await check({
      "index.ts": `${BUCKET}\nnew aws.s3.Bucket("more");`,
      "Pulumi.dev.yaml": "encryptionsalt: x\nconfig:\n  aws:profile: dev\n",
      "Pulumi.prod.yaml": "config:\n  aws:region: eu-west-1\n",
      "Pulumi.test.yaml": "",
    });
    expect(findings).toMatchObject([
      {
        at: "Pulumi.dev.yaml:2",
        identity: "aws:region",
        related: [{ line: 2 }],
        message: expect.stringContaining("--stack dev"),
      },
      { at: "Pulumi.test.yaml:1", message: expect.stringContaining('In stack "test"') },
    ]);
  });

  test("reads a YAML program", async () => {
    const program = "name: app\nruntime: yaml\nresources:\n  logs:\n    type: aws:s3:Bucket\n";
    expect((await check({ "Pulumi.yaml": program, "Pulumi.dev.yaml": "" })).places).toEqual(["Pulumi.dev.yaml:1"]);
  });

  test.each([
    ["a secure region", { "Pulumi.dev.yaml": "config:\n  aws:region:\n    secure: abc\n" }],
    ["a project-level region", { "Pulumi.yaml": "name: app\nruntime: nodejs\nconfig:\n  aws:region: eu-west-1\n" }],
    ["disabled default providers", { "Pulumi.dev.yaml": 'config:\n  pulumi:disable-default-providers: ["aws"]\n' }],
    [
      "an explicit provider",
      { "index.ts": `${AWS}const provider = new aws.Provider("p");\nnew aws.s3.Bucket("b", {}, { provider });` },
    ],
    ["a resource that nothing reaches", { "index.ts": "", "unused.ts": BUCKET }],
    ["gcp", { "index.ts": `${GCP}new gcp.storage.Bucket("b", { location: "EU" });` }],
    ["a library", { "Pulumi.yaml": null }],
  ])("passes %s", async (_, tree) => {
    expect(await check({ "index.ts": BUCKET, "Pulumi.dev.yaml": "", ...tree })).toMatchObject({
      findings: [],
      notes: [],
    });
  });

  test.each([
    ["ESC", { "Pulumi.dev.yaml": "environment:\n  - aws-dev\n" }, /"dev" is configured through ESC.*aws:region/],
    ["a stack file that is passed over", { "Pulumi.dev.yml": "" }, /^None of the project's stack files was checked/],
    [
      "a transform that is out of sight",
      {
        "Pulumi.dev.yaml": "",
        "index.ts": `${BUCKET}\nrequire("@pulumi/pulumi").runtime.registerResourceTransform(t);`,
      },
      /aws:region is not set for stack "dev".*A transform may/,
    ],
    [
      "a parent, where the program makes no provider",
      { "Pulumi.dev.yaml": "", "index.ts": `${AWS}new aws.s3.Bucket("b", {}, { parent: site });` },
      /No aws provider was found in the source/,
    ],
    ["no stack files", {}, /no stack files.*aws:region/],
  ])("gives only a note for %s", async (_, tree, note) => {
    expect(await check({ "index.ts": BUCKET, ...tree })).toMatchObject({
      findings: [],
      notes: [expect.stringMatching(note)],
    });
  });
});
