import { TextFile } from "../../src/files/formats/document";
import { parseYaml } from "../../src/files/formats/yaml";

const parse = (text: string) => parseYaml(new TextFile("/a.yaml", text));

test.each([
  ["an account ID with a leading zero", "a: [012345678901, 6.10]", ["012345678901", "6.10"]],
  ["null and booleans", "a: [~, null, true, False]", [null, null, true, false]],
  ["a tag", "a: !Ref b", "b"],
  ["a merge key", "x: &x {b: c, d: e}\na: {d: f, <<: *x}", { b: "c", d: "f" }],
  ["the first of two documents", "a: b\n---\na: c", "b"],
  ["brackets whose lines are not indented", 'a:\n  b: {\n"c": [\nd\n]\n}\n  e: f', { b: { c: ["d"] }, e: "f" }],
  ["quotes whose lines are not indented", 'a:\n  b: "c\nd"\n  e: |\n    f\n  g: h', { b: "c d", e: "f\n", g: "h" }],
])("reads %s as Pulumi does", (_name, text, a) => expect(parse(text).value).toMatchObject({ a }));

test("finds a key behind an alias, and else the last key that is there", () => {
  const document = parse("x: &x\n  b: c\na: *x\n");
  expect([document.locate("a", "b"), document.locate("a", "z")]).toMatchObject([{ line: 2, column: 3 }, { line: 3 }]);
});
