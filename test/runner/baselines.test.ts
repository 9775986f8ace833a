import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { BASELINE_FILE_NAME as NAME } from "../../src/model/project";
import { BIN, project } from "../cli/command";
import { runStack } from "../harness/mock-stack";
import { commit, edit, git, repository } from "../harness/repository";
import { writeTree } from "../harness/tree";
import { apply, AWS, check } from "./support";

const update = (root: string, more = {}) => check(root, { update: {}, ...more });
const stored = (root: string, dir = ".") => JSON.parse(readFileSync(join(root, dir, NAME), "utf8"));
const HELPER = 'import * as aws from "@pulumi/aws";\nexport function make() {\n  new aws.sqs.Queue("a");\n}\n';
const calling = (body: string) => `import { make } from "./make";\n${AWS}vpc.id.apply(() => { ${body} });\n`;
const UNPINNED = { "Pulumi.dev.yaml": "config:\n  shop:size: small\n" };

async function baselined(files: Record<string, string>, make = writeTree) {
  const root = make(files);
  expect((await update(root)).at).toEqual([]);
  return root;
}

describe("a baselined apply", () => {
  test.each([
    ["gains a resource at its end", apply("a", "b", "c"), 'New here: aws.sqs.Queue "c".'],
    ["gains one at its start", apply("c", "a", "b"), 'New here: aws.sqs.Queue "c".'],
    ["swaps one for another", apply("a", "c"), 'New here: aws.sqs.Queue "c".'],
    ["gains a copy of one", apply("a", "b", "b"), 'New here: aws.sqs.Queue "b".'],
  ])("is reported when it %s", async (_, code, why) => {
    const root = await baselined(project("", AWS + apply("a", "b")));
    edit(root, { "index.ts": AWS + code });
    const { at, said } = await check(root);
    expect(at).toEqual(["index.ts:3"]);
    expect(said).toContain(why);
    expect(said).not.toContain("no longer matches");
  });

  test.each([
    ["loses its last resource", apply("a")],
    ["loses its first", apply("b")],
    ["is put in another order", apply("b", "a")],
  ])("stays excused when it %s", async (_, code) => {
    const root = await baselined(project("", AWS + apply("a", "b")));
    edit(root, { "index.ts": AWS + code });
    expect(await check(root)).toMatchObject({ at: [], waived: [{}] });
  });

  test.each([
    ["its helper gains a resource", { "make.ts": HELPER.replace("}\n", 'new aws.sns.Topic("t"); }') }],
    ["it calls its helper once more", { "index.ts": calling("make(); make();") }],
  ])("is reported when %s", async (_, files) => {
    const root = await baselined({ ...project("", calling("make();")), "make.ts": HELPER });
    edit(root, files);
    expect((await check(root)).at).toEqual(["index.ts:4"]);
  });

  test("keeps its entry from a new one above it", async () => {
    const root = await baselined(project("", AWS + apply("a", "b")));
    edit(root, { "index.ts": AWS + apply("a") + apply("a", "b") });
    expect((await check(root)).at).toEqual(["index.ts:3"]);
  });
});

describe("a renamed file", () => {
  const files = { ...project("", 'import "./old";'), "old.ts": AWS + apply("a") };
  const renamed = { "old.ts": null, "index.ts": 'import "./lib/new";', "lib/new.ts": `\n${AWS}${apply("a")}` };

  test("keeps its entries, in a preview too, and an update follows it", async () => {
    const root = await baselined(files);
    edit(root, renamed);
    const { at, said } = await check(root);
    expect([at, said]).toEqual([[], expect.not.stringContaining("no longer matches")]);
    const preview = await runStack({ files: null, project: "shop", env: { SAFE_PROVIDERS_PROJECT_DIR: root } });
    expect(preview).toMatchObject({ violations: [], stderr: "1 finding waived (1 by baseline)." });
    await update(root);
    expect(stored(root).entries).toMatchObject([{ file: "lib/new.ts", count: 1 }]);
  });

  test.each([
    ["a second copy", { ...renamed, "z.ts": AWS + apply("a") }, "z.ts:3"],
    ["another resource", { ...renamed, "lib/new.ts": AWS + apply("a", "b") }, "lib/new.ts:3"],
  ])("does not excuse %s", async (_, changes, place) => {
    const root = await baselined(files);
    edit(root, changes);
    expect((await check(root)).at).toEqual([place]);
  });

  test("is a stack's only where git shows the rename", async () => {
    const root = await baselined({ ...project("", AWS), ...UNPINNED }, repository);
    git(root, "mv", "Pulumi.dev.yaml", "Pulumi.test.yaml");
    expect((await check(root)).at).toEqual([]);
    commit(root);
    commit(root, { "Pulumi.test.yaml": "config:\n  shop:colour: red\n" });
    expect((await check(root)).at).toEqual([]);
    commit(root, { "Pulumi.test.yaml": null, "Pulumi.prod.yaml": "config:\n  shop:size: large\n" });
    expect((await check(root)).at).toEqual(["Pulumi.prod.yaml:1"]);
  });
});

