import { defaultProvider, provider, resource, runStack, secret, unknown } from "../harness/mock-stack";
import { policyNamed } from "./support";

const NAME = "object-owned-twice";
const aws = defaultProvider("aws");
const maker =
  (type, fixed = {}) =>
  (name, props = {}, more = {}) =>
    resource(type, name, { ...fixed, ...props }, { provider: aws, ...more });
const policy = maker("aws:s3/bucketPolicy:BucketPolicy", { bucket: "logs-1a2b3c4" });
const attachment = maker("aws:iam/rolePolicyAttachment:RolePolicyAttachment", { role: "app", policyArn: "A" });
const exclusive = maker("aws:iam/policyAttachment:PolicyAttachment", { policyArn: "A" });
const inline = maker("aws:iam/rolePolicy:RolePolicy", { role: "app" });
const alarm = maker("aws:cloudwatch/metricAlarm:MetricAlarm", { name: "errors" });
const binding = maker("gcp:projects/iAMBinding:IAMBinding", {
  project: "shop",
  role: "viewer",
  members: ["ann", "bo"],
});
const member = maker("gcp:projects/iAMMember:IAMMember", { project: "shop", role: "viewer", member: "ann" });
const bucketMember = maker("gcp:storage/bucketIAMMember:BucketIAMMember", {
  bucket: "b",
  role: "viewer",
  member: "ann",
});
const indexed = (...arns) => arns.map((policyArn, index) => attachment(`app-${index}`, { policyArn }));
const other = { provider: provider("aws", "other") };
const DELETE = "pulumi state delete 'urn:pulumi:dev::app::";

async function violations(deployed, resources, more = {}) {
  const policies = ["rename-deletes-data", NAME, "renamed-without-alias"].map(policyNamed);
  const run = await runStack({ policies, deployed, resources, ...more });
  expect(run.stderr).not.toMatch(/internal error/i);
  return run.violations;
}

test.each([
  [
    "a renamed bucket policy, with another text",
    [policy("logs", { policy: "a" })],
    [policy("new", { policy: "b" })],
    "aliases:",
  ],
  ["one that moves to another provider too", [policy("logs")], [policy("new", {}, other)], "aliases:"],
  ["a renamed binding, with other members", [binding("a")], [binding("b", { members: [unknown] })], "aliases:"],
  ["a renamed member of a bucket", [bucketMember("a")], [bucketMember("b")], "aliases:"],
  [
    "a rename under a newer default provider",
    [attachment("a")],
    [attachment("b", {}, { provider: defaultProvider("aws", { version: "7.1.0" }) })],
    "aliases:",
  ],
  [
    "a list that loses its first",
    indexed("A", "B", "C", "D", "E", "F"),
    indexed("B", "C", "D", "E", "F"),
    "The same goes for 2 more",
  ],
  ["a list of two that loses its first", indexed("A", "B"), indexed("B"), "place in a list"],
  ["a list that gains a first", indexed("A", "B"), indexed("Z", "A", "B"), "place in a list"],
  ["a list that gains a first which is unknown", indexed("A"), indexed(unknown, "A"), "place in a list"],
  ["a list in another order", indexed("A", "B"), indexed("B", "A"), "place in a list"],
  ["the removal of one of two equal ones", indexed("A", "A"), indexed("A"), DELETE],
  ["a change to one of two equal ones", indexed("A", "A"), indexed("B", "A"), DELETE],
  ["a binding that gives way to a member", [binding("a")], [member("b")], DELETE],
  ["a member that gives way to a binding", [member("a")], [binding("b")], DELETE],
  ["an exclusive attachment that gives way", [exclusive("a", { roles: ["x", "app"] })], [attachment("b")], DELETE],
  ["a name with a quote", [attachment("it's"), attachment("b")], [attachment("b")], "::it'\\''s'"],
])("reports %s, once", async (_, deployed, resources, words) => {
  const expected = { policy: NAME, level: "mandatory", message: expect.stringContaining(words) };
  expect(await violations(deployed, resources)).toMatchObject([expected]);
});

