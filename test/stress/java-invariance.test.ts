import fc from "fast-check";
import { analyse, type Files, placelessFacts } from "../harness/source";

/** What a callback does, given the prefix of the provider's classes and the name of the callback's value. */
const BODIES: [creates: boolean, body: (s3: string, value: string) => string][] = [
  [true, (s3, value) => `new ${s3}Bucket("b", ${s3}BucketArgs.builder().acl(${value}).build());`],
  [true, (s3, value) => `for (var each : ${value}) new ${s3}Bucket(each);`],
  [true, (s3, value) => `if (${value}) new ${s3}Bucket("b" + ${value});`],
  [true, (s3, value) => `${value}.forEach(each -> ${s3}Bucket.get("b", id, null, null));`],
  [false, (s3, value) => `${s3}S3Functions.getBucket(${value});`],
  [false, (s3) => `Runnable later = () -> new ${s3}Bucket("b");`],
];

const IMPORTS = {
  single: ["Bucket", "BucketArgs", "S3Functions"].map((name) => `import com.pulumi.aws.s3.${name};`).join("\n"),
  wildcard: "import com.pulumi.aws.s3.*;",
  none: "",
};

const spelling = fc.record({
  imports: fc.constantFrom("single", "wildcard", "none"),
  value: fc.stringMatching(/^_[a-zA-Z0-9]{1,6}$/),
  place: fc.constantFrom("inline", "reference", "wrapped", "file"),
  gap: fc.constantFrom(" ", "\n", "\r\n\t", " /* note */ "),
});
type Spelling = typeof spelling extends fc.Arbitrary<infer T> ? T : never;

function program(write: (typeof BODIES)[number][1], { imports, value, place, gap }: Spelling): Files {
  const body = write(imports === "none" ? "com.pulumi.aws.s3." : "", value);
  const type = (name: string, members: string) => ({
    [`${name}.java`]: `${IMPORTS[imports]} class ${name} { ${members} }`,
  });
  const helper = `static void helper(Object ${value}) { ${body} }`;
  const apply = (callback: string) => ["void run() { output", ".", "applyValue", "(", callback, ")", "; }"].join(gap);
  switch (place) {
    case "inline":
      return type("App", apply(`${value} -> { ${body} }`));
    case "reference":
      return type("App", apply("App::helper") + helper);
    case "wrapped":
      return type("App", helper + apply("given -> helper(given)"));
    case "file":
      return { ...type("App", apply("Tools::helper")), ...type("Tools", helper) };
  }
}

test("changing the imports, renaming, reformatting and moving a callback leave the findings as they were", () =>
  fc.assert(
    fc.asyncProperty(fc.constantFrom(...BODIES), spelling, async ([creates, body], changed) => {
      const plain = await placelessFacts(
        program(body, { imports: "single", value: "value", place: "inline", gap: "" }),
      );
      expect(plain.applies).toHaveLength(creates ? 1 : 0);
      expect(await placelessFacts(program(body, changed))).toEqual(plain);
    }),
    { seed: 7, numRuns: 80 },
  ));

test("no sequence of tokens makes the front end fail", () => {
  const tokens = `import package static class record enum extends this super new return if for var switch case void
    instanceof A A Bucket = -> :: ( ) { } [ ] < > , ; . ... ? : " output.apply( AArgs.builder() .build()`.split(/\s+/);
  return fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...tokens), { maxLength: 40, size: "max" }), async (words) => {
      const { unchecked } = await analyse({ "A.java": `import com.pulumi.aws.s3.*;\n${words.join(" ")}` });
      expect(unchecked.filter(({ cause }) => cause !== "syntax")).toEqual([]);
    }),
    { seed: 7, numRuns: 150 },
  );
});