describe("an update", () => {
  test.each([
    ["a broken declaration", HELPER.replace("function", "functoin")],
    ["a broken call", HELPER.replace("new aws.sqs", "new aws..sqs(")],
    ["a broken import", HELPER.replace("* as aws", "* aws")],
    ["too much text", HELPER + " ".repeat(3e6)],
  ])("keeps the entries that a helper with %s may hide", async (_, helper) => {
    const root = await baselined({ ...project("", calling("make();")), "make.ts": HELPER });
    const [entry] = stored(root).entries;
    edit(root, { "make.ts": helper });
    expect((await check(root)).said).not.toContain("no longer matches");
    await update(root);
    expect(stored(root).entries).toContainEqual(entry);
  });

  test("keeps the resources that a broken helper hides, and says what it did not see", async () => {
    const code = calling('new aws.sns.Topic("t"); make();') + "vpc.arn.apply(make);";
    const root = await baselined({ ...project("", code), "make.ts": HELPER });
    const before = stored(root).entries;
    edit(root, { "make.ts": "export functoin make( {" });
    expect((await update(root)).said).toMatch(/keeps 1 finding that this run did not see, since .*make\.ts/);
    expect(stored(root).entries).toEqual(before);
  });

  test("warns of a missing region and of unchecked source before it writes, and only once", async () => {
    const root = writeTree({ ...project("", AWS), ...UNPINNED, "big.ts": " ".repeat(3e6) });
    const warnings = [];
    const warn = (message) => warnings.push([message, existsSync(join(root, NAME))]);
    await check(root, { update: { warn } });
    await check(root, { update: { warn } });
    expect(warnings).toEqual([
      [expect.stringMatching(/1 default-provider-region finding.*safe-providers pin/), false],
      [expect.stringContaining("1 unchecked-source finding"), false],
    ]);
  });
});

