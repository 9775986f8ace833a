import { load, projectFile } from "./load";

const program = (resources: string) => load({ "Pulumi.yaml": projectFile("yaml", `resources:\n${resources}`) });
const bucket = (more: string) => `  r:\n    type: aws:s3:Bucket\n    ${more}`;
const provider = (more: string) => `  r:\n    type: pulumi:providers:aws\n    ${more}`;

describe("a YAML program's resource", () => {
  test.each([
    [
      "a short token",
      bucket(""),
      {
        language: "yaml",
        kind: "resource",
        label: "aws:s3:Bucket",
        package: "aws",
        className: "Bucket",
        name: "r",
        location: { line: 4, column: 3, length: 1 },
        inputs: { given: [], complete: true },
        reachable: true,
        usesDefaultProvider: true,
      },
    ],
    ["a long token", "  r: {type: 'time:index/rotating:Rotating'}", { package: "time", className: "Rotating" }],
    ["a token of two parts", "  r: {type: time:Rotating}", { package: "time", className: "Rotating" }],
    ["a version", bucket("options: {version: v6.8.0}"), { versionOption: "6.8.0" }],
    ["a logical name", bucket("name: other"), { name: "other" }],
    ["a read", bucket("get: {id: x}"), { kind: "read" }],
    ["a stack reference", "  r: {type: pulumi:pulumi:StackReference}", { kind: "read", package: "pulumi" }],
    ["a provider option", bucket("options:\n      provider: ${p}"), { usesDefaultProvider: false }],
    ["a parent", bucket("options:\n      parent: ${p}"), { usesDefaultProvider: false }],
    ["fields in another case", bucket("Options:\n      Provider: ${p}"), { usesDefaultProvider: false }],
    ["computed options", bucket("options: ${o}"), { usesDefaultProvider: false }],
    [
      "other options",
      bucket("options: {protect: true}"),
      { usesDefaultProvider: true, options: { given: ["protect"] } },
    ],
    ["an import", bucket("options:\n      import: id"), { importOption: { line: 7, column: 7, statementLine: 4 } }],
    [
      "a provider",
      provider("properties: {region: x, profile: null}"),
      { kind: "provider", package: "aws", className: "Provider", inputs: { given: ["region"], complete: true } },
    ],
    [
      "a function as one value",
      provider("properties:\n      region:\n        fn::select: [0, [x]]"),
      { inputs: { given: ["region"], complete: true }, usesDefaultProvider: false },
    ],
    ["a function as all values", provider("properties: {fn::fromJSON: x}"), { inputs: { given: [], complete: false } }],
    ["a variable as all values", provider("properties: ${all}"), { inputs: { given: [], complete: false } }],
  ])("with %s", async (_name, resources, expected) => {
    expect((await program(resources)).files.source.constructions).toMatchObject([expected]);
  });

  test.each([
    ["aws", "true", false],
    ["aws", "false", true],
    ["gcp", "true", true],
  ])("beside a provider for %s with defaultProvider: %s", async (name, flag, usesDefaultProvider) => {
    const { files } = await program(bucket(`\n  p: {type: pulumi:providers:${name}, defaultProvider: ${flag}}`));
    expect(files.source.constructions[0]).toMatchObject({ usesDefaultProvider });
  });
});

describe("a YAML program", () => {
  const MAIN = "resources:\n  b: {type: aws:s3:Bucket}";
  test.each([
    ["Main.yaml", "", MAIN],
    ["Main.json", "", '{"resources": {\n"b": {"type": "aws:s3:Bucket"}}}'],
    ["src/Main.yaml", "main: src", MAIN],
    ["program.yaml", "main: program.yaml", MAIN],
  ])("can stand in %s", async (name, main, text) => {
    const { files, place } = await load({ "Pulumi.yaml": projectFile("yaml", main), [name]: text });
    expect(files.source.constructions.map(({ location }) => place(location))).toEqual([`${name}:2`]);
  });

  test("pins each version once", async () => {
    const pinned = (name: string, version: string) =>
      `  ${name}: {type: time:Static, options: {version: ${version}}}\n`;
    const { pins } = await program(
      pinned("a", "v0.0.16") + pinned("b", "0.0.16") + pinned("c", "0.1.0") + pinned("d", "x"),
    );
    expect(pins).toEqual(["time 0.0.16 Pulumi.yaml:4", "time 0.1.0 Pulumi.yaml:6"]);
  });

  test("can hold a waiver", async () => {
    const { files } = await program(`  # safe-providers-ignore leftover-import -- soon\n${bucket("")}`);
    expect(files.source.waiverComments).toMatchObject([{ targetLine: 5, location: { line: 4, column: 5 } }]);
  });

  test("that a compiler writes gets a note", async () => {
    const { notes } = await load({ "Pulumi.yaml": projectFile("{name: yaml, options: {compiler: cue export}}") });
    expect(notes).toMatchObject([{ message: expect.stringContaining("only a preview") }]);
  });

  test("whose resources are a list is an error", async () => {
    expect((await program("  - a")).problems).toEqual(["Pulumi.yaml:3: `resources` must be a mapping"]);
  });
});
