import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, project, run } from "../cli/command";
import { commit, edit, git, repository } from "../harness/repository";
import { writeTree } from "../harness/tree";
import { apply, AWS, check } from "./support";

const OLD = AWS + apply("old");
const UNPINNED = "config:\n  shop:size: small\n";
const WAIVER = "// safe-providers-ignore resource-in-apply -- known late\n";

/** A repository with findings on `main`, and another branch checked out. */
function branched() {
  const root = repository({
    ...project("a/", OLD),
    "a/Pulumi.dev.yaml": UNPINNED,
    "a/lib.ts": AWS + WAIVER + apply("x"),
  });
  git(root, "checkout", "-b", "work");
  return root;
}

describe("changes in the working tree", () => {
  const root = branched();
  afterEach(() => {
    git(root, "reset", "--hard");
    git(root, "clean", "-fd");
  });

  test.each([
    ["none", {}, []],
    ["moved lines", { "a/index.ts": `\n\n${OLD}` }, []],
    ["a new apply above the old", { "a/index.ts": AWS + apply("new") + apply("old") }, ["a/index.ts:3"]],
    ["a copy", { "a/index.ts": OLD + apply("old") }, ["a/index.ts:4"]],
    ["a resource added to an old apply", { "a/index.ts": AWS + apply("old", "new") }, ["a/index.ts:3"]],
    ["a waiver taken away", { "a/lib.ts": AWS + apply("x") }, ["a/lib.ts:3"]],
    ["a new stack", { "a/Pulumi.prod.yaml": UNPINNED }, ["a/Pulumi.prod.yaml:1"]],
    ["a renamed file", { "a/index.ts": null, "a/index.js": OLD }, []],
    ["a renamed project", { a: null, ...project("b/", OLD, "a"), "b/Pulumi.dev.yaml": UNPINNED }, []],
    [
      "one project for another",
      { a: null, ...project("b/", AWS), "b/Pulumi.dev.yaml": UNPINNED },
      ["b/Pulumi.dev.yaml:1"],
    ],
  ])("%s", async (_, changes, places) => {
    edit(root, changes);
    expect(await check(root, { since: "main" })).toMatchObject({ at: places, errors: [] });
  });
});

test("compares with the merge base, and touches neither the index nor the files", async () => {
  const root = branched();
  commit(root, { "a/index.ts": OLD + apply("new") });
  git(root, "checkout", "main");
  commit(root, { "a/index.ts": AWS + apply("new") });
  git(root, "checkout", "work");
  const index = readFileSync(join(root, ".git/index"));
  expect(await check(root, { since: "main" })).toMatchObject({ at: ["a/index.ts:4"], since: { older: 2 } });
  expect(readFileSync(join(root, ".git/index"))).toEqual(index);
  expect(git(root, "status", "--porcelain")).toBe("");
});

test.each([
  ["outside a repository", () => writeTree(project("a/", OLD)), "main", "not in a git repository"],
  ["for a ref that git lacks", branched, "nowhere", 'no commit named "nowhere"'],
  [
    "in a shallow clone",
    () => {
      const [origin, clone] = [branched(), writeTree({})];
      commit(origin);
      git(clone, "clone", "--depth=1", "--no-single-branch", `file://${origin}`, ".");
      return clone;
    },
    "origin/main",
    "shallow",
  ],
])("is one error %s, and hides nothing", async (_, make, since, cause) => {
  const { errors, at } = await check(make(), { since });
  expect(errors).toEqual([{ message: expect.stringContaining(cause) }]);
  expect(at).toContain("a/index.ts:3");
});

describe("a submodule", () => {
  function withSubmodule() {
    const root = repository(project("a/", OLD));
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", repository(project("", OLD, "inner")), "inner");
    commit(root);
    git(root, "checkout", "-b", "work");
    return root;
  }

  test("is compared with the commit that the base records, whatever its own branches are", async () => {
    const root = withSubmodule();
    expect(await check(root, { since: "main" })).toMatchObject({ at: [], errors: [] });
    commit(join(root, "inner"), { "index.ts": OLD + apply("new") });
    expect(await check(root, { since: "main" })).toMatchObject({ at: ["inner/index.ts:4"], errors: [] });
    commit(root);
    expect(await check(root, { since: "main", paths: ["inner"] })).toMatchObject({ at: ["inner/index.ts:4"] });
    // The submodule has no branch of this name.
    expect(await check(root, { since: "work" })).toMatchObject({ at: [], errors: [] });
    expect((await run(join(root, "inner"), ["check", "--since", "main"])).status).toBe(0);
  });

  test("that the base lacks is all new", async () => {
    const root = branched();
    git(root, "-c", "protocol.file.allow=always", "submodule", "add", repository(project("", OLD, "inner")), "inner");
    expect(await check(root, { since: "main" })).toMatchObject({ at: ["inner/index.ts:3"], errors: [] });
  });
});

describe("a merge of main that is not committed", () => {
  function diverged(own) {
    const root = repository({ ...project("a/", OLD), ...project("b/", AWS) });
    git(root, "checkout", "-b", "work");
    commit(root, own);
    git(root, "checkout", "main");
    commit(root, { "a/index.ts": OLD + apply("main"), "a/Pulumi.dev.yaml": "config:\n  aws:region: us-west-2\n" });
    git(root, "checkout", "work");
    return root;
  }

  test("makes none of main's findings or edits new", async () => {
    const root = diverged({ "b/index.ts": AWS + apply("own") });
    git(root, "merge", "--no-commit", "main");
    expect(await check(root, { since: "main" })).toMatchObject({ at: ["b/index.ts:3"], errors: [] });
    expect(await check(root, { since: "HEAD" })).toMatchObject({ at: [], errors: [] });
    expect((await check(root, { only: ["provider-target-edited"] })).at).toEqual([]);

    edit(root, {
      "a/index.ts": OLD + apply("main") + apply("old"),
      "a/Pulumi.dev.yaml": "config:\n  aws:region: us-east-1\n",
    });
    expect((await check(root, { since: "HEAD" })).at).toEqual(["a/Pulumi.dev.yaml:2", "a/index.ts:5"]);
  });

  test("passes a pre-merge-commit hook", () => {
    const root = diverged({ "b/README.md": "" });
    const hook = `#!/bin/sh\n"${process.execPath}" "${BIN}" check --since main > .git/said\n`;
    writeFileSync(join(root, ".git/hooks/pre-merge-commit"), hook, { mode: 0o755 });
    git(root, "merge", "--no-edit", "main");
    expect(readFileSync(join(root, ".git/said"), "utf8")).toContain("Checked 2 projects");
  });
});