describe("one file for a repository", () => {
  const files = { ".git/HEAD": "", ...project("a/", AWS + apply("a")), ...project("infra/b/", AWS + apply("b")) };
  async function inOneFile() {
    const root = await baselined(files);
    await check(root, { update: { root } });
    return root;
  }

  test("replaces the projects' own, and serves whichever is checked or previewed", async () => {
    const root = await inOneFile();
    expect(["a", "infra/b"].filter((dir) => existsSync(join(root, dir, NAME)))).toEqual([]);
    expect(stored(root)).toMatchObject({
      version: 2,
      projects: [{ folder: "a" }, { folder: "infra/b", name: "infrab" }],
    });
    expect(await check(root, { paths: ["infra/b/index.ts"] })).toMatchObject({
      at: [],
      loaded: { baselines: [join(root, NAME)] },
    });
    const env = { SAFE_PROVIDERS_PROJECT_DIR: join(root, "infra/b") };
    expect(await runStack({ files: null, project: "infrab", env })).toMatchObject({
      violations: [],
      stderr: "1 finding waived (1 by baseline).",
    });
  });

  test("takes later updates, and keeps the projects that they leave out", async () => {
    const root = await inOneFile();
    edit(root, { ...project("c/", AWS + apply("a")), "a/index.ts": AWS });
    expect((await check(root)).at).toEqual(["c/index.ts:3"]);
    await update(root, { paths: ["a", "c"] });
    expect(stored(root).projects.map(({ folder }) => folder)).toEqual(["c", "infra/b"]);
    expect(existsSync(join(root, "c", NAME))).toBe(false);
  });

  test("follows a project to another folder, and keeps one that this checkout lacks", async () => {
    const root = await inOneFile();
    renameSync(join(root, "a"), join(root, "infra/moved"));
    edit(root, { "infra/b": null });
    expect((await check(root)).at).toEqual([]);
    expect((await update(root)).said).toContain("keeps the entries of infra/b");
    expect(stored(root).projects.map(({ folder }) => folder)).toEqual(["infra/b", "infra/moved"]);
  });

  test("does not reach into a repository of its own", async () => {
    const root = await inOneFile();
    edit(root, { "a/.git/HEAD": "" });
    expect((await check(root, { paths: ["a"] })).at).toEqual(["a/index.ts:3"]);
  });

  test("is never overwritten with conflict markers in it, and no other file is removed", async () => {
    const root = await baselined(files);
    const conflict = '{ "version": 2, "entries": [\n<<<<<<< HEAD\n=======\n>>>>>>> other\n] }';
    edit(root, { [NAME]: conflict });
    const { errors } = await check(root, { update: { root } });
    expect(errors).toMatchObject([{ line: 2, message: expect.stringContaining("merge conflict") }]);
    expect([readFileSync(join(root, NAME), "utf8"), stored(root, "a").entries.length]).toEqual([conflict, 1]);
  });
});

describe("baselines that the first release wrote", () => {
  function copy() {
    const root = writeTree({ ".git/HEAD": "" });
    cpSync(join(__dirname, "../fixtures/v1-repository"), root, { recursive: true });
    return root;
  }
  const only = [".", "shop", "data"].flatMap((dir) =>
    stored(join(__dirname, "../fixtures/v1-repository"), dir).entries.map(({ policy }) => policy),
  );

  test("waive all that they did, before and after they move into one file", async () => {
    const root = copy();
    const before = await check(root, { only });
    expect([before.at, before.errors, before.waived.length]).toEqual([[], [], 13]);
    expect(before.said).not.toContain("no longer matches");
    expect(before.said).toContain("does not list what each apply creates");
    await check(root, { only, update: { root } });
    const after = await check(root, { only });
    expect([after.at, after.waived]).toEqual([[], before.waived]);
    expect(after.said).not.toContain("does not list");
  });

  test("a library's, above a project, still does not speak for that project", async () => {
    const root = copy();
    edit(root, { [`shop/${NAME}`]: null });
    expect((await check(root, { only })).at).toContain("shared/roles.ts:4");
  });
});

// That release named a child's component where we name its helper, printed a function's string key, and did not list
// the resources after a wait.
describe("a first release's baseline whose findings have other identities now", () => {
  function copy() {
    const root = writeTree({ ".git/HEAD": "" });
    cpSync(join(__dirname, "../fixtures/v1-identities"), root, { recursive: true });
    return root;
  }
  const identities = (root: string) => stored(root).entries.map(({ identity }) => identity);

  test("waives every finding, before and after it is updated", async () => {
    const root = copy();
    const old = identities(root);
    const before = await check(root);
    expect([before.at, before.errors, before.waived.length]).toEqual([[], [], 9]);
    expect(before.said).not.toContain("no longer matches");
    await update(root);
    expect(identities(root).filter((identity) => !old.includes(identity))).toEqual([
      'aws.sqs.Queue "requests" in addQueue',
      'aws.sqs.Queue "late" in …',
      "aws.cloudwatch.LogGroup in addLogs",
      "aws.getCallerIdentityOutput in addLogs",
      'aws.sns.Topic "errors in production" in addLogs',
    ]);
    const after = await check(root);
    expect([after.at, after.waived.length]).toEqual([[], 9]);
    expect(after.said).not.toMatch(/no longer matches|does not list/);
  });

  test.each([
    ["a second child of the same class", "  return aws", "  new aws.cloudwatch.LogGroup(name);\n  return aws", 6],
    ["a child whose name only starts the same", "errors in production", "errors in staging", 5],
  ])("does not waive %s", async (_, from, to, line) => {
    const root = copy();
    edit(root, { "logs.ts": readFileSync(join(root, "logs.ts"), "utf8").replace(from, to) });
    expect((await check(root)).at).toEqual([`logs.ts:${line}`]);
  });
});

