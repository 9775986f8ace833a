import { analyse, expectMarkedApplies } from "../../harness/source";
import { applying, AWS, BUCKET, COMPONENT, creating, HELPER, main, MODULE, PULUMI } from "./program";

type Case = [name: string, body: string, declarations?: string, ...imports: string[]];

const check = ([, ...parts]: Case) => expectMarkedApplies({ ...MODULE, "main.go": main(...parts) });
const table = (cases: Case[]) =>
  test.each(cases.map((each) => [each[0], each] as const))("%s", (_, each) => check(each));

const STORE = `type Store struct { ctx *pulumi.Context }
func (s *Store) Add(v string) error { _, err := s3.NewBucket(s.ctx, v, nil); return err }
func (s *Store) Size() int { return 0 }`;

describe("forms of apply", () =>
  table([
    ["ApplyT", creating(BUCKET)],
    ["ApplyTWithContext", `id.ApplyTWithContext(c, func(c context.Context, v string) { ${BUCKET} }) // FINDING`],
    ["on pulumi.All", `pulumi.All(id, id).ApplyT(func(all []any) { ${BUCKET} }).(pulumi.AnyOutput) // FINDING`],
    ["pulumix.Apply", `pulumix.Apply(id, func(v string) int { ${BUCKET} }) // FINDING`],
    ["pulumix with two Outputs", `pulumix.Apply2ContextErr(c, id, id, func(a, b string) { ${BUCKET} }) // FINDING`],
    ["pulumix with a type argument", `pulumix.Apply[Name](id, func(v Name) int { ${BUCKET} }) // FINDING`],
    ["pulumix with two", `pulumix.ApplyErr[string, *s3.Bucket](id, func(v string) { ${BUCKET} }) // FINDING`],
    ["an older SDK's ApplyString", `id.ApplyString(func(v string) string { ${BUCKET} }) // FINDING`],
    ["only the nearest of two", applying(creating(BUCKET))],
    ["both, where both create", creating(`${BUCKET}\n${creating(BUCKET)}`)],
    ["one link of a chain", `id.ApplyT(strings.ToLower).\nApplyT(func(v string) { ${BUCKET} }) // FINDING`],
    ["not the receiver", `b, _ := ${BUCKET}\nb.Arn.ApplyT(strings.ToLower)`],
    ["not another library's Apply", `plan.Apply(func() { ${BUCKET} })\nlo.Apply(id, func() { ${BUCKET} })`],
    [
      "not the program's own ApplyT",
      `Now{}.ApplyT(func() { ${BUCKET} })`,
      "type Now struct{}\nfunc (Now) ApplyT(f func()) { f() }",
    ],
  ]));

