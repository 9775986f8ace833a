import { provider, resource } from "../harness/mock-stack";
import { AWS, harnessFor, NODE_TEXT } from "./support";

const { preview, check } = harnessFor("provider-urn-from-output");
const ROLE = `${AWS}const role = new aws.iam.Role("r", {});\n`;
const STRINGIFIED = 'new aws.Provider(`p-${role.id}`, { region: "x" });';
const FROM_APPLY = 'role.id.apply((id) => new aws.Provider(`p-${id}`, { region: "x" }));';

describe("in a preview", () => {
  test.each([
    NODE_TEXT,
    '"Calling [toJSON] on an [Output<T>] is not supported.\\n"',
    "Calling __str__ on an Output[T] is not supported.\n\nTo get the value",
    "Calling [str] on an [Output<T>] is not supported.",
    "<pulumi.output.Output object at 0x7f3a2c1d5e80>",
    "Calling [ToString] on an [Output<T>] is not supported.",
    "Pulumi.Output`1[System.String]",
    "Calling 'toString' on an 'Output<T>' is not supported.",
    "{0xc000123450}",
    "{OutputState:0x14000123450}",
    "{%!s(*internal.OutputState=&{0xc000123450 <nil>})}",
  ])("reports %j", async (text) => {
    expect(await preview({ resources: [provider("aws", `east-${text}-x`)] })).toMatchObject([
      {
        level: "mandatory",
        message: expect.stringMatching(/^The name of the aws provider "east-.{0,2}<Output>" holds/),
      },
    ]);
  });

  test.each(["output", "Output<T>", "0xc000123450", "{0x1}", "calling-tostring"])(
    "passes the name %j",
    async (name) => {
      expect(await preview({ resources: [provider("aws", name)] })).toEqual([]);
    },
  );

  test("leaves other resources alone", async () => {
    expect(await preview({ resources: [resource("aws:s3/bucket:Bucket", NODE_TEXT)] })).toEqual([]);
  });

  test("reports a name that both the engine and the source show once, on the provider", async () => {
    const mock = { resources: [provider("aws", `p-${NODE_TEXT}`)], files: { "index.ts": ROLE + STRINGIFIED } };
    expect(await preview(mock)).toMatchObject([{ name: `p-${NODE_TEXT}` }]);
  });

  test("reports a name from an apply value from the source", async () => {
    expect(
      await preview({ resources: [provider("aws", "p-1")], files: { "index.ts": ROLE + FROM_APPLY } }),
    ).toMatchObject([{ name: "app-dev", message: expect.stringMatching(/^index.ts:3: .* apply callback's value/) }]);
  });

  test("lets a comment waive the engine's finding", async () => {
    const files = { "index.ts": `${ROLE}// safe-providers-ignore provider-urn-from-output -- moving\n${STRINGIFIED}` };
    expect(await preview({ resources: [provider("aws", `p-${NODE_TEXT}`)], files })).toEqual([]);
  });

  test.each([
    ["waives the engine's finding", "", 0],
    ["does not waive another provider's", STRINGIFIED, 1],
  ])("a comment on a provider class of the program's own %s", async (_, other, count) => {
    const own = "new Own(`p-${role.id}`, {}); // safe-providers-ignore provider-urn-from-output -- moving";
    const files = { "index.ts": `${ROLE}class Own extends aws.Provider {}\n${own}\n${other}` };
    expect(await preview({ resources: [provider("aws", `p-${NODE_TEXT}`)], files })).toHaveLength(count);
  });
});

describe("in files", () => {
  test.each([
    ["a stringified Output", STRINGIFIED, ["index.ts:3"]],
    ["an apply value", FROM_APPLY, ["index.ts:3"]],
    ["an id on plain data", 'const account = { id: "1" };\nnew aws.Provider(`p-${account.id}`);', []],
    ["another resource", "new aws.s3.Bucket(`b-${role.id}`);", []],
  ])("%s", async (_, code, places) => {
    expect((await check({ "index.ts": ROLE + code })).places).toEqual(places);
  });
});
