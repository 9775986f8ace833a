import { NO_SOURCE } from "../../src/model/source";
import { runStack } from "../harness/mock-stack";
import { AWS, harnessFor } from "./support";

const { policy, preview, check } = harnessFor("resource-in-apply");
const ROLE = `${AWS}const role = new aws.iam.Role("r", {});\n`;
const IN_APPLY = `${ROLE}role.name.apply((bucket) => new aws.s3.Bucket("logs", { bucket }));`;

describe("in a preview", () => {
  test("reports on the root stack a resource that the engine never hears of", async () => {
    expect(await preview({ files: { "index.ts": IN_APPLY } })).toMatchObject([
      { level: "mandatory", name: "app-dev", message: expect.stringMatching(/^index.ts:3: .* aws.s3.Bucket "logs"/) },
    ]);
  });

  test("leaves out source that the program does not reach", async () => {
    expect(await preview({ files: { "index.ts": "", "unused.ts": IN_APPLY } })).toEqual([]);
  });

  test("does not apply in an audit", async () => {
    const result = await runStack({ policies: [policy], files: { "index.ts": IN_APPLY }, audit: true });
    expect(result).toMatchObject({ violations: [], notApplicable: [{ policy: policy.name }] });
  });
});

describe("in files", () => {
  test.each([
    ['new aws.s3.Bucket("b", { bucket: value });', /Fix: hoist it .*pulumi\.interpolate/],
    ['for (const part of value.split(",")) new aws.s3.Bucket(part);', /Fix: loop over something known/],
    ["new aws.s3.Bucket(`b-${value}`);", /Fix: give it a fixed name and an alias/],
    ['if (value === "x") new aws.s3.Bucket("b");', /Fix: decide whether it exists/],
  ])("gives the one rewrite that fits %s", async (body, rewrite) => {
    const { findings } = await check({ "index.ts": `${ROLE}role.name.apply((value) => { ${body} });` });
    expect(findings).toMatchObject([{ at: "index.ts:3", message: expect.stringMatching(rewrite) }]);
    expect(findings[0].message).toMatch(/safe only if its name and parent stay.*aliases: \[\{ name/s);
  });

  const FIRST = 'new aws.sns.Topic("t", { name: value });';
  test.each([
    [
      `${FIRST} for (const part of value.split(",")) new aws.s3.Bucket(part);`,
      /Fix: loop over.*goes into a resource's name.*other resources/s,
    ],
    [`${FIRST} if (value) new aws.s3.Bucket("b");`, /Fix: decide whether it exists.*waive this finding/s],
    [`${FIRST} new aws.s3.Bucket(value);`, /Fix: give it a fixed name/],
    [`${FIRST} for (const each of cache.all) new aws.s3.Bucket("b");`, /Fix: that depends.*If it does.*If not, hoist/s],
    ['const make = (name) => new aws.sns.Topic("t", { name }); make(value);', /Where make uses the value/],
    [
      `class Site extends aws.s3.Bucket { constructor(name, args) { super(name); if (isValid(args)) new aws.sns.Topic("t"); } }
      new Site("s", { value });`,
      /Fix: that depends.*If not, hoist it .*Where Site uses/s,
    ],
    ['new aws.sns.Topic("t");', /Fix: the callback only waits.*dependsOn/s],
    ['role.arn.apply((arn) => new aws.sns.Topic("t", { name: arn }));', /must leave that one too/],
  ])("gives every step that %s needs", async (body, steps) => {
    const { findings } = await check({ "index.ts": `${ROLE}role.name.apply((value) => { ${body} });` });
    expect(findings).toMatchObject([{ message: expect.stringMatching(steps) }]);
  });

  test("shows the way through a helper in another file", async () => {
    const { findings } = await check({
      "index.ts": `import { make } from "./make";\n${ROLE}role.name.apply((name) => make(name));`,
      "make.ts": `${AWS}export function make(bucket: string) {\n  return new aws.s3.Bucket("logs", { bucket });\n}`,
    });
    expect(findings).toMatchObject([{ at: "index.ts:4", identity: 'aws.s3.Bucket "logs"' }]);
    expect(findings[0].related.at(-1)).toMatchObject({ file: expect.stringMatching(/make\.ts$/), line: 3 });
  });

  test("passes an apply that only computes an input", async () => {
    const code = `${ROLE}new aws.s3.Bucket("logs", { bucket: role.name.apply((name) => name + "-logs") });`;
    expect((await check({ "index.ts": code })).findings).toEqual([]);
  });
});

test.each([
  ["python", "apply", /out of apply .*pulumi\.Output\.format.*pulumi\.Alias\(name=/s],
  ["go", "ApplyT", /out of ApplyT .*pulumi\.Sprintf.*pulumi\.Aliases\(/s],
  ["csharp", "Apply", /out of Apply .*Output\.Format.*new Alias \{/s],
  ["java", "applyValue", /out of applyValue .*Output\.format.*Alias\.builder/s],
] as const)("gives the fix in the words of %s", (language, method, words) => {
  const location = { file: "/app/main", line: 1, column: 1 };
  const created = { label: "Bucket", kind: "resource", location } as const;
  const creatingApplies = [
    { language, method, location, created, creates: [created], way: [], decides: "inputs" as const },
  ];
  const files = { dir: "/app", stacks: [], versions: [], source: { ...NO_SOURCE, creatingApplies } };
  expect(policy.checkFiles!(files, { options: {}, note: jest.fn() })[0].message).toMatch(words);
});

test.each([
  ['"logs"', "only if its name and parent stay the same"],
  ["id", "`pulumi stack --show-urns` shows the name to keep"],
])("says how to keep the name %s", async (name, advice) => {
  const { findings } = await check({
    "index.ts": `${AWS}new aws.ec2.Vpc("v").id.apply((id) => new aws.s3.Bucket(${name}));`,
  });
  expect(findings).toMatchObject([{ message: expect.stringContaining(advice) }]);
});

test("knownValues passes only an apply whose value a preview knows, and only when it is allow", async () => {
  const creates = (output) => `${output}.apply(() => new aws.sns.Topic("t"));\n`;
  const config = 'new (require("@pulumi/pulumi").Config)().requireSecret("key")';
  const files = { "index.ts": AWS + creates(config) + creates('new aws.sqs.Queue("q").arn') };
  expect((await check(files)).places).toEqual(["index.ts:2", "index.ts:3"]);
  expect((await check(files, { knownValues: "allow" })).places).toEqual(["index.ts:3"]);
  const policyConfig = { "resource-in-apply": { knownValues: "allow" } };
  expect(await preview({ files, policyConfig })).toMatchObject([{ message: expect.stringMatching(/^index.ts:3/) }]);
});