describe("what is a resource", () => {
  const imported = (name: string, call: string, path: string): Case => [name, creating(call), "", path];
  const silent = (name: string, call: string, ...imports: string[]): Case => [name, applying(call), "", ...imports];
  table([
    imported("an aliased import", `storage.NewBucket(ctx, v, nil)`, `storage "${AWS}/s3"`),
    imported("a dot import", `NewQueue(ctx, v, nil)`, `. "${AWS}/sqs"`),
    imported("azure-native", `web.NewWebApp(ctx, v, nil)`, `"github.com/pulumi/pulumi-azure-native-sdk/web/v3"`),
    imported("pulumiverse", `time.NewSleep(ctx, v, nil)`, `"github.com/pulumiverse/pulumi-time/sdk/go/time"`),
    imported("a third party", `vm.NewMachine(ctx, v, nil)`, `"github.com/acme/pulumi-cloud/sdk/v2/go/cloud/vm"`),
    imported("a hyphenated folder", `acmeaws.NewApp(ctx, v, nil)`, `"github.com/acme/pulumi-x/sdk/go/acme-aws"`),
    imported(
      "a package called v1",
      `v1.NewPod(ctx, v, nil)`,
      `"github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes/core/v1"`,
    ),
    imported("any module's NewX with XArgs", `kit.NewSite(ctx, v, &kit.SiteArgs{})`, `"example.org/go-kit"`),
    imported("any module's NewX with options", `kit.NewSite(ctx, v, a, pulumi.Parent(p))`, `"example.org/kit/v2"`),
    ["a read", creating(`s3.GetBucket(ctx, v, pulumi.ID(v), nil)`)],
    ["a read with a state", creating(`s3.GetBucket(ctx, v, id, &s3.BucketState{}, opts...)`)],
    ["a stack reference", creating(`pulumi.NewStackReference(ctx, v, nil)`)],
    ["a component", creating(`NewSite(ctx, v)`), COMPONENT],
    ["a registration", creating(`ctx.RegisterResource("acme:index:Thing", v, nil, &thing)`)],
    ["a constructor held in a variable", creating(`build := s3.NewBucket\nbuild(ctx, v, nil)`)],
    silent("not an invoke", `s3.LookupBucket(ctx, &s3.LookupBucketArgs{})\naws.GetRegionOutput(ctx, a, o, o)`),
    silent("not an invoke with options", `aws.GetRegion(ctx, nil, pulumi.Provider(p), pulumi.Parent(p))`),
    silent("not an invoke with variables", `aws.GetRegion(ctx, args, first, second)`),
    silent("not assets", `pulumi.NewFileAsset(v)\npulumi.NewAssetArchive(nil)\npulumi.NewResourceOptions(a, b, c)`),
    silent("not config", `config.New(ctx, "")\nconfig.GetObject(ctx, "a", &b)`, `"${PULUMI}/config"`),
    silent("not errors and args", `errors.New(v)\n_ = &s3.BucketArgs{Bucket: pulumi.String(v)}`),
    silent(
      "not a cloud SDK's client",
      `arm.NewClient(v, credential, nil)`,
      `"github.com/Azure/azure-sdk-for-go/sdk/arm"`,
    ),
    silent(
      "not the Automation API",
      `auto.NewStackLocalSource(c, v, ".")`,
      `"github.com/pulumi/pulumi/sdk/v3/go/auto"`,
    ),
    silent("not any NewX with a context", `kit.NewLogger(ctx, v, &kit.Settings{})`, `"example.org/kit"`),
    silent("not a name that nothing declares", `NewBucket(ctx, v, nil)`),
    silent("not another RegisterResource", `server.RegisterResource("a", v, handler)`),
    ["not the program's plain NewX", applying(`NewBucket(ctx, v, nil)`), "func NewBucket(a, b, c any) {}"],
  ]);
});

describe("calls", () =>
  table([
    ["a helper", creating("store(ctx)"), HELPER],
    ["a function as the callback", "id.ApplyT(store) // FINDING", HELPER],
    ["a variable as the callback", `f := func(v string) { ${BUCKET} }\nid.ApplyT(f) // FINDING`],
    ["a literal that is called", creating(`func() { ${BUCKET} }()`)],
    ["a deferred literal", creating(`defer func() { ${BUCKET} }()`)],
    ["a goroutine", creating(`go store(ctx)`), HELPER],
    ["not a literal that is only defined", applying(`later := func() { ${BUCKET} }\n_ = later`)],
    ["not a factory", applying("maker(ctx)"), `func maker(ctx *pulumi.Context) func() { return func() { ${BUCKET} } }`],
    [
      "a factory's closure",
      "id.ApplyT(maker(ctx)) // FINDING",
      `func maker(ctx *pulumi.Context) func(string) { return func(string) { ${BUCKET} } }`,
    ],
    [
      "a second result, and not the first",
      `read, write := pair(ctx)\n${applying("read()")}\n${creating("write()")}`,
      `func pair(ctx *pulumi.Context) (func(), func()) { return func() {}, func() { ${BUCKET} } }`,
    ],
    ["a named result", "id.ApplyT(maker()) // FINDING", `${HELPER}\nfunc maker() (f any) { f = store; return }`],
    ["recursion", creating("a(ctx)"), `func a(c any) { b(c) }\nfunc b(c any) { a(c); store(c) }\n${HELPER}`],
    ["not endless recursion", applying("a()"), "func a() { b() }\nfunc b() { a() }"],
    [
      "a higher-order helper, only for the caller that creates",
      `${creating("retry(store)")}\n${applying("retry(print)")}`,
      `${HELPER}\nfunc retry[T any](f func(T)) { f(zero) }`,
    ],
    [
      "a wrapper that is given a constructor, and not one that is given an invoke",
      `${creating("run(ctx, s3.NewBucket, v)")}\n${applying("run(ctx, s3.LookupBucket, v)")}`,
      "func run[F any](ctx *pulumi.Context, build F, name string) { build(ctx, name, nil) }",
    ],
    ["type arguments", creating("each[Site](store)"), `${HELPER}\nfunc each[T any](f func(T)) { f(zero) }`],
    [
      "a wrapper of ApplyT",
      "when(id, store)",
      `${HELPER}\nfunc when(o pulumi.Output, f any) {\no.ApplyT(f) // FINDING\n}`,
    ],
    ["a library that calls", creating(`group.Go(func() error { ${BUCKET} })`)],
    ["not a library that keeps", applying(`mux.HandleFunc("/", func() { ${BUCKET} })`)],
    ["a slice of steps", creating("steps := []func(any){}\nsteps = append(steps, store)\nsteps[i](ctx)"), HELPER],
    [
      "a map, by its key",
      `m := map[string]func(any){"a": store, "b": print}\n${creating(`m["a"](ctx)`)}\n${applying(`m["b"](ctx)`)}`,
      HELPER,
    ],
    ["switch and select", creating(`switch t := x.(type) {\ncase int:\nselect {\ncase <-c:\n${BUCKET}\n}\n}`)],
    ["a loop's header", creating(`for i := 0; i < 2; i, _ = ${BUCKET} {}`)],
  ]));

