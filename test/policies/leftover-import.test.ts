import { cs, go, java, py, ts, yaml } from "../source/programs";
import { AWS, harnessFor } from "./support";

const { preview, check } = harnessFor("leftover-import");
const IMPORTED = `${AWS}new aws.s3.Bucket("logs", {}, {\n  import: "hunter2",\n});`;

test("in a preview, reports the option from the source that the program reaches", async () => {
  const violations = await preview({ files: { "index.ts": IMPORTED, "unused.ts": IMPORTED } });
  expect(violations).toMatchObject([
    {
      level: "advisory",
      name: "app-dev",
      message: expect.stringMatching(/^index.ts:3: aws.s3.Bucket "logs" has the import/),
    },
  ]);
  expect(violations[0].message).not.toContain("hunter2");
});

test.each([
  ["the option", { "index.ts": IMPORTED }, ["index.ts:3"]],
  [
    "a YAML program",
    {
      "Pulumi.yaml":
        "name: app\nruntime: yaml\nresources:\n  logs:\n    type: aws:s3:Bucket\n    options:\n      import: logs\n",
    },
    ["Pulumi.yaml:7"],
  ],
  ["other options", { "index.ts": `${AWS}new aws.s3.Bucket("logs", {}, { protect: true });` }, []],
  ["a tag called import", { "index.ts": `${AWS}new aws.s3.Bucket("logs", { tags: { import: "x" } });` }, []],
])("in files, %s", async (_, tree, places) => {
  expect((await check(tree)).places).toEqual(places);
});

const inTs = (options, before = "") => ts(`${before}\nnew aws.s3.Bucket("b", {}, ${options});`);
const inPy = (options, before = "") => py(`${before}\naws.s3.Bucket("b", opts=${options})`);
const inGo = (before) => go(`var opts []pulumi.ResourceOption\n${before}\ns3.NewBucket(ctx, "b", nil, opts...)`);
const goImport = (id) => `opts = append(opts, pulumi.Import(pulumi.ID(${id})))`;
const inCs = (id) => cs(`new Aws.S3.Bucket("b", new(), new CustomResourceOptions { ImportId = ${id} });`);
const inJava = (id) =>
  java(`new Bucket("b", BucketArgs.Empty, CustomResourceOptions.builder().importId(${id}).build());`);
const inYaml = (id, more = "") =>
  yaml(`${more}\nresources:\n  b:\n    type: aws:s3:Bucket\n    options:\n      import: ${id}`);

