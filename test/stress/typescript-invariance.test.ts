import fc from "fast-check";
import { analyse, type Files, placelessFacts } from "../harness/source";

/** What a callback does, given the name of the provider's import and of the callback's value. */
const BODIES: [creates: boolean, body: (aws: string, value: string) => string][] = [
  [true, (aws, value) => `new ${aws}.s3.Bucket("b", { bucket: ${value} });`],
  [true, (aws, value) => `for (const each of ${value}) new ${aws}.s3.Bucket(each);`],
  [true, (aws, value) => `if (${value}) new ${aws}.Provider("p-" + ${value}, {}, { import: "x" });`],
  [true, (aws, value) => `${value}.map(() => ${aws}.s3.Bucket.get("b", "id"));`],
  [false, (aws, value) => `return ${aws}.s3.getBucket({ bucket: ${value} });`],
  [false, (aws) => `return () => new ${aws}.s3.Bucket("b");`],
];

const names = fc.stringMatching(/^[a-z][a-zA-Z0-9]{0,5}$/);
const spelling = fc.record({
  aws: names.map((name) => `$${name}`),
  value: names.map((name) => `_${name}`),
  place: fc.constantFrom("inline", "reference", "wrapped", "file"),
  gap: fc.constantFrom(" ", "\n", "\r\n\t", " /* note */ "),
});
type Spelling = typeof spelling extends fc.Arbitrary<infer T> ? T : never;

function program(body: (typeof BODIES)[number][1], { aws, value, place, gap }: Spelling): Files {
  const head = `import * as ${aws} from "@pulumi/aws";\n`;
  const helper = `function helper(${value}) { ${body(aws, value)} }`;
  const apply = (callback: string) => ["out", ".", "apply", "(", callback, ")", ";"].join(gap);
  switch (place) {
    case "inline":
      return { "index.ts": head + apply(`(${value}) => { ${body(aws, value)} }`) };
    case "reference":
      return { "index.ts": head + apply("helper") + helper };
    case "wrapped":
      return { "index.ts": head + helper + apply("(given) => helper(given)") };
    case "file":
      return {
        "index.ts": `import { helper as moved } from "./a";\n${apply("moved")}`,
        "a.ts": `${head}export ${helper}`,
      };
  }
}

test("renaming, reformatting and moving a callback leave the findings as they were", () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...BODIES), spelling, async ([creates, body], changed) => {
      const plain = await placelessFacts(program(body, { aws: "aws", value: "value", place: "inline", gap: "" }));
      expect(plain.applies).toHaveLength(creates ? 1 : 0);
      expect(await placelessFacts(program(body, changed))).toEqual(plain);
    }),
    { seed: 7, numRuns: 120 },
  ));

test("no sequence of tokens makes the front end fail", () => {
  const tokens = `import export default from class extends function async get static this super new return if for of
    namespace interface type as const = => ( ) { } [ ] < > , ; . ... ? : \` \${ "@pulumi/aws" aws out apply require
    module.exports out.apply( aws.Provider`.split(/\s+/);
  return fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...tokens), { maxLength: 60, size: "max" }), async (words) => {
      const { unchecked } = await analyse({ "index.ts": `import * as aws from "@pulumi/aws";\n${words.join(" ")}` });
      expect(unchecked.filter(({ cause }) => cause !== "syntax")).toEqual([]);
    }),
    { seed: 7, numRuns: 300 },
  );
});