describe("methods", () =>
  table([
    ["of a literal", creating("s := &Store{ctx: ctx}\ns.Add(v)"), STORE],
    ["of a positional literal", creating("Store{ctx}.Add(v)"), STORE],
    ["of new and var", `a := new(Store)\nvar b Store\n${creating("a.Add(v)")}\n${creating("b.Add(v)")}`, STORE],
    ["not another method", applying("s := &Store{}\ns.Size()"), STORE],
    [
      "of a result",
      creating("s, err := open()\ns.Add(v)"),
      `${STORE}\nfunc open() (*Store, error) { return x[0], nil }`,
    ],
    [
      "of a library's result, by the declared type",
      creating("open().Add(v)"),
      `${STORE}\nfunc open() *Store { return lo.Must(x) }`,
    ],
    ["as the callback", "s := Store{}\nid.ApplyT(s.Add) // FINDING", STORE],
    [
      "of a parameter",
      "",
      `${STORE}\nfunc fill(all map[string]*Store) {\nfor _, s := range all {\n${creating("s.Add(v)")}\n}\n}`,
    ],
    [
      "of a field",
      "",
      `${STORE}\ntype App struct { store *Store }\nfunc (a App) Run() {\n${creating("a.store.Add(v)")}\n}`,
    ],
    ["of an embedded struct", creating("App{}.Add(v)"), `${STORE}\ntype App struct { *Store }`],
    [
      "not one that is overridden",
      applying("App{}.Add(v)"),
      `${STORE}\ntype App struct { Store }\nfunc (App) Add(string) {}`,
    ],
    ["of an asserted type", creating("all[0].(*Store).Add(v)"), STORE],
    ["of an alias", creating("Same{}.Add(v)"), `${STORE}\ntype Same = Store`],
    [
      "of a generic type",
      creating("Box[int]{}.Add(ctx)"),
      `type Box[T any] []T\nfunc (b Box[T]) Add(ctx T) { ${BUCKET} }`,
    ],
    [
      "of an interface's only implementation",
      "",
      `${STORE}\ntype Adder interface { Add(string) }\nfunc f(a Adder) {\n${creating("a.Add(v)")}\n}`,
    ],
    ["not of a type parameter", "", `${STORE}\nfunc f[Store any](s Store) {\n${applying("s.Add(v)")}\n}`],
    ["a function in a field", `h := Hooks{Done: store}\n${creating("h.Done(ctx)")}`, HELPER],
    ["a function put in a field", `h := &Hooks{}\nh.Done = func() { ${BUCKET} }\n${creating("h.Done()")}`],
  ]));

