import { analyse, type Files, markedLines } from "../harness/source";
import { BUCKET, main, MODULE } from "./go/program";

/** Expects a finding on each line marked FINDING, a doubt on each marked DOUBT, and neither anywhere else. */
async function expectMarked(files: Files) {
  const { creatingApplies, unchecked, at } = await analyse(files);
  const doubts = Object.entries(files).map(([name, text]) => [
    name,
    text.replace(/ FINDING/g, "").replace(/ DOUBT/g, " FINDING"),
  ]);
  expect(creatingApplies.map(({ location }) => at(location)).sort()).toEqual(markedLines(files).sort());
  expect(unchecked.map(({ location }) => at(location)).sort()).toEqual(markedLines(Object.fromEntries(doubts)).sort());
}

describe("TypeScript", () => {
  const HEAD = `import * as aws from "@pulumi/aws"; import * as pulumi from "@pulumi/pulumi";
    const make = () => new aws.sns.Topic("t"), log = () => 1;
    interface Dns { point(): void }
    class Real implements Dns { point() { make(); } }
    class Quiet implements Dns { point() {} }\n`;
  const found = (call: string) => `\nout.apply(() => { ${call} }); // FINDING\n`;
  const silent = (call: string) => `\nout.apply(() => { ${call} });\n`;

  test.each([
    [
      "the implementation that is passed",
      `function a(d: Dns) {${found("d.point()")}} function b(d: Dns) {${silent("d.point()")}} a(new Real()); b(new Quiet());`,
    ],
    [
      "a helper, by what each callback gives it",
      `function use(d: Dns) { d.point(); }${found("use(new Real())")}${silent("use(new Quiet())")}`,
    ],
    ["an object literal", `function a(args: { dns: Dns }) {${found("args.dns.point()")}} a({ dns: { point: make } });`],
    ["an unknown implementation", `export function a(d: Dns) {\nout.apply(() => d.point()); // DOUBT\n}`],
    [
      "every implementation",
      `interface Cdn { add(): void } class A implements Cdn { add() { make(); } } class Off implements Cdn { add() { throw 1; } } export function a(c: Cdn) {${found("c.add()")}}`,
    ],
    [
      "a method of the same name elsewhere",
      `interface Pen { point(): void } export function a(p: Pen) {${silent("p.point()")}}`,
    ],
    [
      "an abstract method",
      `abstract class B { abstract go(): void; run() { this.go(); } } class X extends B { go() { make(); } } class Y extends B { go() {} } const run = (b: B) => b.run();${found("run(new X())")}${silent("run(new Y())")}`,
    ],
    [
      "an override that creates nothing",
      `class Dry extends Real { point() {} } function a(r: Real) {${silent("r.point()")}} a(new Dry());`,
    ],
    [
      "a constructor's argument, by object",
      `class Site { constructor(private dns: Dns) {} up() { this.dns.point(); } } const a = new Site(new Real()), b = new Site(new Quiet());${found("a.up()")}${silent("b.up()")}`,
    ],
    [
      "an argument that goes to a base",
      `class B { constructor(public f) {} } class X extends B { constructor(n, f) { super(f); } } const a = new X(log, make), b = new X(make, log);${found("a.f()")}${silent("b.f()")}`,
    ],
    [
      "an implementation with an apply of its own",
      `const late = () => ({ point() {${found("make()")}} }); function a(d: Dns) {${found("d.point()")}} a(late());`,
    ],
    [
      "a factory",
      `const pick = (f) => ({ run: f }); const dns = (): Dns => new Real();${found("pick(make).run()")}${silent("pick(log).run()")}${found("dns().point()")}`,
    ],
    [
      "a list",
      `const steps = [log, make], logs = [log];${found("steps.forEach((s) => s())")}${silent("logs.forEach((s) => s())")}${silent("steps[0]()")}${silent("steps.map((s) => s.name)")}`,
    ],
    ["a list around the apply", `[new Real()].forEach((d) => {${found("d.point()")}});`],
    ["a list that grows", `const steps = []; steps.push(make);${found("for (const s of steps.filter(Boolean)) s()")}`],
    [
      "a list in a field, by object",
      `class P { private all = []; add(s) { this.all.push(s); } run() { this.all.forEach((s) => s()); } } const a = new P(), b = new P(); a.add(make); b.add(log);${found("a.run()")}${silent("b.run()")}`,
    ],
    [
      "a map, by key",
      `const m = new Map([["a", make], ["b", log]]);${found(`m.get("a")!()`)}${silent(`m.get("b")!()`)}${found("for (const [k, f] of m) f()")}`,
    ],
    [
      "a registry, by key",
      `const all = {}; function register(k, f) { all[k] = f; } register("a", make); register("b", log);${found("all[kind]()")}${found("all.a()")}${silent(`all["b"]()`)}`,
    ],
    [
      "an object's entries",
      `const all = { [Kind.A]: make };${found("Object.entries(all).forEach(([k, f]) => f())")}${found("Object.values(all).map((f) => f())")}`,
    ],
    [
      "a field that is set later",
      `const hooks = {}; hooks.done = make; hooks.fail = log;${found("hooks.done()")}${silent("hooks.fail()")}`,
    ],
    [
      "further arguments",
      `const all = (...steps) => steps.forEach((s) => s());${found("all(log, make)")}${silent("all(log, log)")}`,
    ],
    [
      "the callback's own value",
      `const both = pulumi.all([new Quiet(), pulumi.output(new Real())]);\nboth.apply(([q, r]) => r.point()); // FINDING\nboth.apply(([q, r]) => q.point());`,
    ],
    ["functions that forward to each other", `function a(f) { b(f); } function b(f) { a(f);${found("f()")}} a(make);`],
    [
      "the last of many values",
      `let step; ${Array.from({ length: 300 }, (_, n) => `step = () => ${n};`).join("")} step = make;${found("step()")}`,
    ],
    [
      "more values than the limit",
      `let step; ${Array.from({ length: 2100 }, (_, n) => `step = () => ${n};`).join("")}\nout.apply(() => step()); // DOUBT`,
    ],
    ["an early return that creates", `let n; function a() { if (n) return make(); n = 2; } a();${found("a()")}`],
    [
      "a helper that fills in a default",
      `let n; function a() { n ??= 2; return make(); } function b() { if (!n) n = 2; make(); return n; } a(); b();${found("a()")}${found("b()")}`,
    ],
  ])("%s", (_, code) => expectMarked({ "index.ts": HEAD + code }));

  test("what a test passes does not hide the declared class", () =>
    expectMarked({
      "site.ts": `${HEAD}export function wire(d: Real) {${found("d.point()")}}`,
      "site.test.ts": `import { wire } from "./site"; class Fake { point() {} } wire(new Fake()); // pulumi`,
    }));

  test("a registry that another file fills", () =>
    expectMarked({
      "steps.ts": "export const steps = [];",
      "fill.ts": `${HEAD}import { steps } from "./steps"; steps.push(make);`,
      "index.ts": `import * as all from "./steps";${found("all.steps.forEach((s) => s())")}`,
    }));
});

