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
