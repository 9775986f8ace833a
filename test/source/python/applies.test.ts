import { analyse, expectMarkedApplies, type Files } from "../../harness/source";

const HEAD = "import pulumi\nimport pulumi_aws as aws\n";
const BUCKET = `aws.s3.Bucket("b")`;
const MAKE = `def make(value):\n    ${BUCKET}\n`;

const check = (source: string | Files) =>
  expectMarkedApplies(typeof source === "string" ? { "__main__.py": HEAD + source } : source);

describe("what counts as a resource", () => {
  test.each([
    ["an aliased package", "", BUCKET],
    ["a package by its full name", "import pulumi_gcp.storage", `pulumi_gcp.storage.Bucket("b")`],
    ["an aliased submodule", "import pulumi_aws.s3 as store", `store.Bucket("b")`],
    ["a module imported from", "from pulumi_aws import s3", `s3.Bucket("b")`],
    ["a class imported from", "from pulumi_aws.s3 import (Bucket as Box)", `Box("b")`],
    ["a wildcard import", "from pulumi_gcp.storage import *", `Bucket("b")`],
    ["Pulumiverse", "import pulumiverse_time as time", `time.Sleep("s")`],
    ["a third party's provider", "import acme_pulumi_dns as dns", `dns.zones.Zone("z", domain=v)`],
    ["a name by keyword", "", `aws.s3.Bucket(resource_name="b")`],
    ["a chart's name by keyword", "from pulumi_kubernetes.helm.v3 import Chart", `Chart(release_name="c", config=v)`],
    ["a library's component as a base", "import acme_pulumi\nclass Site(acme_pulumi.BaseComponent): pass", `Site("s")`],
    ["spread arguments", "", "aws.s3.Bucket(**v)"],
    ["a class in a variable", "Box = aws.s3.Bucket", `Box("b")`],
    [
      "a wildcard's class in a local variable",
      "from pulumi_gcp.storage import *\ndef make():\n    Box = Bucket\n    Box('b')",
      "make()",
    ],
    ["a provider", "", `aws.Provider("p")`],
    ["a read", "", `aws.s3.Bucket.get("b", v)`],
    ["a read by keywords", "", `aws.s3.Bucket.get(resource_name="b", id=v)`],
    ["a stack reference", "", "pulumi.StackReference(v)"],
    ["a bare component", "", `pulumi.ComponentResource("a:b:C", "c")`],
    ["a component", "class Site(pulumi.ComponentResource): pass", `Site("s")`],
    ["a generic indirect base", "class A[T](pulumi.ComponentResource): pass\nclass B(Mixin, A[int]): pass", `B("b")`],
    ["a subclass of a provider's class", "class Logs(aws.s3.Bucket): pass", `Logs("b")`],
    ["a dynamic resource", "from pulumi.dynamic import Resource\nclass Row(Resource): pass", `Row("r")`],
    ["a library's class with options", "from acme import Site", `Site("s", opts=pulumi.ResourceOptions(protect=True))`],
  ])("%s", (_, setUp, code) => check(`${setUp}\nout.apply(lambda v: ${code}) # FINDING`));

  test.each([
    ["Pulumi's errors", "", `pulumi.RunError("no")`],
    ["an asset", "", `pulumi.FileAsset("a")`],
    ["config", "", `pulumi.Config("aws")`],
    ["options", "", "pulumi.ResourceOptions(v)"],
    ["arguments", "", "aws.s3.BucketWebsiteArgs(v)"],
    ["an invoke", "", `aws.s3.get_bucket("b")`],
    ["an invoke's result", "", `aws.s3.GetBucketResult("b")`],
    ["an output type", "", "aws.s3.outputs.BucketWebsite(v)"],
    ["an enum", "", "aws.ec2.InstanceType(v)"],
    ["a holder with no name", "import pulumi_docker as docker", "docker.ImageRegistry(server=v)"],
    ["a holder filled by position", "import pulumi_docker as docker", "docker.ImageRegistry(v, v, v)"],
    ["a chart's options", "import pulumi_kubernetes as k8s", `k8s.helm.v3.ChartOpts("nginx", version=v)`],
    ["an AWS SDK client", "import boto3", `boto3.resource("s3").Bucket(v)`],
    ["a policy", "import pulumi_policy", `pulumi_policy.PolicyPack("p")`],
    ["the Automation API", "from pulumi import automation", `automation.Stack("s", v)`],
    ["a team's library", "import pulumi_helpers", `pulumi_helpers.Naming("s")`],
    ["a subclass of its plain class", "import acme_pulumi_utils as u\nclass Settings(u.Schema): pass", "Settings(v)"],
    ["a dynamic provider", "class Rows(pulumi.dynamic.ResourceProvider): pass", "Rows()"],
    ["a plain class with a resource's name", "class Bucket: pass", `Bucket("b")`],
    ["config beside a wildcard", "from pulumi import *\nfrom pulumi_gcp.storage import *", `Config("gcp")`],
  ])("not %s", (_, setUp, code) => check(`${setUp}\nout.apply(lambda v: ${code})`));
});

