import { defaultProvider, provider, resource, unknown } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { policy, preview } = harnessFor("provider-region-from-output");
const bucket = resource("aws:s3/bucket:Bucket", "primary", {}, { provider: defaultProvider("aws") });
const dependent = (pulumiPackage, input, source, value = unknown) =>
  provider(pulumiPackage, "replica", { [input]: value }, { dependencies: { [input]: [source] } });

test.each([
  ["before the first deployment", dependent("aws", "region", bucket)],
  ["after it", dependent("aws", "region", bucket, "eu-west-1")],
  ["on gcp", dependent("gcp", "region", bucket)],
])("reports a region from a resource %s", async (_, replica) => {
  const violations = await preview({ resources: [replica] });
  expect(violations).toMatchObject([
    { level: "mandatory", name: "replica", message: expect.stringContaining('aws:s3/bucket:Bucket "primary"') },
  ]);
  expect(violations[0].message).not.toContain("eu-west-1");
});

test.each([
  ["a literal", provider("aws", "east", { region: "us-east-1" })],
  ["an unknown region with no managed source, as from a read", provider("aws", "east", { region: unknown })],
  ["a stack reference", dependent("aws", "region", resource("pulumi:pulumi:StackReference", "network"), "x")],
  ["another provider's region", dependent("aws", "region", provider("aws", "main", { region: "x" }), "x")],
  ["a role made in the stack", dependent("aws", "assumeRoles", bucket)],
  ["a project just created", dependent("gcp", "project", bucket)],
  ["a package with no provider region", dependent("digitalocean", "region", bucket)],
  ["a resource's own region", resource(bucket.type, "b", { region: unknown }, { dependencies: { region: [bucket] } })],
])("passes %s", async (_, item) => {
  expect(await preview({ resources: [item] })).toEqual([]);
});

test("judges a component's output by the child that it comes from", () => {
  const item = (chain: string, name: string, region = []) => ({
    urn: `urn:pulumi:dev::app::${chain}::${name}`,
    type: chain.split("$").at(-1),
    name,
    props: {},
    propertyDependencies: { region },
  });
  const site = item("acme:index:Site", "site");
  const child = item(`acme:index:Site$${bucket.type}`, "assets");
  const stack = [
    site,
    child,
    item("pulumi:providers:aws", "fixed", [site]),
    item("pulumi:providers:aws", "derived", [site, child]),
  ];
  expect(policy.checkStack!(stack, { env: {}, options: {}, firstTime: () => true })).toMatchObject([
    { urn: expect.stringMatching(/derived$/), message: expect.stringContaining('"assets"') },
  ]);
});
