import fc from "fast-check";
import { symlinkSync, truncateSync } from "node:fs";
import { InputError } from "../../src/files/input-error";
import { LIMITS } from "../../src/files/limits";
import { discover } from "../../src/project/discover";
import { writeTree } from "../harness/tree";
import { load, loadUnit, noAnalysis, projectFile } from "../project/load";

const MANIFEST = '{\n"dependencies": {"@pulumi/aws": "6.8.0"}\n}\n';
const PACKAGE = '[[package]]\nname = "pulumi-aws"\nversion = "6.8.0"\n';

/** For each kind of file: its runtime, a sound example, and a comment that may follow it. */
const SAMPLES: [file: string, runtime: string, text: string, comment: string][] = [
  [
    "Pulumi.yaml",
    "yaml",
    projectFile("yaml", "resources:\n  b:\n    type: aws:s3:Bucket\n    options: {version: 6.8.0}\n"),
    "# é",
  ],
  ["Pulumi.dev.yaml", "go", "a: &a {aws:region: x}\nconfig:\n  <<: *a\n  b: |\n    text\nenvironment: [e]\n", "# é"],
  ["package.json", "nodejs", MANIFEST, "// é"],
  ["package-lock.json", "nodejs", '{"packages": {\n"node_modules/@pulumi/aws": {"version": "6.9.0"}}}\n', "// é"],
  ["yarn.lock", "nodejs", '"@pulumi/aws@6.8.0":\n  version "6.9.0"\n', "# é"],
  ["pnpm-lock.yaml", "nodejs", "dependencies:\n  '@pulumi/aws':\n    version: 6.9.0\n", "# é"],
  ["requirements.txt", "python", "pulumi-aws==6.8.0 \\\n  --hash=sha256:ab\n-r requirements.txt\n", "# é"],
  ["bun.lock", "nodejs", '{"packages": {\n"@pulumi/aws": ["@pulumi/aws@6.9.0"],}}\n', "// é"],
  ["Pipfile.lock", "python", '{"default": {\n"pulumi-aws": {"version": "==6.8.0"}}}\n', "// é"],
  ["build.gradle", "java", "dependencies {\n  api 'com.pulumi:aws:6.8.0'\n}\n", "// é"],
  ["poetry.lock", "python", PACKAGE, "# é"],
  ["uv.lock", "python", PACKAGE, "# é"],
  ["pyproject.toml", "python", '[project]\ndependencies = ["pulumi-aws==6.8.0"]\n', "# é"],
  ["go.mod", "go", "module a\nrequire (\n\tgithub.com/pulumi/pulumi-aws/sdk/v6 v6.8.0\n)\n", "// é"],
  [
    "A.csproj",
    "dotnet",
    '<Project><ItemGroup>\n<PackageReference Include="Pulumi.Aws" Version="6.8.0"/></ItemGroup></Project>\n',
    "<!-- é -->",
  ],
  [
    "pom.xml",
    "java",
    '<?xml version="1.0" encoding="UTF-16"?>\n<project><dependencies><dependency><groupId>com.pulumi</groupId>\n' +
      "<artifactId>aws</artifactId><version>6.8.0</version></dependency></dependencies></project>\n",
    "<!-- é -->",
  ],
];

function loadWith(file: string, content: string | Buffer) {
  const runtime = SAMPLES.find(([name]) => name === file)?.[1] ?? "go";
  return load({ "Pulumi.yaml": projectFile(runtime), "package.json": MANIFEST, [file]: content });
}

async function resultOf(file: string, content: string | Buffer) {
  const { files, pins, problems } = await loadWith(file, content);
  const stacks = files?.stacks.map(({ location, config }) => [
    location.line,
    location.column,
    config.has("aws:region"),
  ]);
  return { pins, stacks, problems, columns: files?.versions.map(({ location }) => location.column) };
}

