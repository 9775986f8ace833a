import { analyse } from "../../harness/source";
import { applying, AWS, BUCKET, COMPONENT, main, PROJECT, PULUMI } from "./program";

async function lastOf(body: string, declarations = "", ...imports: string[]) {
  const { constructions } = await analyse({ ...PROJECT, "main.go": main(body, declarations, ...imports) }, ".");
  return constructions.filter(({ label }) => !label.includes("Register")).at(-1)!;
}

test.each([
  [AWS, "aws.NewProvider", "provider", "aws"],
  [`${AWS}/iam`, "iam.NewOpenIdConnectProvider", "resource", "aws"],
  [`${AWS}/cognito`, "cognito.NewProvider", "resource", "aws"],
  ["github.com/pulumi/pulumi-aws-native/sdk/go/aws/sqs", "sqs.NewQueue", "resource", "aws-native"],
  ["github.com/pulumi/pulumi-azure-native-sdk/v3", "pulumiazurenativesdk.NewProvider", "provider", "azure-native"],
  ["github.com/pulumi/pulumi-azure-native-sdk/web/v3", "web.NewWebApp", "resource", "azure-native"],
  ["github.com/pulumiverse/pulumi-time/sdk/go/time", "time.NewRotating", "resource", "time"],
  ["github.com/pulumi/pulumi-terraform-provider/sdks/go/dns/v3/dns", "dns.NewProvider", "provider", undefined],
])("%s: %s is a %s of %s", async (path, label, kind, pulumiPackage) => {
  const made = await lastOf(`${label}(ctx, "a", nil)`, "", `"${path}"`);
  expect([made.label, made.kind, made.package, made.name]).toEqual([label, kind, pulumiPackage, "a"]);
  expect(label).toMatch(new RegExp(`New${made.className}$`));
});

describe("inputs", () => {
  const provider = (args: string) => `aws.NewProvider(ctx, "a", ${args})`;
  test.each([
    ["nil", provider("nil"), [], true],
    ["a literal", provider(`&aws.ProviderArgs{Region: r, Profile: nil}`), ["region"], true],
    ["a variable", `args := aws.ProviderArgs{Profile: p}\n${provider("&args")}`, ["profile"], true],
    ["a field set later", `args := &aws.ProviderArgs{}\nargs.Region = r\n${provider("args")}`, [], false],
    ["a struct that is handed on", `args := &aws.ProviderArgs{}\nfill(ctx, args)\n${provider("args")}`, [], false],
    ["a struct that is overwritten", `args := &aws.ProviderArgs{}\n*args = other\n${provider("args")}`, [], false],
    ["a result", provider("built()"), [], false],
    ["a package's variable", provider("shared"), [], false],
  ])("%s", async (_, body, given, complete) => {
    const declarations = `var shared = &aws.ProviderArgs{}
      func built() *aws.ProviderArgs { a := &aws.ProviderArgs{}; a.Region = r; return a }`;
    expect((await lastOf(body, declarations)).inputs).toEqual({ given, complete });
  });
});

describe("options", () => {
  const bucket = (options: string) => `s3.NewBucket(ctx, "a", nil, ${options})`;
  test.each([
    ["none", BUCKET, [], true],
    ["harmless ones", bucket("pulumi.Protect(true), pulumi.DependsOn(all)"), ["protect", "dependsOn"], true],
    ["a provider", bucket("pulumi.Provider(p)"), ["provider"], false],
    ["a nil provider", bucket("pulumi.Provider(nil)"), [], true],
    ["a map of providers", bucket("pulumi.ProviderMap(m)"), ["providers"], false],
    ["a composite", bucket("pulumi.Composite(pulumi.Parent(p))"), ["parent"], false],
    ["transforms", bucket("pulumi.Transforms(t)"), ["transforms"], false],
    ["a slice", `o := []pulumi.ResourceOption{pulumi.Protect(true)}\n${bucket("o...")}`, ["protect"], true],
    ["append", `var o []pulumi.ResourceOption\no = append(o, pulumi.Parent(p))\n${bucket("o...")}`, ["parent"], false],
    ["a helper's", bucket("inRegion()..."), ["provider"], false],
    ["a package's variable", bucket("shared..."), [], false],
    ["a field", bucket("app.opts..."), [], false],
    ["a parameter", `func(o ...pulumi.ResourceOption) { ${bucket("o...")} }()`, [], false],
    ["a stack transform", `ctx.RegisterStackTransformation(t)\n${BUCKET}`, [], false],
  ])("%s", async (_, body, given, usesDefaultProvider) => {
    const declarations = `var shared []pulumi.ResourceOption
      func inRegion() []pulumi.ResourceOption { return []pulumi.ResourceOption{pulumi.Provider(p)} }`;
    expect(await lastOf(body, declarations)).toMatchObject({ options: { given }, usesDefaultProvider });
  });

  test("an import is located", async () => {
    const { location, importOption } = await lastOf(bucket(`\npulumi.Import(pulumi.ID("logs"))`));
    expect(importOption).toMatchObject({ line: location.line + 1, column: 1 });
  });
});

