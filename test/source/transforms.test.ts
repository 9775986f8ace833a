import { analyse } from "../harness/source";
import { cs, go, java, py, ts } from "./programs";

/** What the program's transforms leave of its bucket's default aws provider. */
async function verdictOf(files) {
  const { constructions, unchecked } = await analyse(files, ".");
  expect(unchecked).toEqual([]);
  const bucket = constructions.findLast(({ className }) => className === "Bucket")!;
  return bucket.usesDefaultProvider ? "default" : bucket.undecidedBy ? "unsure" : "explicit";
}

const TS = `const cluster = new k8s.Provider("k", {}), east = new aws.Provider("e", {});\n`;
const inTs = (transform, more = "") =>
  ts(`${TS}${more}\npulumi.runtime.registerStackTransformation(${transform});\nnew aws.s3.Bucket("b");`);
const onBucket = (transform) => ts(`${TS}new aws.s3.Bucket("b", {}, { transforms: [${transform}] });`);
const gives = (provider, prefix) =>
  `({ type, props, opts }) => type.startsWith("${prefix}") ? { props, opts: { ...opts, provider: ${provider} } } : undefined`;

const inPy = (body, register = "pulumi.runtime.register_stack_transformation(change)") =>
  py(`cluster = k8s.Provider("k")\neast = aws.Provider("e")\n${body}\n${register}\naws.s3.Bucket("b")`);
const PY_RESULT = "    return pulumi.ResourceTransformationResult(args.props, args.opts)";

const inGo = (body) =>
  go(`cluster, _ := kubernetes.NewProvider(ctx, "k", nil)
east, _ := aws.NewProvider(ctx, "e", nil)
ctx.RegisterStackTransformation(func(args *pulumi.ResourceTransformationArgs) *pulumi.ResourceTransformationResult {
${body}
})
s3.NewBucket(ctx, "b", nil)`);
const goResult = (opts) => `return &pulumi.ResourceTransformationResult{Props: args.Props, Opts: ${opts}}`;

const inCs = (body) =>
  cs(`new Aws.S3.Bucket("b");`, `new StackOptions { ResourceTransformations = { args => { ${body} } } }`);
const csGives = (provider) =>
  `var options = CustomResourceOptions.Merge((CustomResourceOptions)args.Options, new CustomResourceOptions { Provider = new ${provider}("p") });
   return new ResourceTransformationResult(args.Args, options);`;

const inJava = (options) =>
  java(`new Bucket("b", BucketArgs.Empty, CustomResourceOptions.builder().resourceTransformations(List.of(
    args -> Optional.of(new ResourceTransformation.Result(args.args(), ${options})))).build());`);
const javaGives = (name) => `CustomResourceOptions.builder().provider(new com.pulumi.${name}.Provider("p")).build()`;

