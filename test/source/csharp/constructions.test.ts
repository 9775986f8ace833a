import { analyse } from "../../harness/source";

const HEAD = `using Pulumi; using Pulumi.Aws.Iam; using Aws = Pulumi.Aws;
var role = new Role("role", new RoleArgs());
`;
const facts = (body: string) => analyse({ "Program.cs": HEAD + body });
const provider = async (body: string) => (await facts(body)).constructions.find(({ kind }) => kind === "provider");
const last = async (body: string) => (await facts(body)).constructions.at(-1);

describe("where a name comes from", () => {
  test.each([
    ["interpolation", `new Aws.Provider($"p-{role.Id}");`],
    ["a raw string", `new Aws.Provider($$"""p-{{role.Id}}""");`],
    ["a concatenation", `new Aws.Provider("p-" + role.Arn + "-x");`],
    ["a variable", `var id = role.Id; string name = $"p-{id}".ToLower(); new Aws.Provider(name: name);`],
    ["ToString", `new Aws.Provider(role.Id.ToString()!);`],
    ["string.Format", `new Aws.Provider(string.Format("p-{0}", role.Id));`],
    ["String.Concat", `new Aws.Provider(String.Concat("p-", role.Id));`],
    ["string.Join", `new Aws.Provider(string.Join("-", "p", role.Id));`],
    ["a StringBuilder", `new Aws.Provider(new StringBuilder().Append(role.Id).Append("x").ToString());`],
    ["Output.Format", `new Aws.Provider($"p-{Output.Format($"{x}")}");`],
    ["an apply's result", `new Aws.Provider($"p-{other.Apply(x => x)}");`],
    ["a secret", `new Aws.Provider($"p-{new Config().RequireSecret("k")}");`],
    ["a stack reference", `new Aws.Provider($"p-{new StackReference("s").GetOutput("k")}");`],
    ["a declared Output", `void F(Output<string> id) => new Aws.Provider($"p-{id}");`],
    ["a declared resource", `void F(Role given) => new Aws.Provider($"p-{given.Name}");`],
    ["a parameter's property", `void F(Net n) => new Aws.Provider($"p-{n.Id}"); record Net(Output<string> Id);`],
    ["a property", `class A { Output<string> Id { get; } = null!; void F() => new Aws.Provider($"p-{Id}"); }`],
  ])("a stringified Output: %s", async (_, body) => {
    expect((await provider(body))?.nameFrom?.origin).toBe("stringified-output");
  });

  test.each([
    ["the value", `role.Id.Apply(id => new Aws.Provider(id));`],
    ["a tuple's part", `Output.Tuple(a, b).Apply(t => { var (x, _) = t; return new Aws.Provider($"p-{x}"); });`],
    ["a helper's parameter", `void Make(string n) => new Aws.Provider(n); role.Id.Apply(id => Make(id));`],
  ])("an apply's value: %s", async (_, body) => {
    expect((await provider(body))?.nameFrom?.origin).toBe("apply-value");
  });

  test.each([
    ["plain data", `var account = new { Id = "1" }; new Aws.Provider($"p-{account.Id}");`],
    ["a record", `void F(Account a) => new Aws.Provider($"p-{a.Id}"); record Account(string Id);`],
    ["a library's type", `void F(FileInfo f, Process p) => new Aws.Provider($"p-{f.Name}");`],
    ["plain config", `new Aws.Provider($"{new Config().Require("k")}-{Deployment.Instance.StackName}");`],
    ["an awaited invoke", `var r = await Aws.GetRegion.InvokeAsync(); new Aws.Provider($"p-{r.Name}");`],
    ["a lookup's result", `void F(GetRoleResult r) => new Aws.Provider($"p-{r.Id}");`],
    ["a logical name", `new Aws.Provider($"p-{role.GetResourceName()}");`],
    ["an awaited reference", `new Aws.Provider($"{await new StackReference("s").RequireValueAsync("k")}");`],
    ["an unknown extension", `new Aws.Provider($"p-{role.Id.Unwrap()}");`],
    ["an extension of a resource", `new Aws.Provider($"p-{role.LogicalName()}");`],
    ["nameof", `new Aws.Provider($"p-{nameof(role.Id)}");`],
  ])("neither: %s", async (_, body) => {
    expect(await provider(body)).toMatchObject({ package: "aws", nameFrom: undefined });
  });

  test("a component's name is the parameter that is called so", async () => {
    const site = `class Site(Output<string> id, string name) : ComponentResource("a:b:C", name);`;
    expect(await last(`new Site(role.Id, "site"); ${site}`)).toMatchObject({ name: "site", nameFrom: undefined });
  });
});