describe("a name", () => {
  const named = (name: string) => `b, err := ${BUCKET}\naws.NewProvider(ctx, ${name}, nil)`;
  const inFunction = (parameter: string, name: string) => `func f(${parameter}) { aws.NewProvider(ctx, ${name}, nil) }`;
  const originOf = async (body: string, declarations = "") => {
    const imports = [`"${PULUMI}/config"`, `f "fmt"`];
    return (await lastOf(body, `type Args struct { Id pulumi.IDOutput; Name string }\n${declarations}`, ...imports))
      .nameFrom?.origin;
  };

  test.each([
    ["Sprintf", named(`fmt.Sprintf("p-%s", b.Arn)`)],
    ["an aliased Sprint", named(`"p-" + f.Sprint(b.ID())`)],
    ["a variable", `n := strings.ToLower(fmt.Sprintf("%v", id))\n${named("n")}`],
    ["Join", named(`strings.Join([]string{"p", fmt.Sprint(id)}, "-")`)],
    ["pulumi.Sprintf", named(`fmt.Sprint(pulumi.Sprintf("%s", a))`)],
    ["an asserted result", named(`fmt.Sprint(a.ApplyT(g).(pulumi.StringOutput))`)],
    ["a secret", named(`fmt.Sprint(config.New(ctx, "").RequireSecret("a"))`)],
    ["a stack reference", `r, _ := pulumi.NewStackReference(ctx, "a", nil)\n${named(`fmt.Sprint(r.GetOutput(k))`)}`],
    ["a parameter", "", inFunction("b *s3.Bucket", "fmt.Sprint(b.Arn)")],
    ["a parameter's field", "", inFunction("args *Args", "fmt.Sprint(args.Id)")],
    [
      "a helper's result",
      "",
      `func build() (*s3.Bucket, error) { if a { return nil, err }; return ${BUCKET} }
      func f() { made, err := build(); aws.NewProvider(ctx, fmt.Sprint(made.Bucket), nil) }`,
    ],
  ])("holds a stringified Output through %s", async (_, body, declarations = "") => {
    expect(await originOf(body, declarations)).toBe("stringified-output");
  });

  test.each([
    ["directly", applying(named("v"))],
    ["through a conversion and +=", applying(`n := "p-"\nn += string(v)\n${named("n")}`)],
    ["through an assertion", `pulumi.All(id).ApplyT(func(all []any) { ${named("all[0].(string)")} })`],
    ["through a helper", applying("f(v)"), inFunction("region string", "region")],
    ["as a plain struct's field", `id.ApplyT(func(rule s3.BucketRule) { ${named("fmt.Sprint(rule.Id)")} })`],
  ])("is built from an apply's value %s", async (_, body, declarations = "") => {
    expect(await originOf(body, declarations)).toBe("apply-value");
  });

  test.each([
    ["config", named(`fmt.Sprintf("p-%s", config.Require(ctx, "region"))`)],
    ["the stack's name, inside an apply", applying(named(`"p-" + ctx.Stack()`))],
    ["an invoke's result", `r, _ := aws.GetRegion(ctx, nil)\n${named("fmt.Sprint(r.Name)")}`],
    ["a wrapped string", named(`fmt.Sprint(pulumi.String("a"))`)],
    ["a plain field", "", inFunction("args Args", "fmt.Sprint(args.Name)")],
    ["an SDK's plain struct", "", inFunction("rule *s3.BucketRule", "fmt.Sprint(*rule.Id)")],
    ["an SDK's plain struct, unformatted", "", inFunction("rule *s3.BucketRule", `"p-" + rule.Name`)],
    ["an input that may be plain", "", inFunction("region pulumi.StringInput", "fmt.Sprint(region)")],
    ["a variable that hides an Output", `{\nid := "a"\n${named("fmt.Sprint(id)")}\n}`],
  ])("is plain when it comes from %s", async (_, body, declarations = "") => {
    expect(await originOf(body, declarations)).toBeUndefined();
  });

  test("of a component is the one that its constructor is given", async () => {
    const made = await lastOf(`NewSite(ctx, fmt.Sprint(id))`, COMPONENT);
    expect(made).toMatchObject({ className: "Site", kind: "component", nameFrom: { origin: "stringified-output" } });
  });
});
