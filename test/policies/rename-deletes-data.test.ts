import { defaultProvider, resource, runStack } from "../harness/mock-stack";
import { policyNamed } from "./support";

const [DATA, OBJECT, OTHER] = ["rename-deletes-data", "object-owned-twice", "renamed-without-alias"];
const maker =
  (type) =>
  (name, props = {}, more = {}) =>
    resource(type, name, props, { provider, ...more });
const provider = defaultProvider("aws");
const bucket = maker("aws:s3/bucket:Bucket");
const queue = maker("aws:sqs/queue:Queue");
const role = maker("aws:iam/role:Role");
const attachment = maker("aws:iam/rolePolicyAttachment:RolePolicyAttachment");
const [oldVault, vault] = [maker("azure-native:keyvault/v20230701:Vault"), maker("azure-native:keyvault:Vault")];
const claim = (name, metadata, size = "1Gi") =>
  maker("kubernetes:core/v1:PersistentVolumeClaim")(name, {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata,
    spec: { size },
  });
const inSite = (name, ...makers) =>
  ((parent) => makers.map((make) => make(`${name}-part`, { role: "r", policyArn: "a" }, { parent })))(
    resource("acme:web:Site", name),
  );
const RETAINED = { stored: { retainOnDelete: true } };

async function violations(deployed, resources, more = {}) {
  const files = { "Pulumi.yaml": "name: app\nruntime: nodejs\n" };
  const run = await runStack({ policies: [DATA, OBJECT, OTHER].map(policyNamed), deployed, resources, files, ...more });
  expect(run.stderr).not.toMatch(/internal error/i);
  return run.violations;
}

test.each([
  [
    "a bucket",
    [bucket("logs")],
    [bucket("new")],
    DATA,
    "creates a new, empty one, and deletes the old one, with its data",
  ],
  [
    "tags that follow the name",
    [bucket("logs", { tags: { Name: "logs" } })],
    [bucket("new", { tags: { Name: "new" } })],
    DATA,
    '{ name: "logs" }',
  ],
  [
    "a generated name in lower case",
    [bucket("Logs", { bucket: "logs-1a2b3c4" })],
    [bucket("New", { bucket: "new-9f8e7d6" })],
    DATA,
    '{ name: "Logs" }',
  ],
  [
    "a fixed name",
    [bucket("logs", { bucket: "acme" })],
    [bucket("new", { bucket: "acme" })],
    DATA,
    "same fixed bucket. Where that must be unique, the create fails",
  ],
  [
    "a queue, whose create takes a fixed name over",
    [queue("a", { name: "jobs" })],
    [queue("b", { name: "jobs" })],
    DATA,
    "takes the live object over",
  ],
  [
    "a protected bucket",
    [bucket("logs", {}, { stored: { protect: true } })],
    [bucket("new")],
    DATA,
    "without `protect` would delete",
  ],
  [
    "another API version",
    [oldVault("keys", { vaultName: "keys1a2b3c4d" })],
    [vault("keys", { vaultName: "keys9f8e7d6c", tags: {} })],
    DATA,
    'aliases: [{ type: "azure-native:keyvault/v20230701:Vault" }]',
  ],
  [
    "another API version and name",
    [oldVault("keys")],
    [vault("new")],
    DATA,
    'aliases: ["urn:pulumi:dev::app::azure-native:keyvault/v20230701:Vault::keys"]',
  ],
  [
    "a claim with a generated name",
    [claim("data", { name: "data-1a2b3c4d" })],
    [claim("new", { name: "new-9f8e7d6c" })],
    DATA,
    '{ name: "data" }',
  ],
  [
    "a claim with other labels",
    [claim("data", { name: "db" })],
    [claim("new", { name: "db", labels: { a: "b" } })],
    DATA,
    "fixed metadata.name",
  ],
  [
    "a component with a bucket",
    inSite("shop", role, bucket),
    inSite("store", role, bucket),
    DATA,
    'with the data in "shop-part"',
  ],
  [
    "a component with an attachment too",
    inSite("shop", attachment, bucket),
    inSite("store", attachment, bucket),
    DATA,
    "also removes what the new ones",
  ],
  [
    "a component with an attachment",
    inSite("shop", role, attachment),
    inSite("store", role, attachment),
    OBJECT,
    '{ name: "shop" }',
  ],
  ["a component with neither", inSite("shop", role), inSite("store", role), OTHER, "with its children"],
  ["a retained bucket", [bucket("logs", {}, RETAINED)], [bucket("new")], OTHER, "leaves the old one in the cloud"],
])("one policy reports the rename of %s", async (_, deployed, resources, policy, words) => {
  expect(await violations(deployed, resources)).toMatchObject([{ policy, message: expect.stringContaining(words) }]);
});

test.each([
  ["an alias", [bucket("logs")], [bucket("new", {}, { aliasOf: bucket("logs") })]],
  ["an alias to another API version", [oldVault("keys")], [vault("keys", {}, { aliasOf: oldVault("keys") })]],
  ["a second bucket", [bucket("logs")], [bucket("logs"), bucket("new")]],
  ["a removal", [bucket("logs")], []],
  [
    "a bucket for another purpose",
    [bucket("logs", { tags: { use: "audit" } })],
    [bucket("new", { tags: { use: "web" } })],
  ],
  ["another physical name", [bucket("logs", { bucket: "a" })], [bucket("new", { bucket: "b" })]],
  [
    "a claim in another namespace",
    [claim("a", { name: "db", namespace: "a" })],
    [claim("b", { name: "db", namespace: "b" })],
  ],
  ["a retained queue that is taken over", [queue("a", { name: "jobs" }, RETAINED)], [queue("b", { name: "jobs" })]],
])("passes %s", async (_, deployed, resources) => {
  expect(await violations(deployed, resources)).toEqual([]);
});

test("the printed entry allows that pair alone", async () => {
  const deployed = [bucket("logs", { acl: "a" }), bucket("data", { acl: "b" })];
  const [{ message }] = await violations(deployed, [bucket("new", { acl: "a" }), deployed[1]]);
  const config = { "safe-providers:allowMove": /allowMove "(.*)"/.exec(message)[1] };
  expect(await violations(deployed, [bucket("new", { acl: "a" }), deployed[1]], { config })).toEqual([]);
  expect(await violations(deployed, [bucket("newer", { acl: "a" }), deployed[1]], { config })).toHaveLength(1);
  expect(await violations(deployed, [deployed[0], bucket("new", { acl: "b" })], { config })).toHaveLength(1);
});

test("an update without a preview is told that the delete has happened", async () => {
  const [{ message }] = await violations([bucket("logs")], [bucket("new")], { update: true });
  expect(message).toContain("has already deleted the old one");
});
