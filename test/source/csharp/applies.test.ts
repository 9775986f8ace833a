import { analyse, expectMarkedApplies } from "../../harness/source";

const USINGS = `using System;
using System.Linq;
using Pulumi;
using Pulumi.Aws.S3;
using Aws = Pulumi.Aws;
`;
const PROJECT = { "infra.csproj": `<Project Sdk="Microsoft.NET.Sdk" />` };

/** Each case is one file of top-level statements and classes. */
const check = (_: string, body: string) => expectMarkedApplies({ ...PROJECT, "Program.cs": USINGS + body });
const inCallback = (code: string) => `output.Apply(v => { ${code} });`;

describe("what counts as a resource", () => {
  test.each([
    ["an open namespace's class", `new Bucket("b", new BucketArgs { Acl = v });`],
    ["a name alone", `new Bucket("b");`],
    ["target-typed arguments", `new Bucket("b", new() { Acl = v });`],
    ["named arguments", `new Bucket(args: new BucketArgs(), name: "b");`],
    ["an alias", `new Aws.Iam.Role(v, args);`],
    ["a full name", `new Pulumi.Gcp.Storage.Bucket(v, args);`],
    ["global::", `new global::Pulumi.Gcp.Storage.Bucket(v, args);`],
    ["Pulumiverse", `new Pulumiverse.Time.Sleep(v);`],
    ["a third party's provider", `new Acme.PulumiPackage.Dns.Zone(v, new() { Ttl = 1 });`],
    ["a package's component", `new Acme.Web.Site(v, new Acme.Web.SiteArgs());`],
    ["a package's class with options", `new Acme.Web.Site(v, null, new ComponentResourceOptions());`],
    ["a provider", `new Aws.Provider("p");`],
    ["a read", `Bucket.Get("b", v);`],
    ["a qualified read", `Aws.Iam.Role.Get(name: "r", id: v);`],
    ["a stack reference", `new StackReference(v);`],
    ["a target-typed variable", `Bucket b = new("b");`],
    ["a target-typed assignment", `Bucket? b = null; b = v == "" ? null : new("b");`],
    ["a target-typed item", `var all = new List<Bucket> { new("b") };`],
    ["a target-typed argument", `all.Add(new("b", new BucketArgs()));`],
    ["a collection expression", `Bucket[] all = [new("b")];`],
    ["an interpolation", `Log.Info($"{new Bucket("b").Id}");`],
    ["an initialiser's value", `return new { Made = new Bucket("b") };`],
    ["a switch arm", `return v switch { "a" => new Bucket("b"), _ => null };`],
    ["a conditional section", `\n#if DEBUG\nnew Bucket("b");\n#endif\n`],
  ])("%s", async (_, code) => {
    const { creatingApplies } = await analyse({ "Program.cs": USINGS + inCallback(code) });
    expect(creatingApplies).toHaveLength(1);
  });

  test.each([
    ["Uri", `new Uri("https://" + v);`],
    ["exceptions", `throw new InvalidOperationException(v); throw new ResourceException(v, null);`],
    ["files and text", `new FileInfo(v); new StreamReader(v); new Regex(v); new StringBuilder(v); new Guid(v);`],
    ["threading", `new CancellationTokenSource(v); new SemaphoreSlim(v); new PeriodicTimer(v); new BufferedStream(v);`],
    ["a hook", `new ResourceHook("after", Handle);`],
    ["assets", `new FileAsset(v); new StringAsset(v); new FileArchive(v); new Pulumi.RemoteAsset(v);`],
    ["Config", `new Config(v); new Pulumi.Config(v);`],
    ["arguments", `new BucketArgs { Acl = v }; new Aws.S3.Inputs.BucketWebsiteArgs(); new CustomResourceOptions();`],
    ["invokes", `GetBucket.Invoke(new() { Bucket = v }); Aws.GetRegion.InvokeAsync();`],
    ["a qualified library class", `new System.Net.Mail.MailAddress(v); new Amazon.S3.AmazonS3Client(v, new());`],
    ["generic classes", `new KeyValuePair<string, Tags>(v, new()); new HashSet<string>(v);`],
    ["an identity provider", `new Azure.Identity.TokenProvider(v);`],
    ["the Automation API", `new Pulumi.Automation.ConfigValue(v);`],
    ["another Get", `cache.Get("b", v); Environment.Get("b", v);`],
    ["a lambda that is only made", `Func<Bucket> later = () => new Bucket("b"); return later;`],
    ["a local function that is not called", `void Make() => new Bucket("b");`],
    ["nameof", `return nameof(Bucket.Get);`],
  ])("not %s", (name, code) => check(name, inCallback(code)));

  test.each([
    ["a name alone beside an unknown namespace", "using Acme.Text;", `new Slug(v);`, 0],
    ["a name alone beside a library", "using Amazon.S3;", `new Grantee(v);`, 0],
    ["a client and its options", "using Azure.Storage.Blobs;", `new BlobServiceClient(v, new() { });`, 0],
    ["the whole shape beside an unknown namespace", "using Acme.Text;", `new Bucket(v, new BucketArgs());`, 1],
    ["arguments in a variable", "using Acme.Text;", `var a = new BucketArgs(); new Bucket(v, a);`, 1],
    ["a bucket's name alone beside a library", "using Amazon.S3;", `new Bucket(v);`, 1],
    ["a class alias", "using Store = Pulumi.Gcp.Storage.Bucket;", `new Store(v);`, 1],
  ])("%s", async (_, using, code, count) => {
    const { creatingApplies } = await analyse({ "Program.cs": using + USINGS + inCallback(code) });
    expect(creatingApplies).toHaveLength(count);
  });
});

