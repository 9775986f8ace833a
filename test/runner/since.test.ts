import { readFileSync } from "node:fs";
import { join } from "node:path";
import { project } from "../cli/command";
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
