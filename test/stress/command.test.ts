import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "../harness/tree";
import { BIN, checkJson, places, PREAMBLE, project, run, STACK_TRACE, UNSAFE } from "../cli/command";

const CAPPED = { nodeFlags: ["--max-old-space-size=1024"] };
const NEIGHBOUR = "resource-in-apply index.ts:3";

/** Checks a project whose index.ts has a finding that nothing beside it may hide. */
async function checkBeside(files: Record<string, string | Buffer>, prepare?: (root: string) => void) {
  const root = writeTree({ ...project("", `${UNSAFE}import "./bad";\n`), ...files });
  prepare?.(root);
  const { status, stderr, report } = await checkJson(root, [], CAPPED);
  expect(stderr).not.toMatch(STACK_TRACE);
  expect(places(report.findings)).toContain(NEIGHBOUR);
  const others = report.findings.filter(({ file }) => file !== "index.ts");
  return { root, status, stderr, others };
}

const noise = (size: number) => createHash("shake256", { outputLength: size }).update("noise").digest();

describe("source past a limit is reported as unchecked", () => {
  test.each([
    ["a 40 MB file", () => "export const a = [1];\n".repeat(2_000_000), "larger than the limit"],
    ["brackets 50,000 deep", () => `${UNSAFE}f(${"[".repeat(50_000)}${"]".repeat(50_000)});\n`, "nested deeper"],
    ["a binary file", () => noise(8_000), "binary"],
  ])("%s", async (_, content, why) => {
    const { status, others } = await checkBeside({ "bad.ts": content() });
    expect(status).toBe(1);
    expect(others).toMatchObject([
      { policy: "unchecked-source", file: "bad.ts", message: expect.stringContaining(why) },
    ]);
  });

  // Root reads a file whatever its mode, but cannot read these.
  test.each([
    ["a link to itself", (file: string) => symlinkSync(file, file)],
    ["a named pipe", (file: string) => void execFileSync("mkfifo", [file])],
  ])("an unreadable file: %s", async (_, make) => {
    const { status, others } = await checkBeside({}, (root) => make(join(root, "bad.ts")));
    expect(status).toBe(1);
    expect(others).toMatchObject([{ policy: "unchecked-source", file: "bad.ts" }]);
  });
});

test("a recursive chain of 5,000 calls is followed, and its way is shortened for people", async () => {
  const links = Array.from({ length: 5000 }, (_, index) => `function f${index}() { f${index + 1}(); }\n`).join("");
  const chain = `${PREAMBLE}logs.id.apply(() => f0());\n${links}function f5000() { f0(); new aws.s3.Bucket("end"); }\n`;
  const { root, others } = await checkBeside({ "bad.ts": chain });
  expect(places(others)).toEqual(["resource-in-apply bad.ts:3"]);
  expect(others[0].related.at(-1).line).toBe(5004);
  expect((await run(root, ["check"])).stdout.split("\n").length).toBeLessThan(80);
});

describe("another file that cannot be used exits 2 and is named", () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}*a${n}]\n`);
  const bomb = `a0: &a0 x\n${levels.join("")}config: { "shop:all": *a30 }\n`;

  test.each([
    ["an alias bomb in a stack file", "Pulumi.dev.yaml", bomb],
    ["an alias bomb in a project file", "other/Pulumi.yaml", `name: other\nruntime: nodejs\n${bomb}`],
    ["a stack file nested 50,000 deep", "Pulumi.dev.yaml", `config: ${"[".repeat(50_000)}${"]".repeat(50_000)}\n`],
    ["a binary baseline", "safe-providers-baseline.json", noise(5000)],
  ])("%s", async (_, name, content) => {
    const { status, stderr } = await checkBeside({ "bad.ts": "", [name]: content });
    expect([status, stderr]).toEqual([2, expect.stringContaining(`error: ${name}`)]);
  });

  test("an unreadable stack file", async () => {
    const loop = (root: string) => symlinkSync("Pulumi.qa.yaml", join(root, "Pulumi.qa.yaml"));
    const { status, stderr } = await checkBeside({ "bad.ts": "" }, loop);
    expect([status, stderr]).toEqual([2, "error: Pulumi.qa.yaml: is a loop of symbolic links\n"]);
  });
});

test("a loop of linked folders is walked once", async () => {
  const loop = (root: string) => symlinkSync("..", join(root, "lib", "up"));
  expect(await checkBeside({ "bad.ts": "", "lib/a.ts": "" }, loop)).toMatchObject({
    status: 1,
    stderr: "",
    others: [],
  });
});

test("odd characters in paths and names hide nothing", async () => {
  const names = ["-rf.ts", "[id] (copy) {a,b}*.ts", "back\\slash.ts", "new\nline.ts", "日本語/🚀.ts"];
  const program = UNSAFE.replace('"read"', '"\\0\\n\\ud800 %s $& \u202e"');
  const { root, others } = await checkBeside({
    "bad.ts": "",
    ...Object.fromEntries(names.map((name) => [name, program])),
  });
  expect(others.map(({ file }) => file)).toEqual(names);
  expect((await run(root, ["check", "--", ...names])).stdout).toContain("\n    new\\x0aline.ts:3:9\n");
});

describe("a report far larger than a pipe's buffer", () => {
  const root = writeTree(project("", PREAMBLE + UNSAFE.replace(PREAMBLE, "").repeat(400)));
  const command = [process.execPath, ...CAPPED.nodeFlags, BIN, "check", "--format", "json"];

  test("reaches a slow reader whole", () => {
    const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 28 } as const;
    const stdout = execFileSync("sh", ["-c", '"$@" | (sleep 1.5; cat)', "sh", ...command], options);
    expect(stdout.length).toBeGreaterThan(4 * 65_536);
    expect(JSON.parse(stdout).findings).toHaveLength(400);
  });

  test.each(["at once", "after the first bytes"])(
    "ends quietly, with its verdict, if the pipe closes %s",
    async (when) => {
      const child = spawn(command[0], command.slice(1), { cwd: root });
      let stderr = "";
      child.stderr.on("data", (data) => (stderr += data));
      if (when !== "at once") await once(child.stdout, "data");
      child.stdout.destroy();
      const [status] = await once(child, "close");
      expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
    },
  );
});