describe("callbacks that create a resource", () => {
  test.each([
    ["a named function", `${MAKE}out.apply(make) # FINDING`],
    ["a keyword", `${MAKE}out.apply(func=make, run_with_unknowns=True) # FINDING`],
    ["an unbound apply", `${MAKE}pulumi.Output.apply(out, make) # FINDING`],
    ["a chain on many lines", `${MAKE}(pulumi.Output.all(a, b)\n  .apply(str)\n  .apply( # FINDING\n make))`],
    ["a continued line", `${MAKE}out \\\n  .apply(make) # FINDING`],
    ["partial", `from functools import partial as bind\n${MAKE}out.apply(bind(make, 1)) # FINDING`],
    ["partial of a class", `import functools\nout.apply(functools.partial(aws.s3.Bucket, acl="x")) # FINDING`],
    ["a list comprehension", `out.apply(lambda v: [${BUCKET} for x in v if x]) # FINDING`],
    ["a dict comprehension", `out.apply(lambda v: {x: ${BUCKET} for x in v}) # FINDING`],
    ["a generator", `out.apply(lambda v: list(${BUCKET} for x in v)) # FINDING`],
    ["map", `${MAKE}out.apply(lambda v: list(map(make, v))) # FINDING`],
    ["a data frame's rows", `${MAKE}out.apply(lambda v: v.apply(make, axis=1)) # FINDING`],
    ["an f-string", `out.apply(lambda v: f"{aws.s3.Bucket('b')}") # FINDING`],
    ["an async function", `async ${MAKE}async def go(v):\n    await make(v)\nout.apply(go) # FINDING`],
    ["recursion", `def a(v):\n    b(v)\ndef b(v):\n    a(v)\n    ${BUCKET}\nout.apply(a) # FINDING`],
    ["a decorated function", `@retry(3)\n${MAKE}out.apply(make) # FINDING`],
    ["a closure from a factory", `def factory():\n    return lambda v: ${BUCKET}\nout.apply(factory()) # FINDING`],
    ["a callback parameter", `${MAKE}def later(then):\n    out.apply(then) # FINDING\nlater(then=make)`],
    [
      "a helper that calls its argument",
      `${MAKE}def run(f): f(1)\nout.apply(lambda v: run(make)) # FINDING\nout.apply(lambda v: run(print))`,
    ],
    ["a table of functions", `${MAKE}table = {Kind.A: make}\nout.apply(lambda v: table[v](v)) # FINDING`],
    ["a table filled later", `${MAKE}table = {}\ntable["a"] = make\nout.apply(lambda v: table.get(v)(v)) # FINDING`],
    ["a global", `${MAKE}def pick():\n    global chosen\n    chosen = make\nout.apply(chosen) # FINDING`],
    [
      "a nonlocal",
      `${MAKE}def f():\n    g = None\n    def pick():\n        nonlocal g\n        g = make\n    out.apply(g) # FINDING`,
    ],
    ["a name bound in a block", `${MAKE}if flag:\n    chosen = make\nout.apply(chosen) # FINDING`],
    ["a walrus", `${MAKE}[(chosen := make) for x in xs]\nout.apply(chosen) # FINDING`],
    [
      "match, try and with",
      `def f(v):\n  match v:\n    case [x]:\n      try: pass\n      except E:\n        with a as b: ${BUCKET}\nout.apply(f) # FINDING`,
    ],
    ["only the nearest apply", `a.apply(lambda x:\n  b.apply(lambda y: ${BUCKET})) # FINDING`],
    ["syntax newer than the grammar", `def f[T = int](v: T):\n    ${BUCKET}\nout.apply(f) # FINDING`],
  ])("%s", (_, source) => check(source));

  const MAKER = `class Maker:\n    def make(self, value):\n        ${BUCKET}\n`;
  test.each([
    ["a bound method", `    def go(this):\n        out.apply(this.make) # FINDING`],
    ["a base's method", `class Sub(Maker):\n    def go(self):\n        out.apply(lambda v: super().make(v)) # FINDING`],
    ["a construction", "maker = Maker()\nout.apply(maker.make) # FINDING"],
    [
      "a field",
      "class A:\n    def __init__(self):\n        self.m = Maker()\n    def go(self):\n        out.apply(self.m.make) # FINDING",
    ],
    ["a data class's field", "@dataclass\nclass A:\n    m: Maker\ndef go(a: A):\n    out.apply(a.m.make) # FINDING"],
    ...["Maker", `"Maker"`, "Optional[Maker]", "typing.Optional['Maker']", "Maker | None", "Union[None, Maker]"].map(
      (type) => [`the annotation ${type}`, `def go(m: ${type}):\n    out.apply(m.make) # FINDING`],
    ),
    ["an annotated list", "def go(all: list[Maker]):\n    for m in all:\n        out.apply(m.make) # FINDING"],
    ["a return annotation", "def find() -> Maker: return cache[0]\nout.apply(find().make) # FINDING"],
    ["a cast", "from typing import cast\nout.apply(cast(Maker, thing).make) # FINDING"],
    ["a context manager", "with Maker() as m:\n    out.apply(m.make) # FINDING"],
    [
      "a static method",
      `    @staticmethod\n    def run(f):\n        f(1, 2)\nout.apply(lambda v: Maker.run(Maker.make)) # FINDING`,
    ],
    [
      "a class method",
      "    @classmethod\n    def new(cls):\n        return cls()\nout.apply(Maker.new().make) # FINDING",
    ],
    [
      "a property",
      "    @property\n    def made(self):\n        return self.make(1)\nout.apply(lambda v: Maker().made) # FINDING",
    ],
    ["a callable object", "    def __call__(self, v):\n        self.make(v)\nout.apply(Maker()) # FINDING"],
    [
      "a plain class's constructor",
      "    def __post_init__(self):\n        self.make(1)\nout.apply(lambda v: Maker()) # FINDING",
    ],
    ["getattr", `out.apply(getattr(Maker(), "make")) # FINDING`],
  ])("a method through %s", (_, source) => check(MAKER + source));

  test.each([
    [
      "a cached property",
      `class A:\n    @cached_property\n    def logs(self):\n        return ${BUCKET}\na = A()`,
      "a.logs",
    ],
    [
      "a lazy property",
      `class A:\n    @property\n    def logs(self):\n        if self._b is None:\n            self._b = ${BUCKET}\n        return self._b\na = A()`,
      "a.logs",
    ],
    ["a cached function", `@functools.cache\ndef logs():\n    return ${BUCKET}`, "logs()"],
  ])("%s, unless the program has asked for it already", async (_, setUp, use) => {
    await check(`${setUp}\nout.apply(lambda v: ${use}) # FINDING`);
    await check(`${setUp}\nprint(${use})\nout.apply(lambda v: ${use})`);
  });
});