describe("callbacks", () => {
  test.each([
    ["async", `output.Apply(async v => { await Task.Delay(1); return new Bucket("b"); }); // FINDING`],
    ["type arguments and ?.", `output?.Apply<Bucket>(v => new Bucket("b")); // FINDING`],
    ["delegate", `output.Apply(delegate (string v) { return new Bucket("b"); }); // FINDING`],
    ["a named argument", `output.Apply(func: v => new Bucket("b")); // FINDING`],
    ["a method group", `output.Apply(Make); // FINDING\nstatic Bucket Make(string v) => new(v);`],
    ["a variable", `Func<string, Bucket> make = v => new Bucket(v);\noutput.Apply(make); // FINDING`],
    ["the nearest only", `a.Apply(x =>\n b.Apply(y => new Bucket("b"))); // FINDING`],
    ["one link of a chain", `new Bucket("a").Id.Apply(x => x)\n.Apply(x => new Bucket(x)) // FINDING\n.Apply(x => x);`],
    ["LINQ", `output.Apply(all => all.Where(x => x != "").Select(x => new Bucket(x)).ToList()); // FINDING`],
    ["a query", `output.Apply(all => from x in all let n = x select new Bucket(n)); // FINDING`],
    ["Task.Run", `output.Apply(v => Task.Run(() => new Bucket(v))); // FINDING`],
    ["a library's method group", `output.Apply(Convert.FromBase64String).Apply(Unknown);`],
    ["Invoke", `Action make = () => new Bucket("b");\noutput.Apply(v => make.Invoke()); // FINDING`],
    [
      "a helper that calls what it is given",
      `T Retry<T>(Func<T> work) => work.Invoke();
       output.Apply(v => Retry(() => new Bucket(v))); // FINDING
       output.Apply(v => Retry(() => v));`,
    ],
    [
      "a factory",
      `Func<string, Bucket> Factory() => v => new Bucket(v);
       output.Apply(v => Factory());
       output.Apply(Factory()); // FINDING`,
    ],
    [
      "recursion",
      `void Even(int n) => Odd(n); void Odd(int n) { Even(n); new Bucket("b"); } void Spin() => Spin();
       output.Apply(n => Even(n)); // FINDING
       output.Apply(n => Spin());`,
    ],
    ["a shadowed name", `void Make() => new Bucket("b");\nvoid Run(Action Make) => output.Apply(v => Make());`],
    ["an iterator", `IEnumerable<Bucket> All() { yield return new("b"); }\noutput.Apply(v => All()); // FINDING`],
  ])("%s", check);
});

