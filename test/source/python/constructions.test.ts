import { analyse } from "../../harness/source";

const HEAD = `import pulumi
import pulumi_aws as aws
from pulumi import Output, ResourceOptions
role = aws.iam.Role("role")
`;

const constructions = async (body: string) =>
  (await analyse({ "Pulumi.yaml": "name: p\nruntime: python", "__main__.py": HEAD + body })).constructions;
const last = async (body: string) => (await constructions(body)).at(-1);
const provider = async (body: string) => (await constructions(body)).find(({ kind }) => kind === "provider");

describe("where a name comes from", () => {
  test.each([
    ["an f-string", `aws.Provider(f"p-{role.id}")`],
    ["adjacent strings", `aws.Provider("p-" f"{role.id!s}")`],
    ["a concatenation", `aws.Provider("p-" + str(role.arn))`],
    ["format", `aws.Provider("p-{id}".format(id=role.id))`],
    ["a template in a variable", `NAME = "p-{}"\naws.Provider(NAME.format(role.id))`],
    ["a percent sign", `aws.Provider("%s-%s" % ("p", role.id))`],
    ["a percent sign and a dict", `aws.Provider("p-%(id)s" % {"id": role.id})`],
    ["join", `aws.Provider("-".join(["p", str(role.id)]))`],
    ["string.Template", `import string\naws.Provider(string.Template("p-$id").substitute(id=role.id))`],
    ["repr", "aws.Provider(repr(role.id))"],
    ["a change of case", `aws.Provider(f"p-{role.id}".lower())`],
    ["a keyword", `aws.Provider(resource_name=f"p-{role.id}")`],
    ["local variables", `a, b = role.id, "x"\nname = f"p-{a}"\naws.Provider(name)`],
    ["an item of an output", `aws.Provider(f"p-{role.tags['team']}")`],
    ["an apply's result", `aws.Provider(f"p-{unknown.apply(str)}")`],
    ["Output.concat", `aws.Provider(f"{Output.concat('p', x)}")`],
    ["a secret", `aws.Provider(f"p-{pulumi.Config().require_secret('k')}")`],
    ["a stack reference", `aws.Provider(f"p-{pulumi.StackReference('s').get_output('k')}")`],
    ["an invoke's Output form", `aws.Provider(f"p-{aws.get_region_output().name}")`],
    ["an annotation", `def f(id: Output[str]): aws.Provider(f"p-{id}")`],
    ["a field", `class A:\n  def f(self):\n    self.r = role\n    aws.Provider(f"p-{self.r.id}")`],
    ["a list that is appended to", `all = []\nall.append(role)\nfor i, r in enumerate(all): aws.Provider(f"p-{r.id}")`],
    ["a dict's values", `for key, r in {"a": role}.items(): aws.Provider(f"p-{r.id}")`],
  ])("a stringified Output: %s", async (_, body) => {
    expect((await provider(body))?.nameFrom?.origin).toBe("stringified-output");
  });

  test.each([
    ["the value itself", "role.id.apply(lambda v: aws.Provider(v))"],
    ["unpacking", `def f(args):\n  a, b = args\n  aws.Provider(f"p-{a}")\nOutput.all(x, y).apply(f)`],
    ["a method", `class A:\n  def f(self, v): aws.Provider(v)\n  def g(self): role.id.apply(lambda v: self.f(v))`],
    [
      "partial's free parameter",
      "import functools\ndef f(a, v): aws.Provider(v)\nrole.id.apply(functools.partial(f, 1))",
    ],
  ])("a callback's value: %s", async (_, body) => {
    expect((await provider(body))?.nameFrom?.origin).toBe("apply-value");
  });

  test.each([
    ["an id on plain data", `for account in accounts: aws.Provider(f"p-{account.id}")`],
    ["a plain invoke", `aws.Provider(f"p-{aws.get_region().name}")`],
    ["plain config", `aws.Provider(f"p-{pulumi.Config().require('k')}")`],
    ["a resource's own name", `aws.Provider(f"p-{role._name}-{role.pulumi_resource_name}")`],
    ["a dict's keys", `for key in {"a": role.id}: aws.Provider(f"p-{key}")`],
    ["the keys of its items", `for key, id in {"a": role.id}.items(): aws.Provider(f"p-{key}")`],
    ["an index", `for i, id in enumerate([role.id]): aws.Provider(f"p-{i}")`],
    ["the plain half of a pair", `for key, id in zip(["a"], [role.id]): aws.Provider(f"p-{key}")`],
    ["a variable that is also plain", `id = role.id\nid = "x"\naws.Provider(f"p-{id}")`],
    ["an Input", `def f(id: pulumi.Input[str]): aws.Provider(f"p-{id}")`],
    ["a captured loop variable", "role.id.apply(lambda v, zone=zone: aws.Provider(zone))"],
    [
      "partial's bound parameter",
      `import functools\ndef f(a, v): aws.Provider(a)\nrole.id.apply(functools.partial(f, "p"))`,
    ],
    ["a shadowed str", `def str(x): return "p"\naws.Provider(str(role.id))`],
  ])("neither: %s", async (_, body) => {
    expect(await provider(body)).toMatchObject({ package: "aws", nameFrom: undefined });
  });

  const SITE = `class Site(pulumi.ComponentResource):
  def __init__(self, vpc, label):
    pulumi.ComponentResource.__init__(self, "a:b:Site", label)
class Shop(Site):
  def __init__(self, title, *, vpc=None):
    super().__init__(vpc, label=title)
`;
  test.each([
    [`Site(role.id, "s")`, { name: "s", nameFrom: undefined }],
    [`Shop("s", vpc=role.id)`, { name: "s", nameFrom: undefined }],
    [`Shop(title=f"s-{role.id}")`, { nameFrom: { origin: "stringified-output" } }],
  ])("a component's name is what it hands to its base: %s", async (code, expected) => {
    expect(await last(SITE + code)).toMatchObject({ kind: "component", ...expected });
  });
});

