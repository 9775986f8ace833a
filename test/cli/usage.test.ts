import { readFileSync } from "node:fs";
import { join } from "node:path";
import { policies } from "../../policies";
import { renderMarkdown } from "../../src/cli/markdown";
import { writeTree } from "../harness/tree";
import { digestOf } from "../why/plans";
import { BIN, project, ROOT, run, UNSAFE } from "./command";

const empty = writeTree({});

describe("help and version", () => {
  test("the bin starts with a shebang", () => {
    expect(readFileSync(BIN, "utf8")).toMatch(/^#!\/usr\/bin\/env node\n/);
  });

  test("--version prints the package's version", async () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    expect(await run(empty, ["--version"])).toEqual({ status: 0, stdout: `${version}\n`, stderr: "" });
  });

  test.each(["init", "check", "why", "explain", "validate-config", "doctor"])(
    "%s has its own help, and is in the overview",
    async (name) => {
      const help = await run(empty, [name, "--help"]);
      expect(help).toEqual({ status: 0, stdout: expect.stringContaining(`Usage: safe-providers ${name}`), stderr: "" });
      expect(await run(empty, ["help", name])).toEqual(help);
      expect((await run(empty, ["-h"])).stdout).toContain(`safe-providers ${name}`);
    },
  );
});

describe("wrong usage exits 2", () => {
  test.each([
    [[], "Usage:"],
    [["chekc"], 'There is no command "chekc". Did you mean "check"?'],
    [["constructor"], 'There is no command "constructor".'],
    [["--format", "json"], "Expected a command before --format."],
    [["check", "--fromat", "json"], 'There is no option "--fromat". Did you mean "--format"?'],
    [["check", "--format", "xml"], 'There is no format "xml". Use one of: text, json, sarif, github, gitlab.'],
    [["check", "--config"], "--config needs a value."],
    [["check", "--config", "--update-baseline"], "--config needs a value."],
    [["check", "--update-baseline=no"], "--update-baseline takes no value."],
    [["explain", "resource-in-aply"], 'Did you mean "resource-in-apply"?'],
    [["explain", "../../README"], 'There is no policy "../../README".'],
    [["validate-config"], "Name the config file to validate."],
    [["validate-config", "a.json", "b.json"], 'Did not expect the argument "b.json".'],
    [["doctor", "--fix"], 'There is no option "--fix".'],
  ])("%j", async (args, message) => {
    expect(await run(empty, args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

describe("explain", () => {
  test("lists every policy with its level", async () => {
    const { status, stdout } = await run(empty, ["explain"]);
    expect(status).toBe(0);
    for (const { name, level } of policies) expect(stdout).toContain(`${name} (${level}, `);
  });

  test.each(policies.map(({ name }) => name))("shows the page of %s without markup", async (name) => {
    const { status, stdout } = await run(empty, ["explain", name]);
    expect(status).toBe(0);
    expect(stdout).toContain(name);
    expect(stdout).not.toMatch(/^(```|#|\|)|\.md[)#]|<!--/m);
  });

  test("wraps prose, keeps code as it is, and lists a table that is too wide", () => {
    const page = [
      "# Title",
      "See [the limits](../limits.md), **now**, and keep `a[0](b)**` as\nit is.",
      "- one item that is long enough to need a second line\n- two",
      "```ts\n# not a heading\n\n  **kept**\n```",
      "| A | B |\n|---|---|\n| 1 | `x\\|y` |",
      "| Option | Meaning |\n|---|---|\n| `allow` | The packages that may use a default provider |",
    ].join("\n\n");
    expect(renderMarkdown(page, 40, (_, text) => text).split("\n\n")).toEqual([
      "Title\n=====",
      "See the limits, now, and keep\n`a[0](b)**` as it is.",
      "- one item that is long enough to need a\n  second line\n- two",
      "    # not a heading",
      "      **kept**",
      "A  B\n-  -----\n1  `x|y`",
      "- Option: `allow`\n  Meaning: The packages that may use a\n  default provider\n",
    ]);
  });
});

describe("validate-config", () => {
  const validate = (text: string) => run(writeTree({ "policy.json": text }), ["validate-config", "policy.json"]);

  test("accepts a config with Pulumi's own keys, and notes an expired exemption", async () => {
    const exemptions = [{ urn: "*::old", reason: "migration", expires: "2020-01-31" }];
    const config = { all: "advisory", environments: ["a/b"], exceptions: [], "leftover-import": { exemptions } };
    expect(await validate(JSON.stringify(config))).toEqual({
      status: 0,
      stdout:
        'note: "exceptions" is ignored, by Pulumi too: it counts only in a config with "version": 2.\n' +
        "note: leftover-import.exemptions[0] expired on 2020-01-31.\n" +
        `policy.json is valid. Of ${policies.length} policies: 0 mandatory, ${policies.length} advisory, 0 disabled.\n`,
      stderr: "",
    });
  });

  test("warns of a file that it can read and Pulumi cannot", async () => {
    const { status, stdout } = await validate('// observe\n{ "all": "advisory" }');
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^warning: policy.json: Pulumi cannot read this file/)]);
  });

  test("gives every problem with its line", async () => {
    const { status, stdout, stderr } = await validate(`{
      "resource-in-aply": "advisory",
      "leftover-import": { "exemptions": [{ "urn": "*", "expires": "2027-02-30" }] }
    }`);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^error: policy.json:2: .*Did you mean "resource-in-apply"\?$/m);
    expect(stderr).toMatch(/^error: policy.json:3: .*needs "reason"/m);
    expect(stderr).toMatch(/^error: policy.json:3: .*2027-02-30/m);
  });

  test("names a missing file", async () => {
    const stderr = "error: gone.json: no such file or folder\n";
    expect(await run(empty, ["validate-config", "gone.json"])).toEqual({ status: 2, stdout: "", stderr });
  });
});

describe("start-up", () => {
  const listModules = "process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))));";
  const root = writeTree({
    ...project("shop/", UNSAFE),
    "list.js": listModules,
    "config.json": "{}",
    "plan.json": digestOf([]),
  });
  const modulesOf = async (...args: string[]): string[] =>
    JSON.parse((await run(root, args, { nodeFlags: ["-r", "./list.js"], env: { PATH: "" } })).stderr);
  const packagesOf = async (...args: string[]) => [
    ...new Set(
      (await modulesOf(...args)).flatMap((file) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? []),
    ),
  ];

  test("--version loads no package and no policy", async () => {
    expect(
      (await modulesOf("--version")).filter(
        (file) => !/dist\/src\/cli\/[^/]+$|\/(package-info|model\/text|terminal|list)\.js$/.test(file),
      ),
    ).toEqual([]);
  });

  test("a small check loads a parser, and no reader for files that it does not meet", async () => {
    const packages = await packagesOf("check", "shop");
    expect(packages).toContain("@vscode/tree-sitter-wasm");
    expect(packages.filter((name) => /toml|xml|picomatch|string-width|typescript/.test(name))).toEqual([]);
  });

  test.each(
    [
      ["check", "shop"],
      ["explain"],
      ["validate-config", "config.json"],
      ["doctor"],
      ["why", "--input", "plan.json"],
    ].map((args) => [args]),
  )("%j loads no Pulumi SDK", async (args) => {
    expect((await packagesOf(...args)).filter((name) => /^@(pulumi|grpc)/.test(name))).toEqual([]);
  });
});