describe("classes", () => {
  test.each([
    [
      "a component with an indirect base",
      `output.Apply(v => new Site(v)); // FINDING
       class Site : Base { public Site(string name) : base(name) {} }
       abstract class Base(string name) : ComponentResource("x:y:Z", name), IDisposable {}`,
    ],
    [
      "a subclass of a provider's class",
      `output.Apply(v => new Logs(v)); // FINDING
       output.Apply(v => new Failure(v));
       class Logs(string name) : Bucket(name, new BucketArgs()) {}
       class Failure(string text) : Exception(text), ISerializable {}`,
    ],
    ["the program's own Bucket", `output.Apply(v => new Bucket("b"));\nrecord Bucket(string Name);`],
    ["the program's own enum and interface", `output.Apply(v => Kind.Get("a", v));\nenum Kind { A } interface I {}`],
    [
      "constructors, chained and inherited",
      `output.Apply(v => new Maker()); // FINDING
       output.Apply(v => new Maker(1, 2));
       output.Apply(v => new Heir(v)); // FINDING
       class Maker { public Maker() : this("b") {} Maker(string n) { new Bucket(n); } public Maker(int a, int b) {} }
       class Heir : Maker { public Heir(string a, string b = "") {} }`,
    ],
    [
      "field initialisers, but not static ones",
      `output.Apply(v => new Eager()); // FINDING
       output.Apply(v => new Shared());
       class Eager { readonly Bucket bucket = new("b"); }
       class Shared { static Bucket bucket = new("b"); }`,
    ],
    [
      "overloads",
      `output.Apply(v => Tools.Make(v));
       output.Apply(v => Tools.Make(v, 1, 2)); // FINDING
       static class Tools { public static string Make(string v) => v;
         public static Bucket Make(string v, int a, params int[] more) => new(v); }`,
    ],
    [
      "overloads that differ in a primitive",
      `class A { void Tag(int n) {} void Tag(string name) => new Bucket(name);
         void Run(int count) {
           output.Apply(v => Tag(1));
           output.Apply(v => Tag(count));
           output.Apply(v => Tag("b")); // FINDING
         } }`,
    ],
    [
      "a lazy property that is also read outside any callback",
      `class A { Bucket Logs => logs ??= new Bucket("b");
         void Run() { Use(Logs); output.Apply(v => Logs.Id); } }`,
    ],
    [
      "a delegate that a constructor or an initialiser is given",
      `new Site(v => new Bucket(v), new Hooks { OnReady = v => new Bucket(v) });
       class Hooks { public Action<string> OnReady { get; set; } }
       class Site { readonly Predicate<string> make;
         public Site(Predicate<string> given, Hooks hooks) {
           make = given;
           output.Apply(v => make(v)); // FINDING
           output.Apply(v => hooks.OnReady(v)); // FINDING
         } }`,
    ],
    [
      "implicit this, base and an override",
      `abstract class Base {
         protected void Make() => new Bucket("b");
         protected abstract void Hook();
         void Run() => output.Apply(v => Hook()); // FINDING
       }
       class Site : Base {
         protected override void Hook() => base.Make();
         void A() => output.Apply(v => Make()); // FINDING
         void B() => output.Apply(this.Hook); // FINDING
       }`,
    ],
    [
      "receivers whose class is evident",
      `class Maker { public void Make() => new Bucket("b"); }
       interface IMaker { void Make(); }
       class Site(Maker injected) {
         readonly Maker field;
         Maker Property { get; }
         void Run(Maker given, IMaker any, List<Maker> all, dynamic other) {
           Maker found = services.GetService<Maker>();
           output.Apply(v => injected.Make()); // FINDING
           output.Apply(v => this.field.Make()); // FINDING
           output.Apply(v => Property?.Make()); // FINDING
           output.Apply(v => given.Make()); // FINDING
           output.Apply(v => found.Make()); // FINDING
           output.Apply(v => ((Maker)other).Make()); // FINDING
           output.Apply(v => { if (other is Maker m) m.Make(); }); // FINDING
           output.Apply(v => all.ForEach(each => each.Make())); // FINDING
           output.Apply(v => { foreach (var each in all) each.Make(); }); // FINDING
           output.Apply(v => any.Make());
           output.Apply(v => other.Make());
         }
       }`,
    ],
    [
      "properties",
      `class Site {
         Bucket Fresh => new("b");
         Bucket Lazy { get { return made ??= new Bucket("b"); } }
         Bucket Bucket { get; } = new("b");
         void Run(Site other) {
           output.Apply(v => Fresh.Id); // FINDING
           output.Apply(v => other.Lazy); // FINDING
           output.Apply(v => Bucket.Id);
           output.Apply(v => Bucket = new Bucket(v)); // FINDING
           output.Apply(v => Bucket.Get("b", v)); // FINDING
         }
       }`,
    ],
    [
      "nested classes and type parameters",
      `class Outer {
         void Run() => output.Apply(v => Inner.Make()); // FINDING
         void Other<Bucket>() => output.Apply(v => new Bucket(v));
         static class Inner { public static void Make() => new Bucket("b"); }
       }`,
    ],
    [
      "extension methods",
      `var bucket = new Bucket("b");
       output.Apply(v => bucket.Protect(v)); // FINDING
       output.Apply(v => v.AsBucket()); // FINDING
       output.Apply(v => Extensions.Protect(bucket, v)); // FINDING
       output.Apply(v => bucket.Add(v)); // FINDING
       output.Apply(v => unknown.Add(v));
       output.Apply(v => new Plain().Protect(v));
       class Plain {}
       static class Extensions {
         public static void Protect(this Bucket b, string v) => new BucketPolicy(v, new());
         public static void Add(this Bucket b, string v) => new BucketPolicy(v, new());
         public static Bucket AsBucket(this string name) => new(name);
       }`,
    ],
    [
      "an extension block",
      `output.Apply(v => v.AsBucket()); // FINDING
       static class Extensions { extension(string name) { public Bucket AsBucket() => new(name); } }`,
    ],
    [
      "the program's own Apply",
      `new Pipeline().Apply(v => new Bucket(v));
       "text".Apply(v => new Bucket(v));
       new Bucket("a").Id.Apply(v => new Bucket(v)); // FINDING
       class Pipeline { public void Apply(Action<string> step) => step(""); }
       static class Fluent { public static T Apply<T>(this T self, Action<T> work) { work(self); return self; } }`,
    ],
    [
      "an Apply of the program's own that takes no function",
      `output.Apply(v => new Bucket(v)); // FINDING
       spec.Apply(provider);
       static class K8s { public static void Apply(this Spec spec, Aws.Provider p) => new Bucket("b"); }`,
    ],
    [
      "a wrapper around Apply",
      `static class Outputs {
         public static void Then(this Output<string> o, Func<string, Bucket> work) => o.Apply(work); // FINDING
         static void Run(Output<string> id) => id.Then(v => new Bucket(v));
       }`,
    ],
  ])("%s", check);
});

