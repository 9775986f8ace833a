import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { writeTree } from "../harness/tree";
import { checkJson, project, run, UNSAFE } from "./command";

const URL = "https://git.example.com/platform/safe-providers.git";
const COMMIT = "0123456789".repeat(4);
const HOOKS = ".pre-commit-config.yaml";
const OURS = { repo: URL, rev: COMMIT, hooks: [{ id: "safe-providers" }] };
const ALL = ["init", "--github", "--gitlab", "--pre-commit"];

const manifest = (spec) => JSON.stringify({ devDependencies: { "pulumi-safe-providers": spec } });
const LOCK = JSON.stringify({
  packages: { "node_modules/pulumi-safe-providers": { resolved: `git+${URL}#${COMMIT}` } },
});
const installed = (files = {}) =>
  writeTree({ ".git/HEAD": "", "package.json": manifest(`git+${URL}`), "package-lock.json": LOCK, ...files });

const read = (root, file) => readFileSync(join(root, file), "utf8");
const contents = (root) =>
  Object.fromEntries(
    readdirSync(root, { recursive: true })
      .filter((file) => statSync(join(root, file)).isFile())
      .map((file) => [file, read(root, file)]),
  );

test("the config blocks moves, only warns of old mistakes, and is followed by three steps", async () => {
  const root = writeTree(project("", UNSAFE));
  const { status, stdout } = await run(root, ["init"]);
  expect([status, stdout.match(/^ +\d\. /gm).length]).toEqual([0, 3]);
  expect(JSON.parse(read(root, "safe-providers.json"))).toEqual({
    all: "advisory",
    "provider-target-changed": "mandatory",
    "provider-replaced": "mandatory",
    "rename-deletes-data": "mandatory",
    "object-owned-twice": "mandatory",
    "unchecked-state": "mandatory",
    "no-default-providers": "disabled",
  });
  expect(await checkJson(root)).toMatchObject({ status: 0, report: { findings: [{ level: "advisory" }] } });
});

test("from a folder below the root it writes in the root, and a second run changes nothing", async () => {
  const root = installed(project("infra/", UNSAFE));
  await run(join(root, "infra"), ALL);
  const first = contents(root);
  for (const job of [".github/workflows/safe-providers.yml", ".gitlab-ci.yml"])
    expect(first[job]).toContain(`--allow-git=root --install-links "git+${URL}#${COMMIT}"`);
  expect(parse(first[HOOKS], { version: "1.1" })).toEqual({ repos: [OURS] });
  const second = await run(root, ALL);
  expect([second.status, second.stdout.match(/^Kept /gm).length]).toEqual([0, 4]);
  expect(contents(root)).toEqual(first);
});

test("it overwrites nothing, and says how to include the job in a GitLab pipeline that exists", async () => {
  const own = { "safe-providers.json": "{}", ".github/workflows/safe-providers.yml": "#", ".gitlab-ci.yml": "a: 1" };
  const root = installed(own);
  expect((await run(root, ALL)).stdout).toContain("- local: .gitlab/safe-providers.yml");
  expect(contents(root)).toMatchObject(own);
  expect(parse(read(root, ".gitlab/safe-providers.yml"))["safe-providers"].stage).toBe(".pre");
});

test("a broken link is not replaced", async () => {
  const root = installed();
  symlinkSync("elsewhere.json", join(root, "safe-providers.json"));
  expect((await run(root, ["init"])).stdout).toContain("Kept safe-providers.json");
});

test("npm's short form of a URL is spelt out, and without a lock file its tag is the pin", async () => {
  const root = writeTree({ "package.json": manifest("github:acme/guard#v1.2.3") });
  await run(root, ["init", "--pre-commit"]);
  expect(parse(read(root, HOOKS)).repos).toMatchObject([{ repo: "https://github.com/acme/guard", rev: "v1.2.3" }]);
});

test.each([
  ["a token", "git+https://me:hunter2@git.example.com/a.git#v1"],
  ["shell syntax", "git+https://git.example.com/$(hunter2).git#v1"],
  ["a local path", "git+file:///home/hunter2/a#v1"],
])("a URL with %s is not copied into a job", async (_, spec) => {
  const { version } = JSON.parse(read(__dirname, "../../package.json"));
  const copy = `.safe-providers/pulumi-safe-providers-${version}.tgz`;
  const root = writeTree({ "package.json": manifest(spec), [copy]: "" });
  await run(root, ALL);
  for (const file of [".github/workflows/safe-providers.yml", ".gitlab-ci.yml", HOOKS]) {
    expect(read(root, file)).toContain(`./${copy}`);
    expect(read(root, file)).not.toContain("hunter2");
  }
});

describe("an existing pre-commit config", () => {
  const THEIRS = "- repo: local # ours\n  hooks:\n    - id: lint\n      entry: |\n        make lint\n";
  const indented = THEIRS.replace(/^(?=.)/gm, "    ");

  test.each([
    ["comments and keys around the list", `# top\nrepos: # all\n${indented}\n# below\nci: {skip: [lint]}\n`],
    ["a list that is not indented", `---\nrepos:\n${THEIRS}...\n`],
    ["CRLF and a byte order mark", `\uFEFF# top\nrepos:\n${indented}`.replaceAll("\n", "\r\n")],
    ["no last line ending", "repos:\n  - repo: meta\n    hooks: [{id: identity}] # last"],
    ["our hook in a comment", "repos:\n  # - id: safe-providers\n"],
    ["an empty list", "repos: [] # none yet\n"],
    ["a list in brackets", "repos: [{repo: meta, hooks: []},]\n"],
    ["no list", "fail_fast: true"],
    ["only a comment", "# later\n"],
  ])("with %s gains the hook and loses no character", async (_, text) => {
    const root = installed({ [HOOKS]: text });
    expect((await run(root, ["init", "--pre-commit"])).stdout).toContain(`Added to ${HOOKS}`);
    const after = read(root, HOOKS);
    expect(parse(after)).toEqual({ ...parse(text), repos: [...(parse(text)?.repos ?? []), OURS] });
    const kept = [...text].findIndex((character, index) => after[index] !== character);
    expect(kept < 0 || after.endsWith(text.slice(kept))).toBe(true);
    expect(/(?<!\r)\n/.test(after)).toBe(!text.includes("\r"));
  });

  test.each([
    ["repos:\n\t- repo: a\n", `${HOOKS}:2: `],
    ["repos: none\n", "has no plain list under `repos`"],
    ["- repo: a\n", "has no plain list under `repos`"],
  ])("that reads %j is refused, and nothing is written", async (text, message) => {
    const root = installed({ [HOOKS]: text });
    const before = contents(root);
    expect(await run(root, ALL)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    expect(contents(root)).toEqual(before);
  });
});
