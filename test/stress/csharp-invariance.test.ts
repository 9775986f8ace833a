import fc from "fast-check";
import { analyse, type Files, placelessFacts } from "../harness/source";

/** What a callback does, given the alias of the provider's namespace and the name of the callback's value. */
const BODIES: [creates: boolean, body: (aws: string, value: string) => string][] = [
  [true, (aws, value) => `new ${aws}.S3.Bucket("b", new() { Acl = ${value} });`],
  [true, (aws, value) => `foreach (var each in ${value}) new ${aws}.S3.Bucket(each);`],
  [true, (aws, value) => `if (${value}) new ${aws}.Provider("p" + ${value}, new(), new() { ImportId = "x" });`],
  [true, (aws, value) => `${value}.Select(each => ${aws}.S3.Bucket.Get("b", "id"));`],
  [false, (aws, value) => `${aws}.S3.GetBucket.Invoke(new() { Bucket = ${value} });`],
  [false, (aws) => `Action later = () => new ${aws}.S3.Bucket("b");`],
];

const names = fc.stringMatching(/^[a-zA-Z0-9]{1,6}$/);
const spelling = fc.record({
  aws: names.map((name) => `A_${name}`),
  value: names.map((name) => `_${name}`),
  place: fc.constantFrom("inline", "group", "wrapped", "file"),
  gap: fc.constantFrom(" ", "\n", "\r\n\t", " /* note */ "),
});
type Spelling = typeof spelling extends fc.Arbitrary<infer T> ? T : never;

function program(body: (typeof BODIES)[number][1], { aws, value, place, gap }: Spelling): Files {
  const head = `using ${aws} = Pulumi.Aws;\n`;
  const helper = `static void Helper(dynamic ${value}) { ${body(aws, value)} }`;
  const apply = (callback: string) => ["output", ".", "Apply", "(", callback, ")", ";"].join(gap);
  switch (place) {
    case "inline":
      return { "Program.cs": head + apply(`${value} => { ${body(aws, value)} }`) };
    case "group":
      return { "Program.cs": head + apply("Helper") + helper };
    case "wrapped":
      return { "Program.cs": head + helper + apply("given => Helper(given)") };
    case "file":
      return { "Program.cs": apply("Lib.Tools.Helper"), "Tools.cs": `${head}namespace Lib; class Tools { ${helper} }` };
  }
}

test("renaming, reformatting and moving a callback leave the findings as they were", () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...BODIES), spelling, async ([creates, body], changed) => {
      const plain = await placelessFacts(program(body, { aws: "Aws", value: "value", place: "inline", gap: "" }));
      expect(plain.applies).toHaveLength(creates ? 1 : 0);
      expect(await placelessFacts(program(body, changed))).toEqual(plain);
    }),
    { seed: 7, numRuns: 80 },
  ));

test("no sequence of tokens makes the front end fail", () => {
  const tokens =
    `using global static namespace class record partial extension this base new return if foreach var from in
    select switch with is get params A A Bucket = => ( ) { } [ ] < > , ; . ? : $" " output.Apply( Pulumi.Aws`.split(
      /\s+/,
    );
  return fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...tokens), { maxLength: 40, size: "max" }), async (words) => {
      const { unchecked } = await analyse({ "Program.cs": `using Pulumi.Aws.S3;\n${words.join(" ")}` });
      expect(unchecked.filter(({ cause }) => cause !== "syntax")).toEqual([]);
    }),
    { seed: 7, numRuns: 150 },
  );
});
