import { analyse, expectMarkedApplies } from "../harness/source";
import { BUCKET, creating, main } from "../source/go/program";

const AWS = `import * as aws from "@pulumi/aws";\n`;
const FOUND = `${AWS}out.apply(() => new aws.s3.Bucket("b"));`;

test("a recursive chain of 5,000 calls is followed, and shown by its ends", async () => {
  const chain = Array.from({ length: 5000 }, (_, n) => `function f${n}() { f0(); f${n + 1}(); }`).join("\n");
  const source = `${AWS}${chain}\nfunction f5000() { new aws.s3.Bucket("b"); }\nout.apply(() => f0());`;
  const [{ way }] = (await analyse({ "index.ts": source })).creatingApplies;
  expect(way).toHaveLength(13);
  expect(way[6].message).toBe("after 4989 more calls, calls f4995");
});

test("a recursive chain of 5,000 calls is followed in Python", () => {
  const chain = Array.from({ length: 5000 }, (_, n) => `def f${n}(v):\n    f0(v)\n    return f${n + 1}(v)\n`).join("");
  const helper = `import pulumi_aws as aws\ndef make(value):\n    aws.s3.Bucket("b")\n`;
  const program = `${helper}${chain}f5000 = make\nout.apply(f0) # FINDING`;
  return expectMarkedApplies({ "Pulumi.yaml": "name: p\nruntime: python\n", "__main__.py": program }, ".");
});

test("a chain of 5,000 calls is followed in Go", () => {
  const chain = Array.from({ length: 5000 }, (_, n) => `func f${n}(c any) { f${n + 1}(c) }`).join("\n");
  return expectMarkedApplies({ "main.go": main(creating("f0(ctx)"), `${chain}\nfunc f5000(ctx any) { ${BUCKET} }`) });
});

test("a chain of 5,000 calls is followed in C#", () => {
  const methods = Array.from({ length: 5000 }, (_, n) => `void F${n}() => F${n + 1}();`).join("\n");
  const ends = `void F5000() => new Pulumi.Aws.S3.Bucket("b");\nvoid Run() => output.Apply(v => F0()); // FINDING`;
  return expectMarkedApplies({ "A.cs": `class A { ${methods}\n${ends}\n}` });
});

test("a chain of 5,000 calls is followed in Java", () => {
  const methods = Array.from({ length: 5000 }, (_, n) => `void f${n}() { f${n + 1}(); }`).join("\n");
  const ends = `void f5000() { new com.pulumi.aws.s3.Bucket("b"); }\nvoid run() { o.apply(v -> f0()); } // FINDING`;
  return expectMarkedApplies({ "A.java": `class A { ${methods}\n${ends}\n}` });
});

test.each([
  ["aliases", (n: number) => `const v${n} = v${n + 1};`],
  ["results", (n: number) => `const v${n} = () => v${n + 1}() ?? v${n + 1}();`],
  ["base classes", (n: number) => `class v${n} extends v${n + 1} {}`],
  ["spreads", (n: number) => `const v${n} = { ...v${n + 1}, ...v${n + 1}, ...v0 };`],
  ["wrapped callbacks", (n: number) => `function v${n}(f) { v${n + 1}(() => f()); v0(() => f()); }`],
])("a long chain of %s hides no other finding", async (_, link) => {
  const chain = Array.from({ length: 3000 }, (_, n) => link(n)).join("\n");
  const uses = "out.apply(() => [new v0(() => 1), v0().x, v0.y]); new aws.Provider(`${v0}`, v0);";
  const { creatingApplies, unchecked } = await analyse({ "index.ts": `${FOUND}\n${chain}\n${uses}` });
  expect(creatingApplies).toMatchObject([{ location: { line: 2 } }]);
  for (const { reason } of unchecked) expect(reason).toMatch(/beyond the limits/);
});