test.each([
  ["an alias", [policy("logs")], [policy("new", {}, { aliasOf: policy("logs") })]],
  ["a removal", [policy("logs")], []],
  ["two equal ones that stay", indexed("A", "A"), indexed("A", "A")],
  ["a second equal one", indexed("A"), indexed("A", "A")],
  ["two equal ones that both go", indexed("A", "A"), []],
  ["two equal ones that both change", indexed("A", "A"), indexed("B", "B")],
  ["one of two equal ones that is unknown", indexed("A", "A"), indexed(unknown, "A")],
  ["a list that loses its last", indexed("A", "B"), indexed("A")],
  ["a list that gains a last", indexed("A"), indexed("A", "B")],
  [
    "a list with aliases",
    indexed("A", "B"),
    [attachment("app-b", { policyArn: "B" }, { aliasOf: indexed("A", "B")[1] })],
  ],
  [
    "a retained duplicate",
    [attachment("a"), attachment("b", {}, { stored: { retainOnDelete: true } })],
    [attachment("a")],
  ],
  ["another role", [attachment("a"), attachment("b", { role: "x" })], [attachment("a")]],
  ["a role of the same name under another provider", [attachment("a"), attachment("b", {}, other)], [attachment("a")]],
  [
    "an alarm in another region",
    [alarm("a", { region: "x" }), alarm("b", { region: "y" })],
    [alarm("a", { region: "x" })],
  ],
  ["inline policies with no name", [inline("a"), inline("b")], [inline("a")]],
  ["one member for another", [member("a")], [member("b", { member: "bo" })]],
  ["a member that no binding lists", [binding("a"), member("b", { member: "cy" })], [binding("a")]],
  ["a binding with another condition", [binding("a"), binding("b", { condition: { title: "t" } })], [binding("a")]],
  [
    "two members that are secrets",
    [member("a", { member: secret("x") }), member("b", { member: secret("y") })],
    [member("a", { member: secret("x") })],
  ],
])("passes %s", async (_, deployed, resources) => {
  for (const update of [false, true]) expect(await violations(deployed, resources, { update })).toEqual([]);
});

test("an identity that is a secret is compared, and not printed", async () => {
  const [before, after] = ["a", "b"].map((name) => [policy(name, { bucket: secret("hunter2") })]);
  expect(await violations(before, after)).toMatchObject([{ message: expect.not.stringContaining("hunter2") }]);
});

test("the entry that a preview prints allows its update, and no later shift", async () => {
  const [before, after] = [indexed("A", "B", "C"), indexed("B", "C")];
  const [{ message }] = await violations(before, after);
  const config = { "safe-providers:allowMove": /allowMove "(.*)"/.exec(message)[1] };
  for (const update of [false, true]) expect(await violations(before, after, { config, update })).toEqual([]);
  expect(await violations(after, indexed("C"), { config })).toHaveLength(1);
});

test("an update that has run the delete is told how to repair it", async () => {
  const [{ message }] = await violations(indexed("A", "A"), indexed("A"), { update: true });
  expect(message).toContain("pulumi up --refresh");
});

test.each([
  ["4.28.0", {}, NAME, "one cloud object"],
  ["4.29.0", { upsertExistingObjects: "true" }, NAME, "one cloud object"],
  ["4.29.0", {}, "renamed-without-alias", "the create fails"],
])("a Kubernetes rename on %s with %j goes to %s", async (version, props, policy, words) => {
  const map = (name) =>
    resource(
      "kubernetes:core/v1:ConfigMap",
      name,
      { metadata: { name: "web" }, data: { name } },
      { provider: provider("kubernetes", name, { version, context: "prod", ...props }) },
    );
  expect(await violations([map("a")], [map("b")])).toMatchObject([{ policy, message: expect.stringContaining(words) }]);
});