describe("Python", () => {
  const HEAD = `import pulumi, pulumi_aws as aws
def make(): aws.sns.Topic("t")
def log(): pass
class Dns(Protocol):
    def point(self): ...
class Real:
    def point(self): make()
class Quiet:
    def point(self): pass\n`;
  const found = (call: string) => `out.apply(lambda _: ${call}) # FINDING\n`;
  const silent = (call: string) => `out.apply(lambda _: ${call})\n`;

  test.each([
    ["a protocol", `def a(d: Dns): ${found("d.point()")}def b(d: Dns): ${silent("d.point()")}a(Real()); b(Quiet())`],
    ["an unknown implementation", `def a(d: Dns): out.apply(lambda _: d.point()) # DOUBT`],
    [
      "an abstract method",
      `class B(ABC):\n    @abstractmethod\n    def go(self): pass\nclass X(B):\n    def go(self): make()\ndef a(b: B): ${found("b.go()")}`,
    ],
    [
      "a constructor's argument",
      `class S:\n    def __init__(self, d): self.d = d\n    def up(self): self.d.point()\na = S(Real()); b = S(d=Quiet())\n${found("a.up()")}${silent("b.up()")}`,
    ],
    [
      "a data class's field",
      `@dataclass\nclass H:\n    name: str\n    run: Callable\na = H("a", make); b = H("b", run=log)\n${found("a.run()")}${silent("b.run()")}`,
    ],
    [
      "a list that is passed",
      `def run(steps):\n    for name, s in steps: s()\n${found(`run([("a", make)])`)}${silent(`run([("a", log)])`)}`,
    ],
    [
      "a registry",
      `ALL = {}\ndef register(k, f): ALL[k] = f\nregister("a", make); register("b", log)\n${found("ALL[kind]()")}${found(`ALL.get("a")()`)}${silent(`ALL["b"]()`)}`,
    ],
    [
      "a decorator's registry",
      `ALL = {}\ndef on(k):\n    def add(f):\n        ALL[k] = f\n        return f\n    return add\n@on("a")\ndef go(): make()\n${found("[f() for f in ALL.values()]")}`,
    ],
    ["the callback's own value", `pulumi.Output.all(a=Real()).apply(lambda v: v["a"].point()) # FINDING`],
    [
      "a mapping's declared values",
      `class B(Protocol):\n    def go(self): ...\nclass X:\n    def go(self): make()\ndef a(all: dict[str, B]): ${found("all[k].go()")}`,
    ],
    [
      "a helper that fills in a default",
      `def a():\n    global n\n    if n is None:\n        n = 2\n    make()\n    return n\na()\n${found("a()")}`,
    ],
  ])("%s", (_, code) => expectMarked({ "__main__.py": HEAD + code }));
});