test.each(
  Object.entries({
    "optional config": inTs(`{ import: config.get("adopt") }`),
    "an environment variable": inTs(`{ import: process.env.ADOPT }`),
    "a flag in config": inTs(`{ import: config.getBoolean("adopt") ? "id" : undefined }`),
    "a spread that it picks": inTs(`{ protect: true, ...(config.requireBoolean("adopt") && { import: "id" }) }`),
    "options that it picks": inTs(`config.get("adopt") ? { import: "id" } : {}`),
    "an ID that it assigns": inTs(`{ import: id }`, `let id;\nif (config.get("adopt")) id = "id";`),
    "a lookup": inTs(`{ import: found?.id }`, `const found = await aws.s3.getBucket({}).catch(() => undefined);`),
    "a lookup that may throw": inTs(
      "options",
      `let options = {};\ntry { await acme.head(); options = { import: "id" }; } catch {}`,
    ),
    "two branches": ts(
      `if (config.get("adopt")) new aws.s3.Bucket("b", {}, { import: "id" });\nelse new aws.s3.Bucket("b");`,
    ),
    "a component's optional argument": ts(`class Archive extends pulumi.ComponentResource {
  constructor(name, args) { super("a:b:C", name); new aws.s3.Bucket(name, {}, { import: args.adopt }); }
}
new Archive("a", { adopt: "id" });`),
    "a helper's flag": ts(
      `function make(adopts) { new aws.s3.Bucket("b", {}, adopts ? { import: "id" } : {}); }\nmake(true);`,
    ),
    "an argument that one caller leaves out": ts(
      `function make(name, id?) { new aws.s3.Bucket(name, {}, { import: id }); }\nmake("a", "id"); make("b");`,
    ),
    "each thing that a lookup found": ts(
      "(await acme.buckets()).forEach((each) => new aws.s3.Bucket(each, {}, { import: `shop/${each}` }));",
    ),
    "another resource that brings it along": ts(
      `new aws.ec2.Vpc("v").defaultRouteTableId.apply((id) => new aws.ec2.RouteTable("t", {}, { import: id }));`,
    ),
    "Python: each thing that a lookup found": py(
      `for arn in acme.attached():\n    aws.s3.Bucket(arn, opts=pulumi.ResourceOptions(import_=f"worker/{arn}"))`,
    ),
    "Python: a default argument": py(
      `def make(id=None):\n    aws.s3.Bucket("b", opts=pulumi.ResourceOptions(import_=id))\nmake("id")`,
    ),
    "Go: a caller's argument": go(
      `build(ctx, &Args{Adopt: "id"})`,
      `type Args struct{ Adopt string }
func build(ctx *pulumi.Context, args *Args) {
  var opts []pulumi.ResourceOption
  if args.Adopt != "" { ${goImport("args.Adopt")} }
  s3.NewBucket(ctx, "b", nil, opts...)
}`,
    ),
    "Go: each thing that a lookup found": go(
      `for _, id := range acme.Buckets() { s3.NewBucket(ctx, id, nil, pulumi.Import(pulumi.ID("shop/" + id))) }`,
    ),
    "C#: an optional argument": cs(
      `void Make(string name, string? id = null) => new Aws.S3.Bucket(name, new(), new() { ImportId = id });\nMake("a", "id"); Make("b");`,
    ),
    "Java: each thing that a lookup found": java(
      `for (var id : Acme.buckets()) new Bucket(id, BucketArgs.Empty, CustomResourceOptions.builder().importId("shop/" + id).build());`,
    ),
    "Python: optional config": inPy(`pulumi.ResourceOptions(import_=config.get("adopt"))`),
    "Python: an attribute": inPy(
      "opts",
      `opts = pulumi.ResourceOptions()\nif os.getenv("ADOPT"):\n    opts.import_ = "id"`,
    ),
    "Python: a helper that looks": inPy(
      "options()",
      `def options():\n    if not acme.exists():\n        return pulumi.ResourceOptions()\n    return pulumi.ResourceOptions(import_="id")`,
    ),
    "Go: config": inGo(`if id := cfg.Get("adopt"); id != "" { ${goImport("id")} }`),
    "Go: a lookup": inGo(`if _, err := s3.LookupBucket(ctx, nil); err == nil { ${goImport('"id"')} }`),
    "C#": inCs(`config.Get("adopt")`),
    "C#: a flag": inCs(`config.RequireBoolean("adopt") ? "id" : null`),
    Java: inJava(`config.get("adopt").orElse(null)`),
    "YAML: config": inYaml("${adopt}", 'config:\n  adopt:\n    default: ""'),
    "YAML: a lookup": inYaml("${found.id}", "variables:\n  found:\n    fn::aws:s3:getBucket: {}"),
  }),
)("passes an import that is switched on by %s", async (_, files) => {
  expect((await check(files)).places).toEqual([]);
});

test.each(
  Object.entries({
    "a constant": inTs(`{ import: ID }`, `const ID = "id";`),
    "a flag in the code": inTs(`{ import: ADOPT ? "id" : undefined }`, "const ADOPT = true;"),
    "the stack's name": inTs(`{ import: pulumi.getStack() === "prod" ? "id" : undefined }`),
    "required config": inTs(`{ import: config.require("id") }`),
    "text around config": inTs("{ import: `logs-${config.get('suffix')}` }"),
    "text around a lookup": inTs("{ import: `logs-${(await aws.getCallerIdentity()).accountId}` }"),
    "a fixed list": ts(`[{ id: "a" }].forEach((each) => new aws.s3.Bucket("b", {}, { import: each.id }));`),
    "one of two IDs": inTs(`{ import: config.get("big") ? "a" : "b" }`),
    "config that decides another option": inTs(`{ import: "id", ...(config.get("keep") && { protect: true }) }`),
    "config that decides the whole resource": ts(
      `if (config.get("logs")) new aws.s3.Bucket("b", {}, { import: "id" });`,
    ),
    "Python: a list": py(`for name in ["a", "b"]:\n    aws.s3.Bucket(name, opts=pulumi.ResourceOptions(import_=name))`),
    "Python: a helper": inPy(`adopting("id")`, "def adopting(id):\n    return pulumi.ResourceOptions(import_=id)"),
    "Python: a whole resource": py(
      `if config.get("logs"):\n    aws.s3.Bucket("b", opts=pulumi.ResourceOptions(import_="id"))`,
    ),
    "Go: after a check for errors": inGo(`if err := acme.Do(); err != nil { return err }\n${goImport('"id"')}`),
    "C#": inCs(`"id"`),
    Java: inJava(`"id"`),
    "YAML: a variable": inYaml("${id}", "variables:\n  id: logs"),
  }),
)("reports an import that is always there: %s", async (_, files) => {
  expect((await check(files)).places).toHaveLength(1);
});
