import { csharp, go, java, python, typescript } from "../policies/programs";
import { harnessFor } from "../policies/support";

const { check } = harnessFor("default-provider-region");

async function outcomeOf(files) {
  const { findings, notes } = await check({ ...files, "Pulumi.dev.yaml": "" });
  return findings.length > 0 ? "finding" : notes.length > 0 ? "note" : "nothing";
}

const inTs = (use, child = "{ parent: this }", own = "opts") =>
  typescript(`import * as acme from "acme";
class Site extends pulumi.ComponentResource {
  constructor(name: string, args: any, opts?: pulumi.ComponentResourceOptions) {
    super("acme:index:Site", name, args, ${own});
    const options = ${child};
    new aws.sqs.Queue("jobs", args, options);
  }
}
${use}`);
const inPython = (use, child = "ResourceOptions(parent=self)") =>
  python(`import acme
class Site(pulumi.ComponentResource):
    def __init__(self, name, opts=None):
        super().__init__("acme:index:Site", name, None, opts)
        aws.sqs.Queue("jobs", opts=${child})
${use}`);
const inGo = (use, declaration = "site := &Site{}", child = "pulumi.Parent(site)") =>
  go(`type Site struct{ pulumi.ResourceState }
func NewSite(ctx *pulumi.Context, name string, opts ...pulumi.ResourceOption) (*Site, error) {
  ${declaration}
  ctx.RegisterComponentResource("acme:index:Site", name, site, opts...)
  sqs.NewQueue(ctx, "jobs", nil, ${child})
  return site, nil
}
func main() { pulumi.Run(func(ctx *pulumi.Context) error { ${use}; return nil }) }`);
const inCsharp = (use) =>
  csharp(`return await Deployment.RunAsync(() => { ${use} });
class Site : ComponentResource {
  public Site(string name, ComponentResourceOptions? opts = null) : base("acme:index:Site", name, opts) {
    new Aws.Sqs.Queue("jobs", new(), new() { Parent = this });
  }
}`);
const inJava = (use) =>
  java(`public class App { public static void main(String[] args) { Pulumi.run(ctx -> { ${use} }); } }
class Site extends ComponentResource {
  Site(String name, ComponentResourceOptions opts) {
    super("acme:index:Site", name, opts);
    new Queue("jobs", QueueArgs.Empty, CustomResourceOptions.builder().parent(this).build());
  }
}`);
const EAST = `new aws.Provider("east", { region: "us-east-1" })`;

