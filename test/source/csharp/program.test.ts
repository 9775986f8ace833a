import { analyse, expectMarkedApplies } from "../../harness/source";

const APPLY = `output.Apply(v => new Pulumi.Aws.S3.Bucket(v));`;
const project = (items = "") => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>`;
const live = (name: string) => `public class ${name} { public ${name}() { ${APPLY} } } // FINDING`;
const dead = (name: string) => `public class ${name} { public ${name}() { ${APPLY} } }`;
const BASE = { "infra/Pulumi.yaml": "name: p\nruntime: dotnet\n", "infra/infra.csproj": project() };

test.each([
  [
    "the stack that the program names, and no other",
    {
      "infra/Program.cs": `class Program { static Task<int> Main() => Pulumi.Deployment.RunAsync<Used>(); }`,
      "infra/stacks/Used.cs": `${live("Used")}\n${dead("Beside")}`,
      "infra/Unused.cs": dead("Unused"),
    },
  ],
  ["top-level statements in any file", { "infra/Go.cs": `new Used();\nclass X {}`, "infra/Used.cs": live("Used") }],
  [
    "referenced projects, through one another",
    {
      "infra/infra.csproj": project(`<ProjectReference Include="..\\a\\a.csproj" />`),
      "infra/Program.cs": `new Used();`,
      "a/a.csproj": project(`<ProjectReference Include="../b/b.csproj" /><ProjectReference Include="../a/a.csproj" />`),
      "b/b.csproj": project(),
      "b/Used.cs": live("Used"),
      "c/c.csproj": project(),
      "c/Used.cs": dead("Used"),
    },
  ],
  [
    "linked files, with the project's usings",
    {
      "infra/infra.csproj": project(`<Compile Include="../shared/**/*.cs" /><Using Include="Pulumi.Aws.S3" />`),
      "infra/Program.cs": `new Used();`,
      "shared/x/Used.cs": `class Used { Used() { output.Apply(v => new Bucket(v)); } } // FINDING`,
    },
  ],
  [
    "no build output, removed files or tests",
    {
      "infra/infra.csproj": project(`<Compile Remove="old\\**;Draft.cs" />`),
      "infra/Program.cs": `new Used();`,
      "infra/obj/Used.cs": dead("Used"),
      "infra/old/deep/Used.cs": dead("Used"),
      "infra/Draft.cs": dead("Used"),
      "infra/tests/tests.csproj": project(),
      "infra/tests/Program.cs": APPLY,
    },
  ],
  [
    "a class that is used through an extension method or a global using",
    {
      "infra/Program.cs": `name.Store(); Make();`,
      "infra/Usings.cs": `global using static Tools;`,
      "infra/E.cs": `static class E { public static void Store(this string s) { ${APPLY} } } // FINDING`,
      "infra/Tools.cs": `static class Tools { public static void Make() { ${APPLY} } } // FINDING`,
    },
  ],
  [
    "every class, when the program finds them by reflection",
    { "infra/Program.cs": `Run(typeof(Program).Assembly.GetTypes());`, "infra/Found.cs": live("Found") },
  ],
  [
    "the project that main names",
    {
      "infra/Pulumi.yaml": "name: p\nruntime: dotnet\nmain: ../app/app.csproj\n",
      "infra/Program.cs": APPLY,
      "app/app.csproj": project(),
      "app/Program.cs": `${APPLY} // FINDING`,
    },
  ],
])("a preview covers %s", (_, files) => expectMarkedApplies({ ...BASE, ...files }, "infra"));

test("a project file that is not XML is reported, and the files beside it are covered", async () => {
  const facts = await analyse({ ...BASE, "infra/infra.csproj": "<Project", "infra/Program.cs": APPLY }, "infra");
  expect(facts).toMatchObject({ creatingApplies: [{}], unchecked: [{ cause: "manifest" }] });
});

test.each([
  ["infra.fsproj", "is written in F#"],
  ["infra.vbproj", "is written in Visual Basic"],
  ["README.md", "has no .csproj file"],
  ["infra.csproj", "has no C# files"],
])("a program with only %s is reported as unchecked", async (name, reason) => {
  const { unchecked } = await analyse({ "Pulumi.yaml": "name: p\nruntime: dotnet\n", [name]: "" }, ".");
  expect(unchecked.map((each) => each.reason)).toEqual([expect.stringContaining(reason)]);
});

test.each([
  ["file directives", `#:package Pulumi@3.*\n#:property Nullable=enable\n`],
  ["collection expressions", `int[] a = [], b = [1, 2,], c = [.. a, .. F()]; F([[1], []], x ? [G()] : [], y ?? []);`],
  ["a property's field", `class A { string N { get => field ??= F(); set; } public required int M { get; init; } }`],
  ["null-conditional assignment", `a?.B = F(); a?[0] = F();`],
  [
    "an extension block",
    `static class E { extension<T>(List<T> all) where T : class { public bool None => F(all); } }`,
  ],
  ["a directive in an expression", `F(new() { A = G(),\n#if X\n B = G(),\n#else\n B = H(),\n#endif\n });`],
  ["a lambda with defaults", `var f = (int a = 1, params int[] b) => G();`],
  ["allows ref struct", `void F<T>() where T : allows ref struct { G(); }`],
])("recent syntax hides nothing: %s", (_, code) =>
  expectMarkedApplies({
    "Program.cs": code.startsWith("#") ? `${code}${APPLY} // FINDING` : `${APPLY} // FINDING\n${code}`,
  }),
);

test("an apply is found after a broken statement", async () => {
  const { creatingApplies } = await analyse({ "Program.cs": `class A { void F() { int = = 1;\n${APPLY} } }` });
  expect(creatingApplies).toHaveLength(1);
});

test("a lazy property keeps its resource in `field`", () =>
  expectMarkedApplies({
    "Program.cs": `using Pulumi.Aws.Sns;
var shared = new Shared();
new Topic("first").Arn.Apply(arn => shared.Alarms.Arn); // FINDING
new Topic("second").Arn.Apply(arn => shared.Audit.Arn); // FINDING
class Shared {
  public Topic Alarms => field ??= new("alarms", new() { DisplayName = "alarms" });
  public Topic Audit { get { return field ??= new("audit"); } set => field = value; }
}`,
  }));
