import { provider, resource, secret, unknown } from "../harness/mock-stack";
import { harnessFor, NODE_TEXT } from "./support";

const { preview } = harnessFor("input-from-stringified-output");
const queue = (props, name = "jobs") => resource("aws:sqs/queue:Queue", name, props);
const base64 = (text: string) => Buffer.from(text).toString("base64");
const inLanguage = (runtime: string) => ({ "Pulumi.yaml": `name: app\nruntime: ${runtime}\n` });

test.each([
  ["Node", `arn:${NODE_TEXT}`],
  ["Node's JSON", JSON.stringify({ Resource: "Calling [toJSON] on an [Output<T>] is not supported." })],
  ["Python", "Calling __str__ on an Output[T] is not supported."],
  ["a printed Python list", "[<pulumi.output.Output object at 0x7f3a2c1d5e80>]"],
  [".NET's JSON", '{"a":"Calling [ToString] on an [Output\\u003CT\\u003E] is not supported."}'],
  ["an old .NET", "Pulumi.Output`1[System.String]"],
  ["Java", "Calling 'toString' on an 'Output<T>' is not supported."],
  ["Java through Gson", '"Calling \\u0027toString\\u0027 on an \\u0027Output\\u003cT\\u003e\\u0027 is not supported."'],
  ["Go's %s", "{%!s(*internal.OutputState=&{"],
  ["Go's %+v", "{OutputState:0xc000123450}"],
  ...["", "a", "ab"].map((before) => [`base64, ${before.length} bytes in`, base64(before + NODE_TEXT)]),
])("reports the text of %s", async (_, policy) => {
  expect(await preview({ resources: [queue({ policy })] })).toMatchObject([{ level: "advisory", name: "jobs" }]);
});

test.each([
  ["words about Outputs", queue({ name: "Calling toString on an Output is a mistake" })],
  ["unknown values", queue({ policy: unknown, tags: { a: unknown }, list: [unknown, null, 1] })],
  ["what a provider makes of a stringified name", queue({ name: `q-${NODE_TEXT}-1a2b3c4` }, `q-${NODE_TEXT}`)],
])("passes %s", async (_, item) => {
  expect(await preview({ resources: [item] })).toEqual([]);
});

test.each([
  ["go", "arn:{0xc000123450}/*", 1],
  ["go", "int mask[] = {0xdeadbeef};", 0],
  ["nodejs", "long address[] = {0xc000123450};", 0],
])("in a %s program, %s", async (runtime, policy, count) => {
  expect(await preview({ resources: [queue({ policy })], files: inLanguage(runtime) })).toHaveLength(count);
});

test("gives one finding that names each property, and no value or key that may be secret", async () => {
  const props = {
    spec: { env: [{ value: "fine" }, { value: secret(`hunter2 ${NODE_TEXT}`) }], late: unknown },
    tokens: secret({ "hunter2-key": { of: NODE_TEXT } }),
    tags: { [NODE_TEXT]: "x" },
  };
  const [{ message }, ...others] = await preview({ resources: [queue(props)], files: inLanguage("python") });
  expect(others).toEqual([]);
  expect(message).toContain('in "spec.env[1].value", "tags", "tokens".');
  expect(message).toContain("pulumi.Output.json_dumps");
  expect(message).not.toMatch(/hunter2|Calling/);
});

test("counts the properties past the fifth, in an audit too", async () => {
  const [{ message }] = await preview({ resources: [queue({ ids: Array(8).fill(NODE_TEXT) })], audit: true });
  expect(message).toContain('"ids[4]" and 3 more.');
});

test("reports an input beside a stringified name, and a provider's", async () => {
  const named = queue({ policy: `arn:${NODE_TEXT}` }, `q-${NODE_TEXT}`);
  expect(await preview({ resources: [named, provider("aws", "p", { defaultTags: NODE_TEXT })] })).toHaveLength(2);
});
