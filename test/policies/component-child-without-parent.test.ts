import { markedLines } from "../harness/source";
import { csharp, go, java, python, typescript } from "./programs";
import { harnessFor } from "./support";

const { preview, check } = harnessFor("component-child-without-parent");
const site = (body: string, more = "") =>
  typescript(`class Site extends pulumi.ComponentResource {
  constructor(name: string, args: any, opts?: pulumi.ComponentResourceOptions) {
    super("acme:index:Site", name, {}, opts);
    ${body}
  }
}
${more}`);

test.each(
  Object.entries({
    "TypeScript's options": site(`const order = { dependsOn: [] }, own = { parent: this }, late: any = {};
    late.parent = this;
    new aws.sqs.Queue("a"); // FINDING
    new aws.sqs.Queue("b", args, { ...order, protect: true }); // FINDING
    new aws.sqs.Queue("c", {}, pulumi.mergeOptions(order, { protect: true })); // FINDING
    new aws.sqs.Queue("d", {}, { parent: undefined }); // FINDING
    args.names.map((name) => new aws.sqs.Queue(name)); // FINDING
    new aws.sqs.Queue("e", {}, { ...own });
    new aws.sqs.Queue("f", {}, pulumi.mergeOptions(order, own));
    new aws.sqs.Queue("g", {}, { provider: args.provider });
    new aws.sqs.Queue("h", {}, opts);
    new aws.sqs.Queue("i", {}, { ...opts, protect: true });
    new aws.sqs.Queue("j", {}, late);
    const filled = {};
    args.adopt(this, filled);
    new aws.sqs.Queue("m", {}, filled);
    new aws.Provider("k", {});
    new pulumi.StackReference("network");
    new (require("@pulumi/random").RandomPet)("l");`),
    "TypeScript's invokes and reads": site(`aws.getRegion(); // FINDING
    aws.ec2.getVpcOutput({ id: args.vpcId }); // FINDING
    aws.sqs.Queue.get("a", args.id); // FINDING
    aws.getRegion({}, { parent: this });
    aws.getRegionOutput({}, opts);
    aws.getPartition(opts);
    aws.sqs.Queue.get("b", args.id, undefined, { parent: this });
    k8s.core.v1.Service.get("c", args.id, { parent: this });
    aws.iam.getPolicyDocumentOutput({ statements: [] });
    new k8s.helm.v3.Chart("d", {}, { parent: this }).getResource("v1/Service", "web");
    pulumi.getStack();`),
    "TypeScript's helpers and inner components": site(
      `new Inner("a", { size: args.size }); // FINDING
    new Inner("b", {}, { parent: this });
    new Inner("c", { owner: this });
    new Inner("d", {}, opts);
    onlyHere(); alsoOutside(); sharedRole();`,
      `class Inner extends Site {
  constructor(name, args, opts?) { super(name, args, opts); this.build(); }
  build() { new aws.sqs.Queue("e"); } // FINDING
  later() { new aws.sqs.Queue("f"); }
}
function onlyHere() { new aws.sqs.Queue("g"); } // FINDING
function alsoOutside() { new aws.sqs.Queue("h"); }
let role;
function sharedRole() { return (role ??= new aws.iam.Role("i", {})); }
class Plain { constructor() { new aws.sqs.Queue("j"); } }
alsoOutside(); aws.getRegion();`,
    ),
    "a stack whose transform gives providers": site(
      `new aws.sqs.Queue("a");`,
      `const provider = new aws.Provider("east");
pulumi.runtime.registerStackTransformation(({ props, opts }) => ({ props, opts: { ...opts, provider } }));`,
    ),
    Python: python(`class Site(pulumi.ComponentResource):
    def __init__(self, name, opts=None, **more):
        super().__init__("acme:index:Site", name, None, opts)
        order = ResourceOptions(depends_on=[])
        self.own = ResourceOptions(parent=self)
        aws.sqs.Queue("a") # FINDING
        aws.sqs.Queue("b", opts=ResourceOptions.merge(order, ResourceOptions(protect=True))) # FINDING
        aws.ec2.get_vpc(id=name) # FINDING
        aws.sqs.Queue.get("c", name) # FINDING
        aws.sqs.Queue("d", opts=self.own)
        aws.sqs.Queue("e", opts=ResourceOptions.merge(opts, order))
        aws.sqs.Queue("f", opts=ResourceOptions(protect=True).merge(self.own))
        aws.sqs.Queue("g", **more)
        aws.sqs.Queue("h", opts)
        aws.get_region(opts=pulumi.InvokeOptions(parent=self))
        aws.get_region(**more)
aws.sqs.Queue("i")`),
    Go: go(`type Site struct{ pulumi.ResourceState }
func NewSite(ctx *pulumi.Context, name string, opts ...pulumi.ResourceOption) (*Site, error) {
  site := &Site{}
  err := ctx.RegisterComponentResource("acme:index:Site", name, site, opts...)
  sqs.NewQueue(ctx, "a", nil, pulumi.Protect(true)) // FINDING
  aws.GetRegion(ctx, nil) // FINDING
  sqs.LookupQueue(ctx, &sqs.LookupQueueArgs{Name: name}) // FINDING
  sqs.NewQueue(ctx, "b", nil, pulumi.Parent(site))
  sqs.NewQueue(ctx, "c", nil, opts...)
  sqs.NewQueue(ctx, "d", nil, append(opts, pulumi.Protect(true))...)
  aws.GetRegion(ctx, nil, pulumi.Parent(site))
  awsconfig.GetRegion(ctx)
  return site, err
}
func run(ctx *pulumi.Context) error {
  sqs.NewQueue(ctx, "e", nil)
  return ctx.RegisterComponentResource("acme:index:Group", "group", &Site{})
}
func main() { pulumi.Run(run) }`),
    "C#": csharp(`return await Deployment.RunAsync<Whole>();
class Whole : Stack { public Whole() { new Aws.Sqs.Queue("top"); } }
class Site : ComponentResource {
  public Site(string name, ComponentResourceOptions opts) : base("acme:index:Site", name, opts) {
    new Aws.Sqs.Queue("a", new() { }); // FINDING
    var order = new CustomResourceOptions { Protect = true };
    new Aws.Sqs.Queue("b", new(), CustomResourceOptions.Merge(order, new() { RetainOnDelete = true })); // FINDING
    Aws.GetRegion.Invoke(); // FINDING
    Aws.Sqs.GetQueue.InvokeAsync(new() { Name = name }); // FINDING
    new Aws.Sqs.Queue("c", new(), new() { Parent = this });
    Aws.GetRegion.Invoke(new(), new InvokeOptions { Parent = this });
  }
}`),
    Java: java(`public class App { public static void main(String[] args) { Pulumi.run(ctx -> new Queue("top")); } }
class Site extends ComponentResource {
  Site(String name, ComponentResourceOptions opts) {
    super("acme:index:Site", name, opts);
    new Queue("a"); // FINDING
    AwsFunctions.getRegion(); // FINDING
    new Queue("b", QueueArgs.Empty, CustomResourceOptions.builder().parent(this).build());
    AwsFunctions.getRegion(null, new InvokeOptions(this, null, null));
  }
}`),
  }),
)("in %s", async (_, files) => {
  expect((await check(files)).places).toEqual(markedLines(files));
});

