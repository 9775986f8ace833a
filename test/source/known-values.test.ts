import { analyse } from "../harness/source";
import { cs, go, java, py, ts } from "./programs";

const CREATES = {
  ts: `.apply((value) => new aws.sns.Topic("t"));`,
  py: `.apply(lambda value: aws.sns.Topic("t"))`,
  go: `.ApplyT(func(value any) error { _, err := s3.NewBucket(ctx, "t", nil); return err })`,
  cs: `.Apply(value => new Aws.S3.Bucket("t"));`,
  java: `.applyValue(value -> new Bucket("t"));`,
};
const TS = `const network = new pulumi.StackReference("network"), bucket = new aws.s3.Bucket("b");\n`;
const inTs = (output, before = "") => ts(`${TS}${before}\n${output}${CREATES.ts}`);
const inPy = (output, before = "") =>
  py(`network = pulumi.StackReference("network")\nbucket = aws.s3.Bucket("b")\n${before}\n${output}${CREATES.py}`);
const inGo = (output) =>
  go(
    `network, _ := pulumi.NewStackReference(ctx, "n", nil)\nbucket, _ := s3.NewBucket(ctx, "b", nil)\n${output}${CREATES.go}`,
  );
const inCs = (output) =>
  cs(`var network = new StackReference("n");\nvar bucket = new Aws.S3.Bucket("b");\n${output}${CREATES.cs}`);
const inJava = (output) =>
  java(`var network = new StackReference("n");\nvar bucket = new Bucket("b");\n${output}${CREATES.java}`);

describe.each([
  [
    true,
    {
      "a secret": inTs(`config.requireSecret("key")`),
      "a stack reference": inTs(`network.getOutput("vpc")`),
      "all of them": inTs(`pulumi.all(parts)`, `const parts = [network.getOutput("a"), config.get("b"), "c"];`),
      "text made of them": inTs("pulumi.interpolate`${pulumi.getStack()}-${network.getOutput('a')}`"),
      "an earlier apply": inTs(`network.getOutput("a").apply((text) => JSON.parse(text).zones)`),
      "one field of an object": inTs("values.vpc", `const values = { vpc: network.getOutput("a"), arn: bucket.arn };`),
      "a parameter": ts(`${TS}function make(vpc) { vpc${CREATES.ts} }\nmake(network.getOutput("a"));`),
      "another file": {
        ...inTs("vpc", `import { vpc } from "./network";`),
        "network.ts": `import { StackReference } from "@pulumi/pulumi";\nexport const vpc = new StackReference("n").getOutput("a");`,
      },
      Python: inPy(`pulumi.Output.all(a=network.require_output("a")["id"], b=config.get("b") or "x")`),
      "Python: a list that grows": inPy(
        "pulumi.Output.all(*parts)",
        `parts = []\nparts.append(network.get_output("a"))`,
      ),
      "Python: a data class's field": inPy(
        "settings.vpc",
        `class Settings(acme.Model):\n    vpc: str\n    arn: str\nsettings = Settings(vpc=network.get_output("a"), arn=bucket.arn)`,
      ),
      Go: inGo(`pulumi.All(network.GetOutput(pulumi.String("a")), cfg.RequireSecret("b"))`),
      "C#": inCs(`Output.Tuple(network.GetOutput("a"), config.RequireSecret("b"))`),
      Java: inJava(`Output.all(network.output("a"), config.requireSecret("b"))`),
    },
  ],
  [
    false,
    {
      "a resource's output": inTs("bucket.arn"),
      "one among others": inTs(`pulumi.all([network.getOutput("a"), bucket.arn])`),
      "one of two branches": inTs(`(config.get("a") ? network.getOutput("a") : bucket.arn)`),
      "one that is pushed": inTs("pulumi.all(parts)", `const parts = [config.get("a")];\nparts.push(bucket.arn);`),
      "one that is assigned": inTs("parts.a", `const parts = { a: config.getSecret("a") };\nparts.a = bucket.arn;`),
      "one under a computed key": inTs("pulumi.all(parts)", `const parts = {};\nparts[config.get("a")] = bucket.arn;`),
      "one that a helper adds": inTs(
        "pulumi.all(parts)",
        `const parts = [];\nconst add = (to) => to.push(bucket.arn);\nadd(parts);`,
      ),
      "one that an earlier apply returns": inTs(`network.getOutput("a").apply(() => bucket.arn)`),
      "one caller of two": ts(
        `${TS}function make(v) { v${CREATES.ts} }\nmake(network.getOutput("a"));\nmake(bucket.arn);`,
      ),
      "a parameter with no caller": ts(`export function make(vpc: pulumi.Output<string>) { vpc${CREATES.ts} }`),
      "a lookup": inTs("aws.getCallerIdentityOutput().accountId"),
      "a package's value": inTs("pulumi.output(acme.vpc)"),
      "a package's function": inTs(`acme.find(config.get("a"))`),
      Python: inPy(`pulumi.Output.all(a=network.get_output("a"), b=bucket.arn)`),
      "Python: a dict that grows": inPy("pulumi.Output.all(**parts)", `parts = {}\nparts["a"] = bucket.arn`),
      Go: inGo(`pulumi.All(cfg.RequireSecret("b"), bucket.Arn)`),
      "C#": inCs(`Output.Tuple(network.GetOutput("a"), bucket.Arn)`),
      Java: inJava(`Output.all(network.output("a"), bucket.arn())`),
    },
  ],
])("that a preview knows an apply's value is %s", (isKnown, cases) => {
  test.each(Object.entries(cases))("for %s", async (_, files) => {
    const { creatingApplies } = await analyse(files);
    expect(creatingApplies.map(({ valueIsKnown }) => valueIsKnown)).toEqual([isKnown]);
  });
});
