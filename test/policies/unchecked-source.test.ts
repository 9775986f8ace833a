import { runStack } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { policy, preview, check } = harnessFor("unchecked-source");
const BINARY = Buffer.alloc(500, "\0\x01");

describe("in a preview", () => {
  test.each([
    ["a folder that was not found", null, /was not checked.*SAFE_PROVIDERS_PROJECT_DIR/s],
    ["a missing entry point", {}, /Fix: make `main`/],
    [
      "a binary file that the program imports",
      { "index.ts": 'import "./data";', "data.ts": BINARY },
      /^data\.ts:1: .*binary/,
    ],
    ["an unsupported runtime", { "Pulumi.yaml": "name: app\nruntime: cobol\n" }, /Fix: review/],
  ])("reports %s once", async (_, files, message) => {
    expect(await preview({ files })).toMatchObject([
      { level: "advisory", name: "app-dev", message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    ["readable source", { "index.ts": "export const a = 1;" }],
    ["a binary file that the program does not reach", { "index.ts": "", "data.ts": BINARY }],
    ["a YAML program", { "Pulumi.yaml": "name: app\nruntime: yaml\nresources: {}\n" }],
  ])("passes %s", async (_, files) => {
    expect(await preview({ files })).toEqual([]);
  });

  test("fails closed when it is mandatory", async () => {
    expect(await preview({ files: null, policyConfig: { [policy.name]: "mandatory" } })).toMatchObject([
      { level: "mandatory" },
    ]);
  });

  test("does not apply in an audit", async () => {
    const result = await runStack({ policies: [policy], files: null, audit: true });
    expect(result).toMatchObject({ violations: [], notApplicable: [{ policy: policy.name }] });
  });
});

test.each([
  ["a binary file", BINARY, "unreadable"],
  ["a file over the limit", "// padding\n".repeat(200_000), "too-large"],
])("in files, reports %s", async (_, content, identity) => {
  expect((await check({ "index.ts": "", "data.ts": content })).findings).toMatchObject([{ at: "data.ts:1", identity }]);
});