test("a preview asks for an alias beside the parent, except for an invoke", async () => {
  const files = site(`new aws.sqs.Queue("jobs");\naws.getRegion();`, `new Site("site", {});`);
  const [queue, invoke] = (await preview({ files })).map(({ message }) => message);
  expect(queue).toContain('index.ts:7: aws.sqs.Queue "jobs" in the component Site');
  expect(queue).toContain("aliases: [{ parent: pulumi.rootStackResource }]");
  expect(invoke).toContain("parent: this");
  expect(invoke).not.toContain("alias");
});

test("a preview leaves out a library's component that the program does not use", async () => {
  const library = site(`new aws.sqs.Queue("jobs");`, "export { Site };")["index.ts"];
  expect(await preview({ files: { "index.ts": 'import "./site";', "site.ts": library } })).toEqual([]);
});

test("passes lookups whose answer is the same for every provider", async () => {
  const files = site(`aws.getArn({ arn: args.arn }); aws.getPartitionOutput(); aws.getIpRanges({ services: [] });
    aws.iam.getPolicy({ arn: "arn:aws:iam::aws:policy/ReadOnlyAccess" });
    aws.iam.getPolicyOutput({ name: "AmazonEKSClusterPolicy" });
    aws.iam.Policy.get("p", "arn:aws:iam::aws:policy/ReadOnlyAccess");
    aws.cloudfront.getCachePolicy({ name: "Managed-CachingOptimized" });
    require("@pulumi/gcp").organizations.getIAMPolicy({ bindings: [] });
    require("@pulumi/gcp").organizations.getProject({ projectId: args.project });
    require("@pulumi/gcp").organizations.getProject({}); // FINDING
    aws.iam.getPolicy({ name: "deploy" }); // FINDING`);
  expect((await check(files)).places).toEqual(markedLines(files));
});