describe("a baselined wait for an Output", () => {
  const queues = (names: string) => [...names].map((name) => `new aws.sqs.Queue("${name}");`).join(" ");
  const waiting = ({ before = "", after = "ab", helper = "h", caller = "" }) => `${AWS}
async function network() { ${queues(before)} await new Promise((done) => vpc.id.apply(done)); ${queues(after)} more(); }
function more() { ${queues(helper)} }
export = async () => { await network(); ${queues(caller)} };`;

  test.each([
    ["a resource after it", { after: "abc" }, true],
    ["one in a helper", { helper: "hc" }, true],
    ["one in the function that waits for its own", { caller: "c" }, true],
    ["one before it", { before: "c" }, false],
    ["the loss of its first", { after: "b" }, false],
  ])("with %s", async (_, change, isReported) => {
    const root = await baselined(project("", waiting({})));
    edit(root, { "index.ts": waiting(change) });
    const { at, said } = await check(root);
    expect(at).toEqual(isReported ? ["index.ts:4"] : []);
    expect(said.includes('New here: aws.sqs.Queue "c".')).toBe(isReported);
  });

  test("from an entry with no list stays excused, with a note", async () => {
    const entry = {
      file: "index.ts",
      policy: "resource-after-awaited-output",
      identity: 'aws.sqs.Queue "a"',
      count: 1,
    };
    const root = writeTree({ ...project("", waiting({})), [NAME]: JSON.stringify({ version: 1, entries: [entry] }) });
    expect(await check(root)).toMatchObject({ at: [], said: expect.stringContaining("each awaited Output") });
  });
});

describe("updates at the same time", () => {
  const projects = (...names: string[]) =>
    repository(Object.assign({}, ...names.map((name) => project(`${name}/`, AWS + apply(name)))));
  const folders = (root: string) => stored(root).projects.map(({ folder }) => folder);

  test("keep what the other wrote after they had read the file", async () => {
    const root = projects("a", "b");
    await Promise.all(["a", "b"].map((name) => check(root, { paths: [name], update: { root } })));
    expect(folders(root)).toEqual(["a", "b"]);
  });

  test("wait for the lock, and leave none behind", async () => {
    const root = projects("a", "b");
    edit(root, { [`${NAME}.lock`]: "" });
    const args = (name) => [BIN, "check", name, "--update-baseline", "--one-file"];
    const runs = ["a", "b"].map((name) => promisify(execFile)(process.execPath, args(name), { cwd: root }));
    await new Promise((resolve) => setTimeout(resolve, 2000));
    expect(existsSync(join(root, NAME))).toBe(false);
    edit(root, { [`${NAME}.lock`]: null });
    await Promise.all(runs);
    expect(folders(root)).toEqual(["a", "b"]);
    expect(git(root, "status", "--porcelain")).toBe(`?? ${NAME}\n`);
  }, 60_000);

  test("write nothing while the lock stays taken", async () => {
    const root = projects("a");
    edit(root, { [`${NAME}.lock`]: "" });
    const wait = jest.spyOn(Atomics, "wait").mockReturnValue("timed-out");
    const { errors, at } = await check(root, { update: { root } }).finally(() => wait.mockRestore());
    expect(errors).toMatchObject([{ message: expect.stringContaining(".lock: another run holds") }]);
    expect(at).toEqual(["a/index.ts:3"]);
  });
});

test("a project in a nested repository keeps its own file, since it would not find the outer one", async () => {
  const root = repository(project("a/", AWS + apply("a")));
  edit(root, project("inner/", AWS + apply("b")));
  git(join(root, "inner"), "init");
  expect((await check(root, { update: { root } })).at).toEqual([]);
  expect(stored(root, "inner").entries).toHaveLength(1);
});
