import Ajv from "ajv";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Progress } from "../../src/cli/progress";
import { repository } from "../harness/repository";
import { writeTree } from "../harness/tree";
import { checkJson, PREAMBLE, project, run, UNSAFE } from "./command";

const SHOP = {
  "infra/Pulumi.yaml": "name: shop\nruntime: nodejs\n",
  "infra/Pulumi.dev.yaml": "config: { shop:token: hunter2 }\n",
  "infra/Pulumi.prod.yaml": "environment:\n  - aws/prod\n",
  "infra/index.ts": `import * as aws from "@pulumi/aws";
import { attach } from "./attach";

const role = new aws.iam.Role("app");
role.name.apply((name) => attach(name));
new aws.Provider("east", { secretKey: "hunter2" }); // or hunter2
// safe-providers-ignore leftover-import -- prod has not imported it yet
new aws.s3.Bucket("logs", {}, { import: "logs-1234" });
`,
  "infra/attach.ts": `import * as aws from "@pulumi/aws";

export function attach(role: string) {
\treturn new aws.iam.RolePolicyAttachment("read", { role });
}
`,
};
const shop = repository(SHOP);

const ODD_FILE = "a b,c:d%0A#é\n::error \x1b[31m.ts";
const odd = writeTree({ [ODD_FILE]: UNSAFE.replace('"read"', '"{0} [a](1) 100% \x1b[2J\u009b\u202e"') });
// eslint-disable-next-line no-control-regex -- control characters are what we look for
const CONTROLS = /[\0-\t\v-\x1f\x7f-\x9f\u202e]/;

test.each(["text", "json", "sarif", "github", "gitlab"])(
  "%s holds no secret and no control character",
  async (format) => {
    expect((await run(shop, ["check", "--format", format])).stdout).not.toContain("hunter2");
    const { status, stdout } = await run(odd, ["check", "--format", format]);
    expect(status).toBe(1);
    expect(stdout).not.toMatch(CONTROLS);
  },
);