describe("other files", () => {
  const maker = (namespace: string, body = `new Pulumi.Aws.S3.Bucket("b")`) =>
    `namespace ${namespace}; public static class Tools { public static void Make() => ${body}; }`;
  const call = "output.Apply(v => Tools.Make());";
  test.each([
    ["a using", { "A.cs": `using Acme.Lib; ${call} // FINDING`, "lib/B.cs": maker("Acme.Lib") }],
    ["a namespace that is not open", { "A.cs": call, "B.cs": maker("Acme.Lib") }],
    [
      "an enclosing namespace",
      {
        "A.cs": `namespace Acme { namespace App { class A { void F() => ${call} } } } // FINDING`,
        "B.cs": maker("Acme"),
      },
    ],
    [
      "the nearer of two classes",
      {
        "A.cs": `using Lib; namespace App; class A { void F() => ${call} }`,
        "B.cs": maker("Lib"),
        "C.cs": maker("App", "Log()"),
      },
    ],
    [
      "a relative using",
      {
        "A.cs": `namespace Acme.App; using Lib; class A { void F() => ${call} } // FINDING`,
        "B.cs": maker("Acme.Lib"),
      },
    ],
    ["using static", { "A.cs": `using static Lib.Tools; output.Apply(v => Make()); // FINDING`, "B.cs": maker("Lib") }],
    [
      "global usings",
      {
        "A.cs": `${call} // FINDING\na.Apply(v => new Role(v)); // FINDING\na.Apply(v => new G.Dns.Zone(v)); // FINDING`,
        "B.cs": maker("Lib"),
        "Usings.cs": "global using Lib; global using Pulumi.Aws.Iam; global using G = Pulumi.Gcp;",
      },
    ],
    [
      "usings in the project file",
      {
        "infra.csproj": `<Project><ItemGroup><Using Include="Pulumi.Gcp" Alias="G" /><Using Include="Lib.Tools" Static="true" /></ItemGroup></Project>`,
        "Directory.Build.props": `<Project><ItemGroup><Using Include="Pulumi.Aws.Iam" /></ItemGroup></Project>`,
        "A.cs": `a.Apply(v => Make()); // FINDING\na.Apply(v => new Role(v)); // FINDING\na.Apply(v => new G.Dns.Zone(v)); // FINDING`,
        "B.cs": maker("Lib"),
      },
    ],
    [
      "a partial class",
      {
        "A.cs": `partial class Site { void Run() => output.Apply(v => Make()); } // FINDING`,
        "B.cs": `partial class Site { void Make() => new Pulumi.Aws.S3.Bucket("b"); }`,
      },
    ],
    [
      "an extension method that is not in scope",
      {
        "A.cs": `output.Apply(v => v.Store());`,
        "B.cs": `using Lib; class B { void F() => output.Apply(v => v.Store()); } // FINDING`,
        "C.cs": `namespace Lib; static class E { public static void Store(this string v) => new Pulumi.Aws.S3.Bucket(v); }`,
      },
    ],
    [
      "a namespace under Pulumi",
      {
        "A.cs": `namespace Pulumi.Mine; class A : ComponentResource {
          void F() => a.Apply(v => new Aws.S3.Bucket(v)); // FINDING
          void G() => a.Apply(v => new A()); // FINDING
          void H() => a.Apply(v => new Plain(v));
        } record Plain(string V);`,
      },
    ],
    [
      "a package that shares the program's root namespace",
      {
        "infra.csproj": `<Project><ItemGroup><PackageReference Include="Acme.Naming" /></ItemGroup></Project>`,
        "A.cs": `using Pulumi.Aws.S3; namespace Acme.Infra; class A { void F() => a.Apply(v => new Slug(v)); }`,
      },
    ],
  ])("%s", (_, files) => expectMarkedApplies({ ...PROJECT, ...files }));
});

test.each([
  ["count", `foreach (var x in v) new Bucket("b");`],
  ["count", `for (var i = 0; i < v.Length; i++) new Bucket("b");`],
  ["count", `v.Split(",").Select(x => new Bucket("b"));`],
  ["count", `return from x in v select new Bucket("b");`],
  ["existence", `if (v == "") return; new Bucket("b");`],
  ["existence", `switch (v) { case "a": new Bucket("b"); break; }`],
  ["existence", `return v is null ? null : new Bucket("b");`],
  ["name", `var (a, b) = v; new Bucket($"b-{a}");`],
  ["inputs", `foreach (var x in known) new Bucket(x, new() { Acl = v });`],
])("the value decides the %s: %s", async (decides, code) => {
  const { creatingApplies } = await analyse({ "Program.cs": USINGS + inCallback(code) });
  expect(creatingApplies.map((each) => each.decides)).toEqual([decides]);
});