describe.each([
  ["a map", `if b, ok := kept[key]; ok { return b }\nb, _ := ${BUCKET}\nkept[key] = b\nreturn b`],
  ["a registry", `if b, ok := kept[key]; ok { return b }\nif known { kept[key], _ = ${BUCKET} }\npanic(key)`],
  ["an early return", `if kept != nil { return kept }\nkept, err = ${BUCKET}\nreturn kept`],
  ["a nil check", `if kept == nil { kept, _ = ${BUCKET} }\nreturn kept`],
  ["sync.Once", `once.Do(func() { kept, _ = ${BUCKET} })\nreturn kept`],
])("a function that keeps its resource with %s", (_, body) => {
  const shared = `func shared(key string) *s3.Bucket {\n${body}\n}`;
  table([
    ["creates it in a callback that is its only caller", creating(`shared("a")`), shared],
    ["has created it when the program calls it too", `shared("a")\n${applying(`shared("a")`)}`, shared],
  ]);
});

test("a function that returns what it is given, or else creates, keeps nothing", () => {
  const helper = `func orNew(given *s3.Bucket) *s3.Bucket {\nif given != nil { return given }\nb, _ := ${BUCKET}\nreturn b\n}`;
  return check(["", `orNew(nil)\n${creating("orNew(nil)")}`, helper]);
});

describe("scopes", () =>
  table([
    ["a variable named after its package", creating(`s3, err := ${BUCKET}`)],
    ["not a package that a variable hides", applying(`s3 := client()\n${BUCKET}`)],
    ["a package that is hidden later", `${creating(BUCKET)}\ns3 := client()`],
    ["a package that another block hides", creating(`if s3 := client(); s3 != nil {}\n${BUCKET}`)],
    ["not a function that a parameter hides", "", `${HELPER}\nfunc f(store func()) {\n${applying("store()")}\n}`],
    [
      "a parameter named after its type's package",
      "",
      `func f(pulumi *pulumi.Context) {\n${creating(`pulumi.RegisterResource("a", v, nil, r)`)}\n}`,
    ],
  ]));

describe("syntax that is newer than the grammar", () =>
  table([
    ["new with a value", creating(`a, b, c := new("x"), new(f(1)), new([]string{"a"})\nd := new(1)\n${BUCKET}`)],
    ["new with a type", creating(`a, b, c := new([]int), new(map[string]any), new(struct{})\n${BUCKET}`)],
    ["a generic method", creating("Kit{}.Make(ctx)"), `type Kit struct{}\nfunc (Kit) Make[T any](ctx T) { ${BUCKET} }`],
  ]));

describe("a finding", () => {
  const found = async (body: string, declarations = "") =>
    (await analyse({ ...MODULE, "main.go": main(body, declarations) })).creatingApplies[0];

  test("names a component by its constructor", async () => {
    const finding = await found("", `${COMPONENT}\nfunc (a *App) Run() {\n${applying(`NewSite(ctx, "docs")`)}\n}`);
    const created = { label: "NewSite", kind: "component", name: "docs" };
    expect(finding).toMatchObject({ method: "ApplyT", within: "App.Run", created });
  });

  test.each([
    ["count", `for _, each := range strings.Split(v, ",") { ${BUCKET} }`],
    ["count", `for i := 0; i < len(v); i++ { ${BUCKET} }`],
    ["existence", `if v != "" { ${BUCKET} }`],
    ["existence", `if v == "" { return nil }\n${BUCKET}`],
    ["existence", `switch { case v == "a": ${BUCKET} }`],
    ["name", `s3.NewBucket(ctx, fmt.Sprintf("logs-%s", v), nil)`],
    ["name", `NewSite(ctx, v)`],
    ["inputs", `s3.NewBucket(ctx, "logs", &s3.BucketArgs{Bucket: pulumi.String(v)})`],
    ["inputs", `parsed, err := parse(v)\nif err != nil { return err }\n${BUCKET}`],
    ["inputs", `if v == "" { return errors.New("empty") }\n${BUCKET}`],
  ])("says that the value decides the %s of %s", async (decides, body) => {
    expect((await found(applying(body), COMPONENT))?.decides).toBe(decides);
  });

  test("starts its statement where a waiver comment above it points", async () => {
    const comment = "// safe-providers-ignore resource-in-apply -- the count comes late";
    const body = `${comment}\nout := pulumi.All(\nid,\n).ApplyT(func(v []any) { ${BUCKET} })`;
    const { creatingApplies, waiverComments } = await analyse({ "main.go": main(body) });
    const line = waiverComments[0].targetLine;
    expect(creatingApplies[0].location).toMatchObject({ statementLine: line, line: line + 2 });
  });
});