test.each([
  ["using Pulumi.AwsNative.S3;", "Bucket", "aws-native"],
  ["using Pulumi.AzureNative.Storage;", "Blob", "azure-native"],
  ["using Pulumi.AzureAD;", "Group", "azuread"],
  ["using Pulumi.Aws.S3; using Pulumi.Aws.Iam; using Amazon.S3;", "Bucket", "aws"],
  ["using Pulumi.Aws.S3; using Pulumi.Random; using Pulumiverse.Time;", "Bucket", "aws"],
  ["using Pulumi.Aws.S3; using Pulumi.Random; using Pulumiverse.Time;", "Rotating", "time"],
  ["using Pulumi.Aws.S3; using Pulumi.Kubernetes;", "Provider", "kubernetes"],
  ["using Pulumi.Aws.S3; using Pulumi.Kubernetes.Core.V1;", "Bucket", "aws"],
  ["using Pulumi.Aws.S3; using Pulumi.Kubernetes.Core.V1;", "Service", undefined],
  ["using Pulumi.Aws.S3; using Pulumi.Gcp.Dns;", "Bucket", "aws"],
  ["using Pulumi.Aws.S3; using Pulumi.Gcp.Dns;", "AccessPoint", undefined],
  ["using Pulumi.Aws.S3; using Acme.Components;", "Bucket", "aws"],
  ["using Pulumi.Aws; using Acme.Components;", "Provider", "aws"],
  ["using Pulumi.Aws.S3; using Acme.Components;", "Site", undefined],
])("with %s a %s is from %s", async (usings, className, expected) => {
  const { constructions } = await analyse({ "Program.cs": `${usings} new ${className}("n", new ${className}Args());` });
  expect(constructions.map((each) => [each.className, each.package])).toEqual([[className, expected]]);
});

test.each([
  [`new Aws.Provider("p");`, [], true],
  [`new Aws.Provider("p", new() { Region = "r", Profile = null });`, ["region"], true],
  [`var a = new Aws.ProviderArgs { MaxRetries = 1 }; new Aws.Provider("p", a);`, ["maxRetries"], true],
  [`var a = new Aws.ProviderArgs(); a.Region = "r"; new Aws.Provider("p", a);`, [], false],
  [`var a = new Aws.ProviderArgs(); Fill(a); new Aws.Provider("p", a);`, [], false],
  [`var a = new Aws.ProviderArgs(); Fill(config, a); new Aws.Provider("p", a);`, [], false],
  [`void F(Aws.ProviderArgs a) => new Aws.Provider("p", a);`, [], false],
])("the inputs of %s", async (body, given, complete) => {
  expect((await provider(body))?.inputs).toEqual({ given, complete });
});

test.each([
  [`new Role("r", new());`, true],
  [`new Role("r", new(), new() { Protect = true });`, true],
  [`new Role("r", new(), new CustomResourceOptions { Provider = p });`, false],
  [`new Role("r", options: new() { Parent = this }, args: a);`, false],
  [`new Role("r", new(), new() { ResourceTransformations = { t } });`, false],
  [`new Role("r", new(), CustomResourceOptions.Merge(new() { Protect = true }, other));`, false],
  [
    `new Role("r", new(), Options()); CustomResourceOptions Options() { var o = new CustomResourceOptions(); o.Provider = p; return o; }`,
    false,
  ],
  [`class A { CustomResourceOptions o = new(); void F() => new Role("r", new(), o); }`, false],
  [`CustomResourceOptions? o = null; if (x) o = new() { Provider = p }; new Role("r", new(), o);`, false],
])("whether %s surely uses the default provider", async (body, expected) => {
  expect(await last(body)).toMatchObject({ name: "r", usesDefaultProvider: expected });
});

test("ImportId is the import option", async () => {
  expect(await last(`new Role("r", new(), new() {\n  ImportId = "x" });`)).toMatchObject({
    options: { given: ["import"], complete: true },
    importOption: { line: 4, column: 3 },
  });
});

test("a target-typed construction is labelled with its class", async () => {
  expect(await last(`Role other = new(@"r");`)).toMatchObject({ label: "Role", name: "r", location: { column: 14 } });
});

test("a waiver comment speaks for the statement below it", async () => {
  const { waiverComments, creatingApplies } = await facts(`/// safe-providers-ignore resource-in-apply -- late
    var made = role.Id
      .Apply(id => new Role(id));`);
  expect(waiverComments).toMatchObject([{ text: "safe-providers-ignore resource-in-apply -- late", targetLine: 4 }]);
  expect(creatingApplies).toMatchObject([{ method: "Apply", location: { line: 5, statementLine: 4 } }]);
});