describe("users' text starts no command of a CI runner", () => {
  const COMMANDS = "x\n::error::a\r  ::warning::b ##[error]c";
  const exemptions = [{ project: "*", reason: COMMANDS, expires: "2020-01-01" }];
  const root = writeTree({
    ...project("", UNSAFE.replace("read", "##[error]d"), JSON.stringify("::error::e")),
    "::error::f.ts": UNSAFE,
    [`${COMMANDS}/Pulumi.yaml`]: "[",
    "safe-providers.json": JSON.stringify({ "resource-in-apply": { exemptions } }),
  });

  test.each(["text", "json", "sarif", "github"])("in %s, or on standard error", async (format) => {
    const { stdout, stderr } = await run(root, ["check", "--format", format]);
    const ours = /^::(?:error|notice) (?:file=[^:]*,)?title=[\w-]+::/;
    const lines = `${stdout}${stderr}`.split(/[\r\n]/).filter((line) => format !== "github" || !ours.test(line));
    expect(lines.filter((line) => /^\s*::|##\[/.test(line))).toEqual([]);
    expect(stdout).toContain("::warning::b");
    expect(stderr).toContain("x\\x0a::error::a");
  });
});

describe("text", () => {
  test("shows the code, the way, the fix and how much was checked", async () => {
    expect((await run(shop, ["check"])).stdout).toMatchInlineSnapshot(`
     "infra/Pulumi.dev.yaml:1:1: mandatory default-provider-region
       In stack "dev", the default aws provider takes its region from whoever runs Pulumi.
       -> infra/attach.ts:4:13: uses the default aws provider
       4 | return new aws.iam.RolePolicyAttachment("read", { role });
         |            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
       On a machine where that differs or is unset, Pulumi can replace its resources or lose track of them.
       Fix: pulumi config set aws:region <the region this stack is deployed in> --stack dev
       \`pulumi stack export\` shows that region. Any other value can replace or strand the resources.

     infra/index.ts:5:11: mandatory resource-in-apply
       This apply callback creates aws.iam.RolePolicyAttachment "read".
       5 | role.name.apply((name) => attach(name));
         |           ^^^^^
       -> infra/index.ts:5:27: calls attach
       -> infra/attach.ts:4:13: created here
       4 | return new aws.iam.RolePolicyAttachment("read", { role });
         |            ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
       While the value is unknown the callback does not run, so a preview omits the resource or shows it as deleted.
       Fix: hoist it out of apply and pass the Output itself as its input. pulumi.interpolate builds strings.
       Keep any other work on the value in an apply that returns the input.
       Where attach uses the value, change it to take an Output and to pass that on as an input.
       Moving a deployed resource is safe only if its name and parent stay the same.
       Otherwise it is replaced, unless it gets an alias, as in aliases: [{ name: "<old name>" }]

     infra/index.ts:6:5: advisory explicit-provider-region
       aws.Provider "east" is given no region, so it takes one from whoever runs Pulumi.
       6 | new aws.Provider("east", { secretKey: "…" }); //…
         |     ^^^^^^^^^^^^
       On a machine where that differs or is unset, Pulumi can replace its resources or lose track of them.
       Fix: pass it a region. An explicit provider does not read aws:region from the stack's config.
       Use the region that \`pulumi stack export\` shows for its resources. Any other value can replace or strand them.

     infra/Pulumi.prod.yaml:1:1: note: Stack "prod" is configured through ESC, so only a preview can tell whether aws:region is set.

     By policy:
       1 default-provider-region (mandatory)
       1 explicit-provider-region (advisory)
       1 resource-in-apply (mandatory)
     By project:
       3 shop

     For the reason and an example of the fix, run: safe-providers explain POLICY
     Config: none, so the default levels apply. Baselines: none.
     1 finding waived (1 by comment).
     Checked 1 project, 2 stacks and 2 source files: 3 findings (2 mandatory, 1 advisory).
     "
    `);
  });

  test("gives each of 200 findings of one policy one line", async () => {
    const line = (index: number) => `logs.id.apply(() => new aws.s3.Bucket${index}("copy"));\n`;
    const root = writeTree(project("", PREAMBLE + Array.from({ length: 200 }, (_, index) => line(index)).join("")));
    const { stdout } = await run(root, ["check"]);
    expect(stdout.match(/^ {0,2}index\.ts:\d+:9: /gm)).toHaveLength(200);
    expect(stdout.match(/Fix:/g)).toHaveLength(3);
    expect(stdout.split("\n").length).toBeLessThan(260);
  });

  test.each([
    ["a terminal", {}, true],
    ["a terminal with NO_COLOR", { NO_COLOR: "1" }, false],
    ["a terminal with an empty NO_COLOR", { NO_COLOR: "" }, true],
    ["a dumb terminal", { TERM: "dumb" }, false],
  ])("colour on %s", async (_, env, coloured) => {
    const { stdout } = await run(shop, ["check"], { env, isTTY: true });
    expect(stdout.includes("\x1b[31m")).toBe(coloured);
  });

  test.each([
    [true, ["\r\x1b[KChecking folder 2 of 3: 2 source files read", "\r\x1b[K"]],
    [false, []],
  ])("progress appears only on a long run, where isTTY is %s", (isTTY, expected) => {
    jest.useFakeTimers();
    const environment = jest.replaceProperty(process, "env", { TERM: "xterm" });
    const written: string[] = [];
    const progress = new Progress({ isTTY, write: (text) => written.push(text) });
    progress.startUnit(1, 3);
    progress.readFile();
    jest.advanceTimersByTime(1000);
    progress.readFile();
    progress.readFile();
    progress.clear();
    environment.restore();
    jest.useRealTimers();
    expect(written).toEqual(expected);
  });
});

describe("json", () => {
  test("has exactly the public fields", async () => {
    const { report } = await checkJson(shop);
    const message = expect.any(String);
    const place = (file: string, line: number, column = expect.any(Number)) => ({ file, line, column, message });
    const about = (severity: string) => ({ severity, project: "shop" });
    expect(report).toEqual({
      version: 1,
      errors: [],
      findings: [
        {
          policy: "default-provider-region",
          level: "mandatory",
          ...about("critical"),
          stack: "dev",
          ...place("infra/Pulumi.dev.yaml", 1),
          related: expect.any(Array),
        },
        {
          policy: "resource-in-apply",
          level: "mandatory",
          ...about("high"),
          ...place("infra/index.ts", 5, 11),
          related: [place("infra/index.ts", 5), place("infra/attach.ts", 4)],
        },
        {
          policy: "explicit-provider-region",
          level: "advisory",
          ...about("high"),
          ...place("infra/index.ts", 6),
          related: [],
        },
      ],
      waived: [
        {
          policy: "leftover-import",
          level: "advisory",
          ...about("medium"),
          ...place("infra/index.ts", 8),
          related: [],
          waiver: { kind: "comment", reason: "prod has not imported it yet" },
        },
      ],
      notes: [place("infra/Pulumi.prod.yaml", 1)],
    });
  });

  test("lists errors", async () => {
    const { report } = await checkJson(writeTree({ "a/Pulumi.yaml": "name: a\nruntime: [1]\n" }));
    expect(report.errors).toEqual([{ message: expect.stringContaining("`runtime`"), file: "a/Pulumi.yaml", line: 2 }]);
  });

  test("gives an odd file name back unchanged", async () => {
    expect((await checkJson(odd)).report.findings[0].file).toBe(ODD_FILE);
  });
});

describe("sarif", () => {
  const schemaFile = require.resolve("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const ajv = new Ajv({ schemaId: "auto", format: "full" });
  ajv.addMetaSchema(JSON.parse(readFileSync(require.resolve("ajv/lib/refs/json-schema-draft-04.json"), "utf8")));
  const validate = ajv.compile(JSON.parse(readFileSync(schemaFile, "utf8")));

  /** The one run of a log that the published schema accepts. */
  async function sarif(cwd: string, ...args: string[]) {
    const log = JSON.parse((await run(cwd, ["check", "--format", "sarif", ...args])).stdout);
    validate(log);
    expect(validate.errors).toBeNull();
    return log.runs[0];
  }

  test("the schema rejects a wrong log", () => {
    expect(validate({ version: "2.1.0", runs: [{ tool: {} }] })).toBe(false);
  });

  test("has rules, the way, and suppressions", async () => {
    const { tool, results, invocations } = await sarif(shop);
    expect(
      results.map(({ ruleIndex, level, suppressions }) => [tool.driver.rules[ruleIndex].id, level, suppressions]),
    ).toEqual([
      ["default-provider-region", "error", []],
      ["resource-in-apply", "error", []],
      ["explicit-provider-region", "warning", []],
      ["leftover-import", "warning", [expect.objectContaining({ kind: "inSource" })]],
    ]);
    expect(results[1].locations[0].physicalLocation.region).toEqual({ startLine: 5, startColumn: 11, endColumn: 16 });
    expect(results[1].relatedLocations[1].physicalLocation.artifactLocation.uri).toBe("infra/attach.ts");
    expect(results[1].codeFlows[0].threadFlows[0].locations).toHaveLength(3);
    expect(invocations).toMatchObject([{ executionSuccessful: true, toolExecutionNotifications: [{ level: "note" }] }]);
  });

  test("encodes paths, and keeps placeholders and links out of messages", async () => {
    const [{ locations, message }] = (await sarif(odd)).results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe(encodeURIComponent(ODD_FILE));
    expect(message.text).toContain("{{0}} \\[a\\](1)");
  });

  test("fingerprints survive moved lines, and tell copies apart", async () => {
    const twins = UNSAFE + UNSAFE.replace(PREAMBLE, "");
    const root = writeTree(project("", twins));
    const fingerprints = async () => (await sarif(root)).results.map((result) => result.partialFingerprints);
    const before = await fingerprints();
    writeFileSync(join(root, "index.ts"), `\n\n${twins}`);
    expect(await fingerprints()).toEqual(before);
    expect(before[0]).not.toEqual(before[1]);
  });

  test.each([
    ["a missing path", ["gone"]],
    ["a missing config", ["--config", "gone.json"]],
  ])("%s is a notification of a failed run", async (_, args) => {
    const [invocation] = (await sarif(shop, ...args)).invocations;
    expect(invocation.executionSuccessful).toBe(false);
    expect(invocation.toolExecutionNotifications[0]).toMatchObject({
      level: "error",
      message: { text: expect.stringContaining("gone") },
    });
  });
});

describe("github", () => {
  const heads = (stdout: string) =>
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => /^::.*?::/.exec(line)?.[0] ?? line);

  test("annotates files from the repository's root", async () => {
    const { stdout } = await run(join(shop, "infra"), ["check", "--format", "github"], {
      env: { GITHUB_WORKSPACE: shop },
    });
    expect(heads(stdout)).toMatchInlineSnapshot(`
     [
       "::error file=infra/Pulumi.dev.yaml,line=1,col=1,title=default-provider-region::",
       "::error file=infra/index.ts,line=5,col=11,title=resource-in-apply::",
       "::warning file=infra/index.ts,line=6,col=5,title=explicit-provider-region::",
       "::notice file=infra/Pulumi.prod.yaml,line=1,col=1,title=safe-providers::",
       "By policy:",
       "  1 default-provider-region (mandatory)",
       "  1 explicit-provider-region (advisory)",
       "  1 resource-in-apply (mandatory)",
       "By project:",
       "  3 shop",
       "Config: none, so the default levels apply. Baselines: none.",
       "1 finding waived (1 by comment).",
       "Checked 1 project, 2 stacks and 2 source files: 3 findings (2 mandatory, 1 advisory).",
     ]
    `);
    expect(stdout).toContain("%0Ainfra/attach.ts:4: ");
  });

  test("escapes what would end a property, a message or a line", async () => {
    const { stdout } = await run(odd, ["check", "--format", "github", "--quiet"]);
    expect(heads(stdout)).toEqual([
      "::error file=a b%2Cc%3Ad%250A#é%0A%3A%3Aerror \\x1b[31m.ts,line=3,col=9,title=resource-in-apply::",
    ]);
    expect(stdout).toContain("100%25");
  });
});
