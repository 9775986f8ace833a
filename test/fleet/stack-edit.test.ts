import { join } from "node:path";
import { withConfig } from "../../src/project/stack-edit";
import { writeTree } from "../harness/tree";

const REGION = { "aws:region": "eu-west-1" };
const LINE = "aws:region: eu-west-1";
const ENTRY = '"aws:region": "eu-west-1"';

function edit(content, values = REGION, name = "Pulumi.dev.yaml") {
  const root = writeTree(content === undefined ? {} : { [name]: content });
  return withConfig(join(root, name), new Map(Object.entries(values)));
}

/** What stands between « and » is what the edit adds. */
const before = (marked) => marked.replace(/«[^»]*»/g, "");
const after = (marked) => marked.replace(/[«»]/g, "");

test.each([
  ["comments and quotes", `# top\nconfig: # why\n«  ${LINE}\n»  # size\n  'app:size':   "3"  # three\n\n# end\n`],
  ["four spaces", `config:\n«    ${LINE}\n»    app:a: b\n`],
  ["an indented root", `  config:\n«   ${LINE}\n»   app:a: b\n`],
  ["CRLF", `a: b\r\nconfig:\r\n«  ${LINE}\r\n»  app:a: b\r\n`],
  ["mixed line endings", `a: b\r\nc: d\nconfig:«\r\n  ${LINE}»\n  app:a: b\r\n`],
  ["a byte order mark", `\uFEFFconfig:\n«  ${LINE}\n»  app:a: ü😀\n`],
  ["no final newline", `config:\n«  ${LINE}\n»  app:a: |\n    text`],
  ["a quoted key", `"config" :\n«  ${LINE}\n»  app:a: b\n`],
  ["no config", `encryptionsalt: v1:abc\n«config:\n  ${LINE}\n»`],
  ["no config and no final newline", `encryptionsalt: v1:abc # salt«\nconfig:\n  ${LINE}»`],
  ["no config, after a block of text", `note: |\n    one\n    two\n«config:\n    ${LINE}\n»`],
  ["no config, before a second document", `---\na: b\n«config:\n  ${LINE}\n»---\nc: d\n`],
  ["an empty config", `config:\n«  ${LINE}\n»encryptionsalt: abc\n`],
  ["an empty config with a comment, at the end", `config: # none«\n  ${LINE}»`],
  ["config: {}", `config: {«${ENTRY}»} # none\n`],
  ["flow style", `config: {« ${ENTRY},» "app:a": b }\n`],
  ["flow style over lines", `config: {\n«  ${ENTRY},\n»  "app:a": b\n}\n`],
  ["the file that Pulumi writes for no settings", `{«"config": { ${ENTRY} }»}\n`],
  ["an anchor", `config: &all\n«  ${LINE}\n»  app:a: &one b\n  app:c: *one\n`],
  ["a merge key", `x: &base\n  app:a: b\nconfig:\n«  ${LINE}\n»  <<: *base\n`],
  ["an alias", `x: &base\n  app:a: b\nconfig:«\n  ${LINE}\n  <<:» *base\n`],
  ["nothing", `«config:\n  ${LINE}\n»`],
  ["only comments", `---\n# later«\nconfig:\n  ${LINE}»`],
])("a YAML file with %s keeps every byte", (_, marked) => {
  expect(String(edit(before(marked)))).toBe(after(marked));
});

test.each([
  `{\n\t"config": {\n«\t\t${ENTRY},\n»\t\t"app:a": 1.50\n\t}\n}`,
  `{"config":{«${ENTRY},»"app:a":"b"}}\n`,
  `{\r\n«  "config": { ${ENTRY} },\r\n»  "encryptionsalt": "abc"\r\n}\r\n`,
  `{ "config": {«${ENTRY}»} }`,
])("the JSON file %j keeps every byte", (marked) => {
  expect(String(edit(before(marked), REGION, "Pulumi.dev.json"))).toBe(after(marked));
});

test("a null config gives way to the lines", () => {
  expect(String(edit("config: ~\na: b\n"))).toBe(`config:\n  ${LINE}\na: b\n`);
  expect(String(edit('{"config": null}', REGION, "Pulumi.dev.json"))).toBe(`{"config": { ${ENTRY} }}`);
});

test("a missing file is made", () => {
  expect(String(edit(undefined))).toBe(`config:\n  ${LINE}\n`);
  expect(JSON.parse(String(edit(undefined, REGION, "Pulumi.dev.json")))).toEqual({ config: REGION });
});

test("UTF-16 stays UTF-16", () => {
  const marked = `\uFEFFconfig:\r\n«  ${LINE}\r\n»  app:a: b\r\n`;
  const [from, to] = [before, after].map((part) => Buffer.from(part(marked), "utf16le"));
  expect(edit(from)).toEqual(to);
  expect(edit(from.swap16())).toEqual(to.swap16());
});

test("a value that YAML could take for something else is quoted", () => {
  const values = { "aws:allowedAccountIds": ["012345678901"], "gcp:project": "no", "kubernetes:context": "a: b" };
  expect(String(edit("", values))).toBe(
    'config:\n  aws:allowedAccountIds: ["012345678901"]\n  gcp:project: "no"\n  kubernetes:context: "a: b"\n',
  );
});

test.each([
  ["config:\n  aws:region: us-east-1\n", "already has the key aws:region"],
  ["config:\n  aws:config:region: ''\n", "already has the key aws:region"],
  ["config: &all\n  app:a: b\ncopy: *all\n", "without changing another value"],
  ["x: &top\n  config:\n    app:a: b\n<<: *top\n", "without changing another value"],
])("%j is left alone", (content, cause) => {
  expect(edit(content).message).toContain(cause);
});

test("bytes that would not survive decoding are refused", () => {
  expect(() => edit(Buffer.from("# café\nconfig:\n", "latin1"))).toThrow("Pulumi.dev.yaml: is not valid UTF-8");
});

test("a comment in JSON is named as the cause", () => {
  expect(() => edit('// dev\n{ "config": {} }', REGION, "Pulumi.dev.json")).toThrow("has a comment");
});
