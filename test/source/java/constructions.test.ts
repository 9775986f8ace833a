import { analyse } from "../../harness/source";

const HEAD = `import com.pulumi.*; import com.pulumi.core.Output; import com.pulumi.resources.*; import com.pulumi.aws.*;
import com.pulumi.aws.iam.Role; class App { void run(Context ctx, Output<String> id, Role given, Account account) {
var role = new Role("role");
`;
const facts = (body: string) => analyse({ "App.java": `${HEAD}${body}\n} record Account(String id) {} }` });
const provider = async (body: string) => (await facts(body)).constructions.find(({ kind }) => kind === "provider");
const last = async (body: string) => (await facts(body)).constructions.at(-1);

describe("where a name comes from", () => {
  test.each([
    `"p-" + role.id()`,
    `role.arn().toString().toLowerCase()`,
    `String.format("p-%s", role.id())`,
    `"p-%s".formatted(role.id())`,
    `String.valueOf(role.id())`,
    `"p-".concat(role.id().toString())`,
    `new StringBuilder("p-").append(role.id()).toString()`,
    `"p-" + Output.format("%s", x)`,
    `"p-" + other.applyValue(x -> x)`,
    `"p-" + ctx.config().requireSecret("k")`,
    `"p-" + new StackReference("s").requireOutput("k")`,
    `"p-" + AwsFunctions.getRegion()`,
    `"p-" + id`,
    `"p-" + given.name()`,
  ])("a stringified Output: %s", async (name) => {
    expect((await provider(`String name = ${name}; new Provider(name);`))?.nameFrom?.origin).toBe("stringified-output");
  });

  test("an apply's value", async () => {
    const made = await provider(`id.applyValue(value -> new Provider("p-" + value.trim()));`);
    expect(made?.nameFrom?.origin).toBe("apply-value");
  });

  test.each([
    `"p-" + account.id()`,
    `"p-" + unknown.id()`,
    `"p-" + ctx.config().require("k") + ctx.stackName()`,
    `"p-" + role.pulumiResourceName() + role.getResourceName()`,
    `"p-" + AwsFunctions.getRegionPlain().join().name()`,
    `"p-" + new StackReference("s").requireValueAsync("k").join()`,
  ])("neither: %s", async (name) => {
    expect(await provider(`new Provider(${name});`)).toMatchObject({ package: "aws", nameFrom: undefined });
  });
});

test.each([
  ["com.pulumi.awsnative.s3.Bucket", "aws-native"],
  ["com.pulumi.azurenative.resources.ResourceGroup", "azure-native"],
  ["com.pulumi.kubernetes.core.v1.Namespace", "kubernetes"],
  ["com.pulumiverse.time.Rotating", "time"],
])("%s is from %s", async (className, expected) => {
  expect(await last(`new ${className}("n");`)).toMatchObject({ kind: "resource", package: expected, name: "n" });
});

test.each([
  [`new Provider("p");`, [], true],
  [`new Provider("p", ProviderArgs.Empty);`, [], true],
  [`new Provider("p", ProviderArgs.builder().region("r").maxRetries(1).build());`, ["region", "maxRetries"], true],
  [`var a = ProviderArgs.builder().profile("p").build(); new Provider("p", a);`, ["profile"], true],
  [`new Provider("p", ProviderArgs.builder(defaults).build());`, [], false],
  [`var b = ProviderArgs.builder(); b.region("r"); new Provider("p", b.build());`, [], false],
])("the inputs of %s", async (body, given, complete) => {
  expect((await provider(body))?.inputs).toEqual({ given, complete });
});

test.each([
  ["CustomResourceOptions.Empty", true],
  ["CustomResourceOptions.builder().protect(true).build()", true],
  ["CustomResourceOptions.builder().provider(p).build()", false],
  ["CustomResourceOptions.builder().parent(this).build()", false],
  ["CustomResourceOptions.builder().resourceTransformations(a, b).build()", false],
  ["CustomResourceOptions.merge(a, CustomResourceOptions.Empty)", false],
  ["options()", false],
])("whether %s surely leaves the default provider", async (options, expected) => {
  expect(await last(`new Role("r", args, ${options});`)).toMatchObject({ name: "r", usesDefaultProvider: expected });
});

test("importId is the import option", async () => {
  expect(await last(`new Role("r", args, CustomResourceOptions.builder()\n.importId("x").build());`)).toMatchObject({
    options: { given: ["import"], complete: true },
    importOption: { line: 5, column: 2 },
  });
});

test("a waiver comment speaks for the statement below it", async () => {
  const { waiverComments, creatingApplies } = await facts(`/* safe-providers-ignore resource-in-apply -- late */
    var made = id
      .applyValue(v -> new Role(v));`);
  expect(waiverComments).toMatchObject([{ text: "safe-providers-ignore resource-in-apply -- late", targetLine: 5 }]);
  expect(creatingApplies).toMatchObject([{ within: "App.run", location: { line: 6, statementLine: 5 } }]);
});