describe("Go", () => {
  const TYPES = `func create() { ${BUCKET} }
    func log() {}
    type Dns interface { Point() }
    type Real struct{}
    func (r *Real) Point() { create() }
    type Quiet struct{}
    func (Quiet) Point() {}\n`;
  const found = (call: string) => `\nid.ApplyT(func(v string) error { ${call}; return nil }) // FINDING\n`;
  const silent = (call: string) => found(call).replace(" // FINDING", "");

  test.each([
    [
      "an interface",
      "a(&Real{}); b(Quiet{})",
      `func a(d Dns) {${found("d.Point()")}}\nfunc b(d Dns) {${silent("d.Point()")}}`,
    ],
    ["an unknown implementation", "", `func a(d Dns) {${found("d.Point()").replace("FINDING", "DOUBT")}}`],
    [
      "a map in a field",
      `a(router{map[string]Dns{"x": &Real{}, "y": Quiet{}}})`,
      `type router struct{ all map[string]Dns }\nfunc a(r router) {${found(`r.all["x"].Point()`)}${silent(`r.all["y"].Point()`)}}`,
    ],
    [
      "a constructor's argument",
      `a := NewSite(&Real{}); b := NewSite(Quiet{})${found("a.Up()")}${silent("b.Up()")}`,
      `type Site struct{ dns Dns }\nfunc NewSite(d Dns) *Site { return &Site{dns: d} }\nfunc (s *Site) Up() { s.dns.Point() }`,
    ],
    [
      "an embedded interface",
      `a := Logged{Dns: &Real{}}; b := Logged{Dns: Quiet{}}${found("a.Point()")}${silent("b.Point()")}`,
      "type Logged struct{ Dns }",
    ],
    [
      "a slice in a field",
      `a := &P{}; b := &P{}; a.Add(create); b.Add(log)${found("a.Run()")}${silent("b.Run()")}`,
      `type P struct{ all []func() }\nfunc (p *P) Add(f func()) { p.all = append(p.all, f) }\nfunc (p *P) Run() { for _, f := range p.all { f() } }`,
    ],
    [
      "a registry",
      `register("a", create); register("b", log)${found("all[v]()")}${silent(`all["b"]()`)}`,
      `var all = map[string]func(){}\nfunc register(k string, f func()) { all[k] = f }`,
    ],
    [
      "further arguments",
      `${found("run(log, create)")}${silent("run(log, log)")}`,
      "func run(all ...func()) { for _, f := range all { f() } }",
    ],
    [
      "a function's own type",
      `var a Dns = Fn(create); var b Dns = Fn(log)${found("a.Point()")}${silent("b.Point()")}`,
      "type Fn func()\nfunc (f Fn) Point() { f() }",
    ],
    [
      "a helper that fills in a default",
      `a()${found("a()")}`,
      "func a() *int {\nif n == nil { n = new(int) }\ncreate()\nreturn n\n}",
    ],
  ])("%s", (_, body, declarations) => expectMarked({ ...MODULE, "main.go": main(body, TYPES + declarations) }));

  test("a package variable that another file sets", () =>
    expectMarked({
      ...MODULE,
      "hook.go": "package main\nvar hook func()",
      "main.go": main(`hook = create${found("hook()")}`, TYPES),
    }));
});