describe("callbacks that create nothing", () => {
  test.each([
    ["a factory that only returns a closure", `def factory(v):\n    return lambda: ${BUCKET}\nout.apply(factory)`],
    ["a nested function that is not called", `def f(v):\n    def g():\n        ${BUCKET}\nout.apply(f)`],
    ["a partial that is not called", `import functools\n${MAKE}out.apply(lambda v: functools.partial(make, v))`],
    ["the receiver of a chain", `${BUCKET}.id.apply(lambda v: v)`],
    ["a default value", `out.apply(lambda v, b=${BUCKET}: v)`],
    ["an argument of partial", `import functools\nout.apply(functools.partial(print, ${BUCKET}))`],
    ["a shadowing parameter", `out.apply(lambda aws: ${BUCKET})`],
    ["a local that is assigned further down", `${MAKE}def f():\n    out.apply(lambda v: make(v))\n    make = print`],
    ["a comprehension's variable", `${MAKE}out.apply(lambda v: [make(1) for make in v])`],
    ["a captured pattern", `${MAKE}def f(v):\n    match v:\n        case {"f": make}: make(1)\nout.apply(f)`],
    [
      "a method's bare name",
      `class A:\n    def make(self, v):\n        ${BUCKET}\n    def go(self):\n        out.apply(lambda v: make(v))`,
    ],
    ["an unknown receiver", `class A:\n    def make(self, v):\n        ${BUCKET}\ndef go(a):\n    out.apply(a.make)`],
    [
      "a class that is only named",
      "class Site(pulumi.ComponentResource): pass\nout.apply(lambda v: isinstance(v, Site))",
    ],
    ["pandas", `import pandas as pd\n${MAKE}pd.read_csv("a")["name"].apply(make)`],
    ["an annotated data frame", `import polars\n${MAKE}def f(rows: polars.DataFrame):\n    rows.apply(make)`],
    ["a data frame's axis", `${MAKE}rows.apply(make, axis=1)`],
    ["the program's own apply", `${MAKE}class Plan:\n    def apply(self, f): f(1)\nPlan().apply(make)`],
  ])("%s", (_, source) => check(source));
});