const inPython = (members, rest = "") =>
  python(`class Site(pulumi.ComponentResource):
    def __init__(self, name):
        super().__init__("acme:index:Site", name)
        self.build()
${members}
${rest}`);
const IN_HELPER = /in make, which the component \w+ uses.*pass the component to make .*parent[=:( ]+parent/is;

test.each([
  [
    "a method that the program calls",
    /in the component Site .*parent: this/s,
    typescript(
      `class Site extends pulumi.ComponentResource { add() { new aws.sqs.Queue("a"); } }\nnew Site("a").add();`,
    ),
  ],
  ["an arrow function", /parent: this/, site(`const make = () => new aws.sqs.Queue("a");\nmake();`)],
  ["a function with its own this", IN_HELPER, site(`function make() { new aws.sqs.Queue("a"); }\nmake();`)],
  [
    "an inner component with no options",
    /First make Plain take options/,
    site(
      `new Plain("a");`,
      `class Plain extends pulumi.ComponentResource { constructor(name) { super("a:b:Plain", name); } }`,
    ),
  ],
  [
    "a Python function",
    IN_HELPER,
    inPython(`    def build(self):\n        make()`, `def make():\n    aws.sqs.Queue("a")`),
  ],
  [
    "a Python static method",
    IN_HELPER,
    inPython(
      `    def build(self):\n        Site.make()\n    @staticmethod\n    def make():\n        aws.sqs.Queue("a")`,
    ),
  ],
  [
    "a Python method that is also called where nothing leads",
    /in the component Site .*parent=self/s,
    inPython(
      `    def build(self):\n        self.make()\n    def spare(self):\n        self.make()\n    def make(self):\n        aws.sqs.Queue("a")`,
    ),
  ],
  [
    "a Go method",
    /in the component Site .*pulumi.Parent\(<the component>\)/s,
    go(`type Site struct{ pulumi.ResourceState }
func NewSite(ctx *pulumi.Context) *Site { site := &Site{}; ctx.RegisterComponentResource("a:b:Site", "a", site); return site }
func (s *Site) Add(ctx *pulumi.Context) { sqs.NewQueue(ctx, "a", nil) }
func main() { NewSite(nil).Add(nil) }`),
  ],
  [
    "a C# static method",
    IN_HELPER,
    csharp(
      `class Site : ComponentResource { Site() : base("a:b:Site", "a") { Make(); } static void Make() => new Aws.Sqs.Queue("a"); }`,
    ),
  ],
  [
    "a C# field",
    /move it into the body of the component's constructor/,
    csharp(`class Site() : ComponentResource("a:b:Site", "a") { Aws.Sqs.Queue jobs = new("a"); }`),
  ],
  [
    "a Java method that another component calls",
    /in the component Site .*\.parent\(this\)/s,
    java(`class Site extends ComponentResource { void add() { new Queue("a"); } }
class Office extends ComponentResource { Office(Site site) { super("a:b:Office", "a"); site.add(); } }`),
  ],
])("names the place, and gives a fix that works there, in %s", async (_, words, files) => {
  expect((await check(files)).findings).toMatchObject([{ message: expect.stringMatching(words) }]);
});

test("a helper's finding is the same whichever component uses it", async () => {
  const files = site("make();", `function make() { new aws.sqs.Queue("a"); }`);
  expect((await check(files)).findings).toMatchObject([{ identity: 'aws.sqs.Queue "a" in make' }]);
});
