import { writeTree } from "../harness/tree";
import { checkJson, PREAMBLE, project, run } from "./command";

const SECRET = /hunter2|918273/;
const MAKE = 'new aws.sqs.Queue("jobs")';
const APPLY = `logs.id.apply(() => ${MAKE})`;
const PYTHON = 'import pulumi_aws as aws\nlogs = aws.s3.Bucket("logs")\n';
const GO = `package main
import "github.com/pulumi/pulumi-aws/sdk/v7/go/aws/s3"
func run(ctx *pulumi.Context) {
logs, _ := s3.NewBucket(ctx, "logs", nil)
`;
const COMPONENT = `class extends pulumi.ComponentResource { constructor() { super("a:b:C", "c"); ${MAKE}; } }`;

/** Each file has a finding, and a secret where a report could pick it up. */
const FILES = {
  "method.ts": `${PREAMBLE}const all = { "hunter2"() { ${APPLY}; } };`,
  "called-method.ts": `${PREAMBLE}const all = { "hunter2"() { ${MAKE}; } };\nlogs.id.apply(() => all["hunter2"]());`,
  "property.ts": `${PREAMBLE}const all = { "hunter2": (() => ${APPLY}) as Handler };`,
  "number.ts": `${PREAMBLE}const all = { 918273: () => ${APPLY} };`,
  "class-method.ts": `${PREAMBLE}class All { "hunter2"() { ${APPLY}; } }`,
  "class-field.ts": `${PREAMBLE}class All { "hunter2" = () => ${APPLY}; }`,
  "assigned.ts": `${PREAMBLE}const all = {};\nall["hunter2"] = () => ${APPLY};`,
  "exported.js": `${PREAMBLE}exports["hunter2"] = () => ${APPLY};`,
  "wrapped.ts": `${PREAMBLE}const make = () => () => ${MAKE};\nconst all = { "hunter2": make() };\nlogs.id.apply(() => all["hunter2"]());`,
  "component.ts": `import * as pulumi from "@pulumi/pulumi";\n${PREAMBLE}const all = { "hunter2": ${COMPONENT} };`,
  "comment.ts": `${PREAMBLE}logs.id.apply(() => new aws // hunter2\n.sqs.Queue("jobs"));`,
  "long-comment.ts": `${PREAMBLE}logs.id.apply(() => new aws // ${"hunter2".repeat(20)}\n.sqs.Queue("jobs"));`,
  "name-in-comment.ts": `${PREAMBLE}f(// aws.s3.Bucket(\n"hunter2", ${APPLY});`,
  "argument.ts": `${PREAMBLE}logs.id.apply(() => new aws.rds.Instance("db", { password: 918273 }));`,
  "dict.py": `${PYTHON}every = {"hunter2": lambda: aws.sqs.Queue("jobs")}\nlogs.id.apply(lambda _: every["hunter2"]())\n`,
  "raw.py": `${PYTHON}every = {"hunter2x": lambda: aws.sqs.Queue("jobs")}\nlogs.id.apply(lambda _: every[r"hunter2x"]())\n`,
  "item.py": `${PYTHON}every = {}\nevery["hunter2"] = lambda: logs.id.apply(lambda _: aws.sqs.Queue("jobs"))\n`,
  "map.go": `${GO}all := map[string]func(){"hunter2": func() { s3.NewBucket(ctx, "b", nil) }}
logs.Arn.ApplyT(func(string) string { all["hunter2"](); return "" })\n}\n`,
};

describe.each(Object.entries(FILES))("%s", (name, text) => {
  const root = writeTree({ [name]: text });

  test.each(["text", "json", "sarif", "github"])("has a finding, and no literal of it reaches %s", async (format) => {
    const { stdout, stderr } = await run(root, ["check", "--format", format]);
    expect(stdout).toMatch(/callback creates|component-child-without-parent/);
    expect(stdout + stderr).not.toMatch(SECRET);
  });
});

test.each(["method.ts", "class-field.ts", "assigned.ts", "component.ts"])(
  "SARIF, fingerprints included, is the same whatever the secret in %s",
  async (name) => {
    const results = async (secret: string) => {
      const { stdout } = await run(writeTree({ [name]: FILES[name].replaceAll("hunter2", secret) }), [
        "check",
        "--format=sarif",
      ]);
      return JSON.parse(stdout).runs[0].results;
    };
    expect(await results("hunter2")).toEqual(await results("swordfi"));
  },
);

test("a baseline entry that spells out a method's key still excuses its finding, and only that one", async () => {
  const entry = {
    file: "index.ts",
    policy: "resource-in-apply",
    identity: 'aws.sqs.Queue "jobs" in on-create',
    count: 1,
  };
  const baseline = { "safe-providers-baseline.json": JSON.stringify({ version: 1, entries: [entry] }) };
  const method = (key: string) => `"${key}"() { ${APPLY}; }`;
  const program = `${PREAMBLE}const all = { ${method("on-create")}, ${method("on-delete")} };`;
  const { report } = await checkJson(writeTree({ ...project("", program), ...baseline }));
  expect([report.waived.length, report.findings.length]).toEqual([1, 1]);
});