describe("C#", () => {
  const TYPES = `interface IDns { void Point(); }
    class Real : IDns { public void Point() { new Pulumi.Aws.S3.Bucket("b"); } }
    class Quiet : IDns { public void Point() { } }
    class Site(IDns dns) { public Action Done { get; set; } public void Up() { dns.Point(); } public void End() { Done(); } }`;
  const found = (call: string) => `\no.Apply(v => { ${call}; }); // FINDING\n`;
  const silent = (call: string) => found(call).replace(" // FINDING", "");

  test.each([
    [
      "an interface",
      `void A(IDns d) {${found("d.Point()")}} void B(IDns d) {${silent("d.Point()")}} A(new Real()); B(new Quiet());`,
    ],
    ["an unknown implementation", `void A(IDns d) {${found("d.Point()").replace("FINDING", "DOUBT")}}`],
    [
      "a constructor's argument",
      `var a = new Site(new Real()); var b = new Site(new Quiet());${found("a.Up()")}${silent("b.Up()")}`,
    ],
    [
      "a property",
      `var a = new Site(null) { Done = new Real().Point }; var b = new Site(null) { Done = () => { } };${found("a.End()")}${silent("b.End()")}`,
    ],
    [
      "a list",
      `var a = new List<IDns>(); a.Add(new Real()); var b = new List<IDns> { new Quiet() };${found("a.ForEach(d => d.Point())")}${silent("foreach (var d in b) d.Point()")}`,
    ],
    ["an index", `var a = new IDns[] { new Quiet(), new Real() };${found("a[1].Point()")}${silent("a[0].Point()")}`],
    ["a dictionary", `var a = new Dictionary<string, Action>(); a["x"] = () => new Real().Point();${found("a[v]()")}`],
  ])("%s", (_, code) => expectMarked({ "Program.cs": `using Pulumi;\n${code}\n${TYPES}` }));
});

describe("Java", () => {
  const TYPES = `interface Dns { void point(); }
    class Real implements Dns { public void point() { new com.pulumi.aws.s3.Bucket("b"); } }
    class Quiet implements Dns { public void point() { } }
    class Site { private final Dns dns; Site(Dns dns) { this.dns = dns; } void up() { dns.point(); } }
    record Pair(String name, Dns dns) { }`;
  const found = (call: string) => `\no.applyValue(v -> { ${call}; }); // FINDING\n`;
  const silent = (call: string) => found(call).replace(" // FINDING", "");

  test.each([
    [
      "an interface",
      `a(new Real()); b(new Quiet()); } void a(Dns d) {${found("d.point()")}} void b(Dns d) {${silent("d.point()")}`,
    ],
    ["an unknown implementation", `} void a(Dns d) {${found("d.point()").replace("FINDING", "DOUBT")}`],
    [
      "a constructor's argument",
      `var a = new Site(new Real()); var b = new Site(new Quiet());${found("a.up()")}${silent("b.up()")}`,
    ],
    [
      "overloads that only types tell apart",
      `${found("tag(v)").replace("FINDING", "DOUBT")}} void tag(Map m) {} void tag(List l) { new Real().point();`,
    ],
    ["an index", `var a = List.of(new Quiet(), new Real());${found("a.get(1).point()")}${silent("a.get(0).point()")}`],
    [
      "a record",
      `var a = new Pair("a", new Real()); var b = new Pair("b", new Quiet());${found("a.dns().point()")}${silent("b.dns().point()")}`,
    ],
    [
      "a list",
      `List<Dns> a = new ArrayList<>(); a.add(new Real()); List<Dns> b = List.of(new Quiet());${found("a.forEach(d -> d.point())")}${silent("for (Dns d : b) d.point()")}`,
    ],
    [
      "a map",
      `Map<String, Runnable> a = new HashMap<>(); a.put("x", () -> new Real().point()); a.put("y", () -> { });${found(`a.get("x").run()`)}${silent(`a.get("y").run()`)}`,
    ],
  ])("%s", (_, code) => expectMarked({ "App.java": `class App { void run() { ${code} } }\n${TYPES}` }));
});
