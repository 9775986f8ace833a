import { defaultProvider, provider, resource, unknown } from "../harness/mock-stack";
import { harnessFor, locked, ROTATING, TIME } from "./support";

const { policy, preview, check } = harnessFor("time-provider-version");
const OFFSET = "time:index/offset:Offset";
const on = (version, type = ROTATING, props = {}, name = "key") =>
  resource(type, name, props, { provider: provider("time", "time", { version }) });
const SLEEP = {
  package: "time",
  range: "<1",
  resources: ["time:index:Sleep"],
  harm: "It oversleeps.",
  recovery: "Wake it.",
};

describe("in a preview", () => {
  test.each([
    ["a Rotating on 0.0.16", on("0.0.16")],
    ["a version with a v", on("v0.0.16")],
    ["an Offset with two units", on("0.0.15", OFFSET, { offsetDays: 1, offsetHours: unknown })],
  ])("reports %s", async (_, item) => {
    expect(await preview({ resources: [item] })).toMatchObject([{ level: "mandatory", name: "key" }]);
  });

  test.each([
    ["a Rotating on 0.0.15", on("0.0.15")],
    ["a Rotating on 0.0.17", on("0.0.17")],
    ["Terraform's own numbers", on("0.13.1", OFFSET, { offsetDays: 1, offsetHours: 1 })],
    ["a Static", on("0.0.16", "time:index/static:Static")],
    ["an Offset with one unit", on("0.0.16", OFFSET, { offsetDays: 1, offsetHours: 0, offsetYears: null })],
    ["the provider alone", defaultProvider("time", { version: "0.0.16" })],
    ["no provider", resource(ROTATING, "key")],
    ...[undefined, unknown, 16, "latest", ["0.0.16"]].map((version) => [`the version ${version}`, on(version)]),
  ])("passes %s", async (_, item) => {
    expect(await preview({ resources: [item] })).toEqual([]);
  });

  test("gives the error to search for and the recovery, in an audit too", async () => {
    const [{ message }] = await preview({ resources: [on("0.0.16")], audit: true });
    expect(message).toMatch(/Expected an Object, got: \{<nil>\}.*0\.0\.17.*options\.refresh.*pulumi up.*state delete/s);
  });

  test("lets a comment waive its own resource and no other", async () => {
    const code = `${TIME}// safe-providers-ignore ${policy.name} -- going\nnew time.Rotating("a", {});\nnew time.Rotating("b", {});`;
    const resources = ["a", "b"].map((name) => on("0.0.16", ROTATING, {}, name));
    const files = { "index.ts": code, ...locked({ "@pulumiverse/time": "0.0.16" }) };
    expect(await preview({ resources, files })).toMatchObject([{ name: "b" }]);
  });

  test("takes an organisation's advisory", async () => {
    const policyConfig = { [policy.name]: { advisories: [SLEEP] } };
    expect(await preview({ resources: [on("0.1.1", "time:index/sleep:Sleep")], policyConfig })).toMatchObject([
      { message: expect.stringMatching(/It oversleeps\.\nFix: Wake it\.$/) },
    ]);
  });
});

describe("in files", () => {
  test.each([
    [
      "each Rotating",
      "0.0.16",
      'new time.Rotating("a", {});\nnew time.Rotating("b", {});',
      ["index.ts:2", "index.ts:3"],
    ],
    ["a fixed version", "0.0.17", 'new time.Rotating("a", {});', []],
    ["a Sleep", "0.0.16", 'new time.Sleep("a", {});', []],
    ["a read", "0.0.16", 'time.Rotating.get("a", "id");', []],
    ["an Offset with two units", "0.0.16", 'new time.Offset("a", { offsetDays: 1, offsetHours: 1 });', ["index.ts:2"]],
    ["an Offset with one", "0.0.16", 'new time.Offset("a", { offsetDays: 1, ...more });', []],
    ["a version option", "0.0.16", 'new time.Rotating("a", {}, { version: "0.1.1" });', []],
    [
      "a provider with a version option",
      "0.0.16",
      'const provider = new time.Provider("p", {}, { version: "0.1.1" });\nnew time.Rotating("a", {}, { provider });',
      [],
    ],
  ])("%s", async (_, version, code, places) => {
    expect((await check({ "index.ts": TIME + code, ...locked({ "@pulumiverse/time": version }) })).places).toEqual(
      places,
    );
  });

  test("judges each resource of a YAML program by its own version, or its provider's", async () => {
    const program = `name: app
runtime: yaml
resources:
  pinned: { type: time:Rotating, options: { version: 0.0.16 } }
  fixed: { type: time:Rotating, options: { version: 0.1.1 } }
  unpinned: { type: time:Rotating }
  old: { type: pulumi:providers:time, options: { version: 0.0.16 } }
  onOld: { type: time:Rotating, options: { provider: "\${old}" } }`;
    expect((await check({ "Pulumi.yaml": program })).places).toEqual(["Pulumi.yaml:4", "Pulumi.yaml:8"]);
  });

  test("takes an organisation's advisory, and points at the pin", async () => {
    const tree = { "index.ts": `${TIME}new time.Sleep("a", {});`, ...locked({ "@pulumiverse/time": "0.1.1" }) };
    expect((await check(tree, { advisories: [SLEEP] })).findings).toMatchObject([
      { at: "index.ts:2", related: [{ file: expect.stringMatching(/package-lock\.json$/) }] },
    ]);
  });
});

test.each([
  [undefined, "Rotating", 1],
  [">=0.0.15", "Rotating", 1],
  ["^0.1.0", "Rotating", 0],
  ["0.0.17", "Rotating", 0],
  [undefined, "Static", 0],
])("in files, with the version %s, a %s gets %i notes", async (version, className, count) => {
  const files = {
    "index.ts": `${TIME}new time.${className}("key", {});`,
    "package.json": JSON.stringify({ dependencies: { "@pulumiverse/time": version } }),
  };
  const notes = Array(count).fill(expect.stringMatching(/^No file pins.*0\.0\.16 would break it/));
  expect(await check(files)).toMatchObject({ findings: [], notes });
});
