import { defaultProvider, resource, secret, unknown } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { preview } = harnessFor("renamed-without-alias");
const provider = defaultProvider("aws");
const bucket = (name, props = {}, more = {}) => resource("aws:s3/bucket:Bucket", name, props, { provider, ...more });
const site = (name, type = "acme:web:Site") => resource(type, name);
const aliases = async (deployed, resources, runtime = "nodejs") => {
  const files = { "Pulumi.yaml": `name: app\nruntime: ${runtime}\n` };
  const violations = await preview({ deployed, resources, files });
  return violations.map(({ name, message }) => `${name} ${/options.*?: (.*)/.exec(message)[1]}`);
};
const inputs = { acl: "private", forceDestroy: true, tags: { team: "web" } };
const inSite = (name) =>
  ((parent) => ["logs", "data"].map((part) => bucket(`${name}-${part}`, { acl: part }, { parent })))(site(name));

test.each([
  ["a new name", [bucket("old", inputs)], [bucket("new", inputs)], ['new aliases: [{ name: "old" }]']],
  [
    "physical names, unknowns and secrets that differ",
    [bucket("old", { bucket: "old-1a2b3c4", policy: "a", key: secret("a") })],
    [bucket("new", { bucket: "new-9f8e7d6", policy: unknown, key: secret("b") })],
    ['new aliases: [{ name: "old" }]'],
  ],
  [
    "a small edit too",
    [bucket("old", inputs)],
    [bucket("new", { ...inputs, tags: {} })],
    ['new aliases: [{ name: "old" }]'],
  ],
  [
    "two at once",
    [bucket("a", { acl: "1" }), bucket("b", { acl: "2" })],
    [bucket("c", { acl: "2" }), bucket("d", { acl: "1" })],
    ['c aliases: [{ name: "b" }]', 'd aliases: [{ name: "a" }]'],
  ],
  [
    "a first parent",
    [bucket("logs")],
    [bucket("logs", inputs, { parent: site("shop") })],
    ['logs aliases: [{ name: "logs", parent: pulumi.rootStackResource }]'],
  ],
  [
    "a lost parent",
    [bucket("logs", {}, { parent: site("shop") })],
    [bucket("logs")],
    ['logs aliases: ["urn:pulumi:dev::app::acme:web:Site$aws:s3/bucket:Bucket::logs"]'],
  ],
  ["a component, once for all its children", inSite("shop"), inSite("store"), ['store aliases: [{ name: "shop" }]']],
  ["a name that needs escaping", [bucket('a"b')], [bucket("c")], ['c aliases: [{ name: "a\\"b" }]']],
])("reports %s", async (_name, deployed, resources, expected) => {
  expect(await aliases(deployed, resources)).toEqual(expected);
});

test.each([
  ["an alias", [bucket("old")], [bucket("new", {}, { aliasOf: bucket("old") })]],
  ["a copy beside the original", [bucket("old")], [bucket("old"), bucket("new")]],
  ["a removal", [bucket("old")], []],
  ["another type", [bucket("old")], [resource("aws:sqs/queue:Queue", "old", {}, { provider })]],
  ["other inputs", [bucket("old", { acl: "a" })], [bucket("new", { acl: "b" })]],
  ["another physical name", [bucket("old", { ...inputs, bucket: "x" })], [bucket("new", { ...inputs, bucket: "y" })]],
  ["a read", [bucket("old", {}, { stored: { external: true } })], [bucket("new")]],
])("passes %s", async (_name, deployed, resources) => {
  expect(await aliases(deployed, resources)).toEqual([]);
});

test("says so where it could have been one of several", async () => {
  const [{ message }] = await preview({ deployed: [bucket("a"), bucket("b")], resources: [bucket("c")] });
  expect(message).toContain('one of the deployed "a", "b"');
});

test.each([
  ["python", 'aliases=[pulumi.Alias(name="old")]'],
  ["go", 'pulumi.Aliases([]pulumi.Alias{{Name: pulumi.String("old")}})'],
  ["dotnet", 'Aliases = { new Alias { Name = "old" } }'],
  ["java", '.aliases(Alias.builder().name("old").build())'],
  ["yaml", 'aliases: ["urn:pulumi:dev::app::aws:s3/bucket:Bucket::old"]'],
])("writes the alias in %s", async (runtime, alias) => {
  expect(await aliases([bucket("old")], [bucket("new")], runtime)).toEqual([`new ${alias}`]);
});
