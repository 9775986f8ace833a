import { defaultProvider, resource, secret, unknown } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { preview } = harnessFor("renamed-without-alias");
const provider = defaultProvider("aws");
const role = (name, props = {}, more = {}) => resource("aws:iam/role:Role", name, props, { provider, ...more });
const site = (name, type = "acme:web:Site") => resource(type, name);
const aliases = async (deployed, resources, runtime = "nodejs") => {
  const files = { "Pulumi.yaml": `name: app\nruntime: ${runtime}\n` };
  const violations = await preview({ deployed, resources, files });
  return violations.map(({ name, message }) => `${name} ${/options.*?: (.*)/.exec(message)[1]}`);
};
const inputs = { acl: "private", forceDestroy: true, tags: { team: "web" } };
const inSite = (name) =>
  ((parent) => ["logs", "data"].map((part) => role(`${name}-${part}`, { acl: part }, { parent })))(site(name));

test.each([
  ["a new name", [role("old", inputs)], [role("new", inputs)], ['new aliases: [{ name: "old" }]']],
  [
    "physical names, unknowns and secrets that differ",
    [role("old", { name: "old-1a2b3c4", policy: "a", key: secret("a") })],
    [role("new", { name: "new-9f8e7d6", policy: unknown, key: secret("b") })],
    ['new aliases: [{ name: "old" }]'],
  ],
  [
    "a small edit too",
    [role("old", inputs)],
    [role("new", { ...inputs, tags: {} })],
    ['new aliases: [{ name: "old" }]'],
  ],
  [
    "two at once",
    [role("a", { acl: "1" }), role("b", { acl: "2" })],
    [role("c", { acl: "2" }), role("d", { acl: "1" })],
    ['c aliases: [{ name: "b" }]', 'd aliases: [{ name: "a" }]'],
  ],
  [
    "a first parent",
    [role("logs")],
    [role("logs", inputs, { parent: site("shop") })],
    ['logs aliases: [{ name: "logs", parent: pulumi.rootStackResource }]'],
  ],
  [
    "a lost parent",
    [role("logs", {}, { parent: site("shop") })],
    [role("logs")],
    ['logs aliases: ["urn:pulumi:dev::app::acme:web:Site$aws:iam/role:Role::logs"]'],
  ],
  ["a component, once for all its children", inSite("shop"), inSite("store"), ['store aliases: [{ name: "shop" }]']],
  ["a name that needs escaping", [role('a"b')], [role("c")], ['c aliases: [{ name: "a\\"b" }]']],
])("reports %s", async (_name, deployed, resources, expected) => {
  expect(await aliases(deployed, resources)).toEqual(expected);
});

test.each([
  ["an alias", [role("old")], [role("new", {}, { aliasOf: role("old") })]],
  ["a copy beside the original", [role("old")], [role("old"), role("new")]],
  ["a removal", [role("old")], []],
  ["another type", [role("old")], [resource("aws:sqs/queue:Queue", "old", {}, { provider })]],
  ["other inputs", [role("old", { acl: "a" })], [role("new", { acl: "b" })]],
  ["another physical name", [role("old", { ...inputs, name: "x" })], [role("new", { ...inputs, name: "y" })]],
  ["a read", [role("old", {}, { stored: { external: true } })], [role("new")]],
])("passes %s", async (_name, deployed, resources) => {
  expect(await aliases(deployed, resources)).toEqual([]);
});

test("says so where it could have been one of several", async () => {
  const [{ message }] = await preview({ deployed: [role("a"), role("b")], resources: [role("c")] });
  expect(message).toContain('one of the deployed "a", "b"');
});

test.each([
  ["python", 'aliases=[pulumi.Alias(name="old")]'],
  ["go", 'pulumi.Aliases([]pulumi.Alias{{Name: pulumi.String("old")}})'],
  ["dotnet", 'Aliases = { new Alias { Name = "old" } }'],
  ["java", '.aliases(Alias.builder().name("old").build())'],
  ["yaml", 'aliases: ["urn:pulumi:dev::app::aws:iam/role:Role::old"]'],
])("writes the alias in %s", async (runtime, alias) => {
  expect(await aliases([role("old")], [role("new")], runtime)).toEqual([`new ${alias}`]);
});

test("says that the create fails where both have one fixed name", async () => {
  const [{ message }] = await preview({
    deployed: [role("old", { name: "deploy", path: "/" })],
    resources: [role("new", { name: "deploy", path: "/ci/" })],
  });
  expect(message).toContain("Both have the same fixed name. Where that must be unique, the create fails");
  expect(message).not.toContain("new, empty");
});

test("does not take a parent's name for the resource's own", async () => {
  const rule = (name) =>
    resource("azure-native:network:SecurityRule", name, { resourceGroupName: "shop" }, { provider });
  const [{ message }] = await preview({ deployed: [rule("old")], resources: [rule("new")] });
  expect(message).toContain("creates a new, empty one");
});