test.each([
  ["count", "for each in v:\n        aws.s3.Bucket(each)"],
  ["count", `[aws.s3.Bucket("b") for i, each in enumerate(v.items())]`],
  ["count", `list(map(lambda each: aws.s3.Bucket("b"), v))`],
  ["existence", `if v:\n        ${BUCKET}`],
  ["existence", `if flag: pass\n    elif v: ${BUCKET}`],
  ["existence", `if not v:\n        return\n    ${BUCKET}`],
  ["existence", `return ${BUCKET} if v else None`],
  ["existence", `v and ${BUCKET}`],
  ["name", `aws.s3.Bucket(f"b-{v[:4]}")`],
  ["inputs", `for zone in ["a", "b"]:\n        aws.s3.Bucket(zone, bucket=v)`],
  ["inputs", `aws.s3.Bucket(f"b-{index}", bucket=v)`],
])("the value decides the %s in: %s", async (decides, body) => {
  const { creatingApplies } = await analyse({ "a.py": `${HEAD}def f(v, index=i):\n    ${body}\nout.apply(f)` });
  expect(creatingApplies).toMatchObject([{ decides, method: "apply", created: { label: "aws.s3.Bucket" } }]);
});

test("a waiver comment speaks for the statement below it, or for its own line", async () => {
  const source = `${HEAD}def f():
    # safe-providers-ignore resource-in-apply: above
    x = pulumi.Output.all(
        a,
    ).apply(lambda v: ${BUCKET})  # safe-providers-ignore resource-in-apply: beside
    y = "# safe-providers-ignore resource-in-apply: a string"`;
  const { waiverComments, creatingApplies } = await analyse({ "a.py": source });
  expect(waiverComments.map(({ targetLine }) => targetLine)).toEqual([5, 7]);
  expect(creatingApplies).toMatchObject([{ location: { line: 7, statementLine: 5 }, within: "f" }]);
});