test.each([
  ["keywords", `aws.Provider("p", region=r, skip_region_validation=True)`, ["region", "skipRegionValidation"], true],
  ["None", `aws.Provider("p", region=None)`, [], true],
  ["an Args class", `aws.Provider("p", aws.ProviderArgs(region=r), ResourceOptions())`, ["region"], true],
  ["args=", `aws.Provider(resource_name="p", args=aws.ProviderArgs(profile=p))`, ["profile"], true],
  ["a spread literal", `common = dict(region=r)\naws.Provider("p", **common)`, ["region"], true],
  ["unknown keywords", `def f(**kwargs): aws.Provider("p", profile=p, **kwargs)`, ["profile"], false],
  ["unknown positions", `aws.Provider("p", *rest)`, [], false],
  ["unknown args", `aws.Provider("p", args=settings())`, [], false],
  ["a computed key", `aws.Provider("p", **{key: r})`, [], false],
  ["a dict that is added to", `more = {}\nmore["region"] = r\naws.Provider("p", **more)`, ["region"], false],
  ["a dict that a helper may fill", `more = {}\nfill(1, more)\naws.Provider("p", **more)`, [], false],
  [
    "a dict that a helper updates",
    `def f():\n  d = {}\n  d.update(x)\n  return d\naws.Provider("p", **f())`,
    [],
    false,
  ],
])("inputs: %s", async (_, body, given, complete) => {
  expect((await provider(body))?.inputs).toEqual({ given, complete });
});

test.each([
  ["no options", "", "", true],
  ["other options", "", "opts=ResourceOptions(depends_on=[role], provider=None)", true],
  ["options in a variable", "o = ResourceOptions(protect=True)", "opts=o", true],
  [
    "a merge of other options",
    "",
    "opts=ResourceOptions.merge(ResourceOptions(), ResourceOptions(protect=True))",
    true,
  ],
  ["a provider", "", "opts=ResourceOptions(provider=p)", false],
  ["a parent", "", "opts=pulumi.ResourceOptions(parent=role)", false],
  ["a parent by position", "", "opts=ResourceOptions(role)", false],
  ["options by position", "", "ResourceOptions(provider=p)", false],
  ["something unknown by position", "", "options", false],
  ["transforms", "", "opts=ResourceOptions(transforms=[t])", false],
  ["a merge with unknown options", "", "opts=ResourceOptions.merge(given, ResourceOptions())", false],
  ["the merge method", "", "opts=ResourceOptions().merge(given)", false],
  ["options that are set later", "def f():\n  o = ResourceOptions()\n  o.provider = p\n  return o", "opts=f()", false],
  ["options in a spread", `more = {"opts": ResourceOptions(provider=p)}`, "**more", false],
  ["unknown keywords", "", "**kwargs", false],
  ["a stack transform", "pulumi.runtime.register_stack_transformation(t)", "", false],
])("the default provider: %s", async (_, setUp, args, expected) => {
  expect((await last(`${setUp}\naws.s3.Bucket("b", ${args})`))?.usesDefaultProvider).toBe(expected);
});

test("an import option is found where it is written", async () => {
  expect(await last(`aws.s3.Bucket("b",\n  opts=ResourceOptions(import_="id"))`)).toMatchObject({
    options: { given: ["import"], complete: true },
    importOption: { line: 6, column: 24 },
  });
});

test.each([
  ["pulumi_aws_native", `s3.Bucket("b")`, "aws-native", "resource"],
  ["pulumi_azure_native", `Provider("p")`, "azure-native", "provider"],
  ["pulumi_kubernetes", `provider.Provider("p")`, "kubernetes", "provider"],
  ["pulumiverse_time", `Rotating("r")`, "time", "resource"],
  ["pulumi_aws", `iam.OpenIdConnectProvider("o")`, "aws", "resource"],
  ["pulumi_aws", `s3.Bucket.get("b", "id")`, "aws", "read"],
])("%s.%s is of the package %s", async (module, code, name, kind) => {
  expect(await last(`import ${module} as sdk\nsdk.${code}`)).toMatchObject({ package: name, kind, language: "python" });
});

test("options that are merged into themselves many times are read once", async () => {
  const merges = "o = ResourceOptions.merge(o, ResourceOptions(protect=True))\n".repeat(30);
  const bucket = await last(`o = ResourceOptions(provider=p)\n${merges}aws.s3.Bucket("b", opts=o)`);
  expect(new Set(bucket?.options.given)).toEqual(new Set(["provider", "protect"]));
});
