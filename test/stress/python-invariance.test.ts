import fc from "fast-check";
import { analyse, type Files, placelessFacts } from "../harness/source";

/** What a callback gives, from the name of the provider's import and of the callback's value. */
const BODIES: [creates: boolean, body: (aws: string, value: string) => string][] = [
  [true, (aws, value) => `${aws}.s3.Bucket("b", bucket=${value})`],
  [true, (aws, value) => `[${aws}.s3.Bucket(each) for each in ${value}]`],
  [true, (aws, value) => `${aws}.Provider(f"p-{${value}}", region="r") if ${value} else None`],
  [true, (aws, value) => `list(map(lambda each: ${aws}.s3.Bucket.get("b", each), ${value}))`],
  [false, (aws, value) => `${aws}.s3.get_bucket(bucket=${value})`],
  [false, (aws) => `lambda: ${aws}.s3.Bucket("b")`],
];

const names = fc.stringMatching(/^[a-z][a-zA-Z0-9]{0,5}$/);
const spelling = fc.record({
  aws: names.map((name) => `${name}_`),
  value: names.map((name) => `_${name}`),
  place: fc.constantFrom("inline", "reference", "wrapped", "method", "file"),
  gap: fc.constantFrom(" ", "\n", "\r\n\t", " # note\n  ", " \\\n"),
});
type Spelling = typeof spelling extends fc.Arbitrary<infer T> ? T : never;

function program(body: (typeof BODIES)[number][1], { aws, value, place, gap }: Spelling): Files {
  const head = `import pulumi_aws as ${aws}\n`;
  const helper = `def helper(${value}):\n    return ${body(aws, value)}\n`;
  const method = `class A:\n    def helper(self, ${value}):\n        return ${body(aws, value)}\n`;
  const apply = (callback: string) => ["(", "out", ".", "apply", "(", callback, ")", ")"].join(gap);
  switch (place) {
    case "inline":
      return { "__main__.py": head + apply(`lambda ${value}: ${body(aws, value)}`) };
    case "reference":
      return { "__main__.py": head + helper + apply("helper") };
    case "wrapped":
      return { "__main__.py": head + helper + apply("lambda given: helper(given)") };
    case "method":
      return { "__main__.py": head + method + apply("A().helper") };
    case "file":
      return { "__main__.py": `from a import helper as moved\n${apply("moved")}`, "a.py": head + helper };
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
  const tokens = `import from as class def async lambda return yield if else for in with match case global nonlocal self
    super() = += := -> ( ) { } [ ] , . * ** @ : % f"{ " a aws out out.apply( aws.Provider( sys.path.append(`.split(
    /\s+/,
  );
  const token = fc.constantFrom(...tokens, "\n", "\n  ");
  return fc.assert(
    fc.asyncProperty(fc.array(token, { maxLength: 60, size: "max" }), async (words) => {
      const { unchecked } = await analyse({ "__main__.py": `import pulumi_aws as aws\n${words.join(" ")}` });
      expect(unchecked.filter(({ cause }) => cause !== "syntax")).toEqual([]);
    }),
    { seed: 7, numRuns: 300 },
  );
});