describe.each([
  [
    "default",
    {
      "a comment": ts(`// pulumi.runtime.registerStackTransformation(tag)\nnew aws.s3.Bucket("b");`),
      "a helper that nothing calls": {
        ...ts(`import "./lib";\nnew aws.s3.Bucket("b");`),
        "lib.ts": `import * as pulumi from "@pulumi/pulumi";\nexport function use(t) { pulumi.runtime.registerStackTransformation(t); }`,
      },
      tags: inTs(`({ props, opts }) => ({ props: { ...props, tags: { provider: acme.team } }, opts })`),
      "another option": inTs(`(args) => { args.opts.protect = acme.on; console.log(args); return args; }`),
      "merged options": inTs(`(a) => ({ props: a.props, opts: pulumi.mergeOptions(a.opts, { protect: true }) })`),
      "the provider that it had": inTs(`(a) => ({ props: a.props, opts: { provider: a.opts.provider } })`),
      "a Kubernetes provider": inTs(gives("cluster", "kubernetes:")),
      "one through a factory": inTs("giving(cluster)", `const giving = (p) => ${gives("p", "kubernetes:")};`),
      "an eks cluster's provider": inTs(
        gives("eks.provider", "kubernetes:"),
        `import { Cluster } from "@pulumi/eks";\nconst eks = new Cluster("c");`,
      ),
      "tags on the resource itself": onBucket(`({ props, opts }) => ({ props, opts })`),
      "a Kubernetes provider on the resource itself": onBucket(gives("cluster", "kubernetes:")),
      "Python: tags through a helper": inPy(
        `def tag(args, tags):\n    args.props["tags"] = tags\n${PY_RESULT}`,
        "pulumi.runtime.register_stack_transformation(lambda args: tag(args, acme.TAGS))",
      ),
      "Python: a Kubernetes provider through partial": inPy(
        `def give(provider, args):\n    args.opts.provider = provider\n${PY_RESULT}`,
        "pulumi.runtime.register_stack_transformation(functools.partial(give, cluster))",
      ),
      "Python: another option through a variable": inPy(
        `def change(args):\n    opts = args.opts\n    opts.protect = True\n    return pulumi.ResourceTransformResult(props=args.props, opts=opts)`,
        "pulumi.runtime.register_resource_transform(change)",
      ),
      "Go: another option": inGo(goResult("append(args.Opts, pulumi.Protect(acme.On))")),
      "Go: a Kubernetes provider": inGo(goResult("append(args.Opts, pulumi.Provider(cluster))")),
      "C#: no change": inCs("return new ResourceTransformationResult(args.Args, args.Options);"),
      "C#: a Kubernetes provider": inCs(csGives("K8s.Provider")),
      "Java: no change": inJava("args.options()"),
      "Java: a Kubernetes provider": inJava(javaGives("kubernetes")),
    },
  ],
  [
    "explicit",
    {
      "a spread": inTs(gives("east", "aws:")),
      "an assignment": inTs(`(args) => { args.opts.provider = east; return args; }`),
      "Object.assign": inTs(`(args) => { Object.assign(args.opts, { provider: east }); }`),
      "options from outside": inTs(`({ props }) => ({ props, opts: shared })`, "const shared = { provider: east };"),
      "a helper": inTs(`(args) => { use(args.opts); }`, "function use(options) { options.providers = [east]; }"),
      "a map of providers": inTs(
        `(a) => ({ props: a.props, opts: { provider: all[a.type.split(":")[0]] } })`,
        "const all = { aws: east, kubernetes: cluster };",
      ),
      "a list that is registered item by item": ts(
        `${TS}[${gives("east", "aws:")}].forEach(pulumi.runtime.registerResourceTransform);\nnew aws.s3.Bucket("b");`,
      ),
      "Python: a renamed import": inPy(
        `def change(args):\n    args.opts.provider = east`,
        "from pulumi.runtime import register_stack_transformation as use\nuse(change)",
      ),
      "the resource's own": onBucket(gives("east", "aws:")),
      "Python: an assignment": inPy(`def change(args):\n    args.opts.provider = east\n${PY_RESULT}`),
      "Python: merge": inPy(
        `def change(args):\n    return pulumi.ResourceTransformationResult(args.props, args.opts.merge(pulumi.ResourceOptions(provider=east)))`,
      ),
      "Go: append": inGo(goResult("append(args.Opts, pulumi.Provider(east))")),
      "Go: an assignment": inGo(`args.Opts = append(args.Opts, pulumi.Provider(east))\n${goResult("args.Opts")}`),
      "C#: Merge": inCs(csGives("Aws.Provider")),
      "C#: an assignment": inCs(`args.Options.Provider = new Aws.Provider("p"); return null;`),
      Java: inJava(javaGives("aws")),
    },
  ],
  [
    "unsure",
    {
      "a package's transform": inTs("acme.transform"),
      "one that calls a package": inTs("(args) => acme.transform(args)"),
      "a package's provider": inTs(gives("acme.provider", "aws:")),
      "a package's options": inTs(`({ props, opts }) => ({ props, opts: { ...opts, ...acme.options } })`),
      "a provider for some types": inTs(gives("east", "aws:acm/")),
      "a provider for some names": inTs(`(args) => { if (args.name === "cdn") args.opts.provider = east; }`),
      "a provider for some stacks": inTs(`(args) => { if (config.get("east")) args.opts.provider = east; }`),
      "one that config registers": ts(
        `${TS}if (config.get("east")) pulumi.runtime.registerResourceTransform(${gives("east", "aws:")});\nnew aws.s3.Bucket("b");`,
      ),
      "a package's transform on the resource": onBucket("acme.transform"),
      "Python: a package changes the options": inPy("def change(args):\n    acme.configure(args.opts)"),
      "Go: a package's option": inGo(goResult("append(args.Opts, acme.Option())")),
      "C#: a package's result": inCs("return Acme.Transforms.Apply(args);"),
    },
  ],
])("the provider is %s", (verdict, cases) => {
  test.each(Object.entries(cases))("with %s", async (_, files) => expect(await verdictOf(files)).toBe(verdict));
});