describe.each(SAMPLES)("%s", (file, _runtime, text, comment) => {
  test.each([
    ["a BOM", `\ufeff${text}`],
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["UTF-16", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")],
    ["a comment", `${text}\n${comment}\n`],
    ["a Latin-1 comment", Buffer.from(`${text}${comment}\n`, "latin1")],
    ["no final newline", text.trimEnd()],
  ])("gives the same result with %s", async (_name, content) => {
    const clean = await resultOf(file, text);
    expect([clean.pins.length + clean.stacks.length, clean.problems]).toEqual([1, []]);
    expect(await resultOf(file, content)).toEqual(clean);
  });

  test("gives a result or an InputError that quotes nothing, whatever its bytes", async () => {
    const SECRET = "hunter2";
    const marks = [
      ..."{}[]<>()&*!|:,'\"#%=@\\\n\t\0 ",
      "<<: ",
      "- ",
      "? ",
      "\n---\n",
      "!!",
      "__proto__",
      "null",
      "<?",
      "</",
    ];
    const noise = fc.array(fc.constantFrom(...marks, ...marks.map((mark) => mark + SECRET)), { maxLength: 4 });
    const edited = fc
      .tuple(fc.nat(text.length), fc.nat(12), noise)
      .map(([at, cut, added]) => text.slice(0, at) + added.join("") + text.slice(at + cut));
    const content = fc.oneof(
      { arbitrary: edited, weight: 6 },
      fc.json(),
      fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    );
    await fc.assert(
      fc.asyncProperty(content, async (bytes) => {
        const { errors, root } = await loadWith(file, bytes);
        for (const error of errors) {
          expect(error).toBeInstanceOf(InputError);
          expect(error.file).toBe(`${root}/${file}`);
          expect(error.reason).not.toMatch(new RegExp(`${SECRET}|\n|Cannot read|is not a function`));
        }
      }),
      { seed: 7, numRuns: 80 },
    );
  });
});

test.each(SAMPLES.slice(1))("an empty %s is no error", async (file) => {
  expect((await loadWith(file, "")).problems).toEqual([]);
});

describe.each([
  ["dangling", () => "absent", "no such file or folder"],
  ["looping", (name: string) => name, "is a loop of symbolic links"],
])("a %s link", (_kind, targetOf, reason) => {
  test.each([
    ["Pulumi.yaml", ".", {}],
    ["Pulumi.yaml", "app", {}],
    ["Pulumi.yaml", "app/index.ts", {}],
    ["package.json", "app", { "app/Pulumi.yaml": projectFile("nodejs") }],
  ])("as %s is an error when %s is checked", async (name, path, files) => {
    const root = writeTree({ "app/index.ts": "", ...files });
    symlinkSync(targetOf(name), `${root}/app/${name}`);
    const [unit] = discover([`${root}/${path}`]).units;
    expect((await loadUnit(unit, noAnalysis)).errors).toMatchObject([{ file: `${root}/app/${name}`, reason }]);
  });
});

describe("limits", () => {
  const nested = (open: string, close: string, levels = 50_000) => open.repeat(levels) + close.repeat(levels);
  const levels = (line: (level: number) => string) => Array.from({ length: 30 }, (_, n) => line(n + 1)).join("\n");
  const DEEP = "is nested deeper than the limit of 200 levels";
  const ALIASES = "has aliases that expand past the limit of 10000 values";

  test.each([
    ["YAML brackets", "Pulumi.dev.yaml", `a: ${nested("[", "]")}`, DEEP],
    ["YAML lists", "Pulumi.dev.yaml", "- ".repeat(50_000), DEEP],
    ["JSON", "package-lock.json", nested("[", "]"), DEEP],
    ["JSON with a comment", "package-lock.json", `//\n${nested("[", "]")}`, DEEP],
    ["TOML values", "uv.lock", `a = ${nested("[", "]")}`, DEEP],
    ["TOML keys", "uv.lock", `${"a.".repeat(50_000)}a = 1`, DEEP],
    ["XML", "pom.xml", nested("<a>", "</a>"), DEEP],
    ["XML just past the limit", "pom.xml", nested("<a>", "</a>", 201), DEEP],
    [
      "an alias bomb",
      "Pulumi.yaml",
      `a0: &a0 [x]\n${levels((n) => `a${n}: &a${n} [*a${n - 1}, *a${n - 1}]`)}`,
      ALIASES,
    ],
    [
      "a merge bomb",
      "pnpm-lock.yaml",
      `a0: &a0 {x: y}\n${levels((n) => `a${n}: &a${n} {<<: [*a${n - 1}, *a${n - 1}]}`)}`,
      ALIASES,
    ],
    [
      "endless items",
      "package-lock.json",
      "[".repeat(LIMITS.dataItems + 1),
      "has more than the limit of 5000000 lines and items",
    ],
    [
      "endless YAML values",
      "Pulumi.dev.yaml",
      `[${"a,".repeat(LIMITS.yamlValues)}]`,
      "has more than the limit of 500000 keys and values",
    ],
    ["an alias of itself", "Pulumi.dev.yaml", "config: &a {b: *a}", ALIASES],
    ["a large stack file", "Pulumi.dev.yaml", "#".repeat(LIMITS.configBytes + 1), "is larger than the limit of 4 MB"],
  ])("stop %s", async (_name, file, text, reason) => {
    const { errors, root } = await loadWith(file, text);
    expect(errors).toMatchObject([{ file: `${root}/${file}`, reason }]);
  });

  test("stop a large lock file", async () => {
    const { root } = await loadWith("yarn.lock", "");
    truncateSync(`${root}/yarn.lock`, LIMITS.lockBytes + 1);
    const unit = { dir: root, projectFile: `${root}/Pulumi.yaml`, sourceFiles: [], whole: true };
    expect((await loadUnit(unit, noAnalysis)).errors).toMatchObject([{ reason: "is larger than the limit of 64 MB" }]);
  });

  test.each([
    ["YAML", "Pulumi.dev.yaml", `a: ${nested("[", "]", 199)}`],
    ["JSON", "package-lock.json", `{"a": ${nested("[", "]", 199)}}`],
    ["XML", "pom.xml", nested("<a>", "</a>", 200)],
  ])("let %s reach the limit", async (_name, file, text) => expect((await loadWith(file, text)).problems).toEqual([]));
});