test.each([
  ["no options", "finding", inTs(`new Site("a", {});`)],
  ["options with no provider", "finding", inTs(`new Site("a", acme.args, { protect: acme.flag });`)],
  ["spread options", "finding", inTs(`new Site("a", {});`, "{ ...opts, parent: this }")],
  ["merged options", "finding", inTs(`new Site("a", {});`, "pulumi.mergeOptions(opts, { parent: this })")],
  [
    "a provider that nobody passes",
    "finding",
    inTs(`new Site("a", {});`, "{ parent: this, provider: opts?.provider }"),
  ],
  ["a provider that only others get", "finding", inTs(`${EAST};\nnew Site("a", {});`)],
  ["a parent that has none", "finding", inTs(`new Site("b", {}, { parent: new Site("a", {}) });`)],
  [
    "a bare component",
    "finding",
    typescript(`new aws.sqs.Queue("q", {}, { parent: new pulumi.ComponentResource("a:b:C", "c") });`),
  ],
  ["awsx", "finding", typescript(`new (require("@pulumi/awsx").ec2.Vpc)("main");`)],
  ["a provider", "nothing", inTs(`new Site("a", {}, { providers: [${EAST}] });`)],
  ["a map of providers", "nothing", inTs(`new Site("a", {}, { providers: { aws: ${EAST} } });`)],
  ["a provider of its own", "nothing", inTs(`new Site("a", {});`, undefined, `{ provider: ${EAST} }`)],
  ["a provider that is set later", "nothing", inTs(`const o = {};\no.provider = ${EAST};\nnew Site("a", {}, o);`)],
  [
    "a provider from a subclass",
    "nothing",
    inTs(`class East extends Site { constructor() { super("a", {}, { provider: ${EAST} }); } }\nnew East();`),
  ],
  [
    "options that a helper fills",
    "nothing",
    inTs(`function fill(o) { o.provider = ${EAST}; }\nconst o = {};\nfill(o);\nnew Site("a", {}, o);`),
  ],
  ["options that are assigned", "nothing", inTs(`new Site("a", {}, Object.assign({}, { provider: ${EAST} }));`)],
  ["a library's options", "note", inTs(`new Site("a", {}, acme.options());`)],
  ["a library's provider", "note", inTs(`new Site("a", {}, { provider: acme.provider });`)],
  ["a library's parent", "note", inTs(`new Site("a", {}, { parent: new acme.Account("a", {}, { protect: true }) });`)],
  ["spread arguments", "note", inTs(`new Site(...acme.all);`)],
  ["no caller in sight", "note", inTs(`acme.run(Site);`)],

  ["Python", "finding", inPython(`Site("a")`)],
  ["Python, merged", "finding", inPython(`Site("a")`, "ResourceOptions.merge(opts, ResourceOptions(parent=self))")],
  ["Python, a provider", "nothing", inPython(`Site("a", opts=ResourceOptions(providers=[aws.Provider("p")]))`)],
  ["Python, a dict", "nothing", inPython(`Site("a", ResourceOptions(providers=dict(aws=aws.Provider("p"))))`)],
  ["Python, a library's options", "note", inPython(`Site("a", acme.options())`)],
  ["Python, unknown keywords", "note", inPython(`Site("a", **acme.more)`)],
  ["Go", "finding", inGo(`NewSite(ctx, "a", pulumi.Protect(true))`)],
  ["Go, appended", "finding", inGo(`NewSite(ctx, "a")`, "site := new(Site)", "append(opts, pulumi.Parent(site))...")],
  ["Go, a provider", "nothing", inGo(`p, _ := aws.NewProvider(ctx, "p", nil); NewSite(ctx, "a", pulumi.Providers(p))`)],
  [
    "Go, a map",
    "nothing",
    inGo(
      `p, _ := aws.NewProvider(ctx, "p", nil); NewSite(ctx, "a", pulumi.ProviderMap(map[string]pulumi.ProviderResource{"aws": p}))`,
    ),
  ],
  ["Go, unknown options", "note", inGo(`NewSite(ctx, "a", sync.Options()...)`, "var site Site")],
  ["C#", "finding", inCsharp(`new Site("a");`)],
  [
    "C#, a stack",
    "finding",
    csharp(`class Whole : Stack { Whole() { new Aws.Sqs.Queue("a", new(), new() { Parent = this }); } }`),
  ],
  ["C#, a provider", "nothing", inCsharp(`new Site("a", new() { Providers = { new Aws.Provider("p") } });`)],
  [
    "C#, an added provider",
    "nothing",
    inCsharp(`var o = new ComponentResourceOptions(); o.Providers.Add(new Aws.Provider("p")); new Site("a", o);`),
  ],
  ["C#, a library's options", "note", inCsharp(`new Site("a", Acme.Options());`)],
  ["Java", "finding", inJava(`new Site("a", ComponentResourceOptions.builder().protect(true).build());`)],
  ["Java, no options", "finding", inJava(`new Site("a", ComponentResourceOptions.Empty);`)],
  [
    "Java, a provider",
    "nothing",
    inJava(`new Site("a", ComponentResourceOptions.builder().providers(new com.pulumi.aws.Provider("p")).build());`),
  ],
])("resources in a component, with %s: %s", async (_, outcome, files) => {
  expect(await outcomeOf(files)).toBe(outcome);
});

test.each([
  ["", "finding"],
  [', options: { provider: "${elsewhere}" }', "note"],
])("a YAML resource under a parent of another package%s: %s", async (options, outcome) => {
  const program = `name: app\nruntime: yaml\nresources:
  group: { type: "random:RandomPet"${options} }
  jobs: { type: "aws:sqs:Queue", options: { parent: "\${group}" } }`;
  expect(await outcomeOf({ "Pulumi.yaml": program })).toBe(outcome);
});

const opening = (namespaces, code) =>
  csharp(
    `${namespaces.map((name) => `using ${name};`).join(" ")}\nreturn await Deployment.RunAsync(() => { ${code} });`,
  );
const CLUSTER = `new Cluster("c", new ClusterArgs());`;

test.each([
  ["a well-known class", "finding", opening(["Bogus", "Pulumi.Aws.S3"], `new Bucket("b");`)],
  ["any other class", "finding", opening(["Bogus", "Pulumi.Aws.Ecs"], CLUSTER)],
  ["a program with a provider", "note", opening(["Bogus", "Pulumi.Aws.Ecs"], `new Aws.Provider("p"); ${CLUSTER}`)],
  ["two clouds", "note", opening(["Pulumi.Gcp.Container", "Pulumi.Aws.Ecs"], CLUSTER)],
  [
    "a resource with a provider",
    "nothing",
    opening(
      ["Bogus", "Pulumi.Aws.Ecs"],
      `new Cluster("c", new ClusterArgs(), new() { Provider = new Aws.Provider("p") });`,
    ),
  ],
  [
    "Java",
    "finding",
    java(`import com.acme.*; import com.pulumi.aws.ecs.*;
public class App { public static void main(String[] args) { Pulumi.run(ctx -> new Cluster("c", ClusterArgs.builder().build())); } }`),
  ],
  ["Python", "finding", python(`from acme import *\nfrom pulumi_aws.ecs import *\nCluster("c")`)],
])("beside an unknown namespace, %s: %s", async (_, outcome, files) => {
  expect(await outcomeOf(files)).toBe(outcome);
});
