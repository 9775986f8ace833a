import childProcess from "node:child_process";
import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { commitTree } from "../../src/files/commit-tree";
import { isFile, isFolder, namesIn } from "../../src/files/folders";
import { headOf, mergeBaseWith, repositoryOf } from "../../src/files/git";
import { readText } from "../../src/files/text";
import { tree, withTree } from "../../src/files/tree";
import { lockedVersionsOf } from "../../src/manifests/versions";
import { discover } from "../../src/project/discover";
import { SourceAnalyser } from "../../src/source/analyser";
import { writeTree } from "../harness/tree";

const IDENTITY = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
const git = (cwd: string, ...args: string[]) =>
  childProcess.execFileSync("git", [...IDENTITY, ...args], { cwd, encoding: "utf8", stdio: "pipe" }).trim();

function commit(root: string) {
  git(root, "add", "--all", "--force");
  git(root, "commit", "--allow-empty", "--message", "A change");
  return git(root, "rev-parse", "HEAD");
}

function repository(files = {}) {
  const root = writeTree(files);
  git(root, "init", "--initial-branch=main");
  return root;
}

function lastCommit(dir: string) {
  const found = repositoryOf(dir);
  return commitTree(found, headOf(found));
}

const read = (file: string) => readText(file, 2 ** 20);
const manifest = (version: string) => `{"dependencies": {"left": "${version}"}}`;

afterEach(() => jest.restoreAllMocks());

describe("a commit's tree", () => {
  let root, outside, head;
  const many = Array.from({ length: 300 }, (_, n) => [`many/${n}.txt`, `file ${n}\n`]);

  beforeAll(() => {
    outside = writeTree({ "note.txt": "outside" });
    root = repository({
      ".gitignore": "app\n",
      "app/Pulumi.yaml": "name: app\nruntime: nodejs\n",
      "app/package.json": manifest("1.0.0"),
      "app/tsconfig.json": '{"extends": "./base.json"}',
      "app/base.json": '{"compilerOptions": {"paths": {"@lib": ["../lib/make.ts"]}}}',
      "app/index.ts": 'import { make, queue } from "@lib";\nqueue.arn.apply(make);\n',
      "lib/make.ts":
        'import * as aws from "@pulumi/aws";\nexport const queue = new aws.sqs.Queue("q");\n' +
        'export const make = () => new aws.s3.Bucket("b");\n',
      'é "x"\ty.txt': "odd",
      "large.txt": "a".repeat(2 ** 20 + 1),
      "medium.txt": "b".repeat(200_000),
      ...Object.fromEntries(many),
    });
    const links = { folder: "many", chain: "folder/1.txt", broken: "absent", loop: "loop", out: `${outside}/note.txt` };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, `${root}/${name}`);
    symlinkSync(root, `${outside}/in`);
    commit(root);
    for (const name of ["many", "lib", "app/base.json"]) rmSync(`${root}/${name}`, { recursive: true });
    writeFileSync(`${root}/app/package.json`, manifest("2.0.0"));
    writeFileSync(`${root}/app/new.ts`, "");
    head = lastCommit(`${root}/app`);
  });

  test("gives discovery and the analysis what was committed, and leaves the index alone", async () => {
    const index = readFileSync(`${root}/.git/index`);
    const facts = await withTree(head, () => {
      const [, unit] = discover([root]).units;
      expect(unit.sourceFiles).toEqual([`${root}/app/index.ts`]);
      return new SourceAnalyser().analyse({ files: unit.sourceFiles });
    });
    expect(facts.creatingApplies).toMatchObject([{ location: { file: `${root}/app/index.ts`, line: 2 } }]);
    expect(readFileSync(`${root}/.git/index`)).toEqual(index);
  });

  test("shares no cache with the disk", () => {
    const versions = () => lockedVersionsOf(`${root}/app`, "left");
    expect([versions(), withTree(head, versions), versions()]).toEqual([["2.0.0"], ["1.0.0"], ["2.0.0"]]);
  });

  test.each([
    ['é "x"\ty.txt', "odd"],
    ["chain", "file 1\n"],
    ["folder/2.txt", "file 2\n"],
    ["out", "outside"],
    ["medium.txt", "b".repeat(200_000)],
  ])("reads %j", (name, text) => expect(withTree(head, () => read(`${root}/${name}`))).toBe(text));

  test("is reached through a link from outside", () =>
    expect(withTree(head, () => tree().realPath(`${outside}/in/folder`))).toBe(`${root}/many`));

  test.each([
    ["app/new.ts", false, "no such file or folder"],
    ["large.txt/a", false, "no such file or folder"],
    ["broken", true, "no such file or folder"],
    ["loop", true, "is a loop of symbolic links"],
    ["folder", false, "is a folder, not a file"],
    ["large.txt", true, "is larger than the limit of 1 MB"],
  ])("says why it cannot read %s", (name, isThere, reason) =>
    withTree(head, () => {
      expect(isFile(`${root}/${name}`)).toBe(isThere);
      expect(() => read(`${root}/${name}`)).toThrow(`${root}/${name}: ${reason}`);
    }),
  );

  test("reads many files with few processes", () => {
    const fresh = lastCommit(root);
    const spawn = jest.spyOn(childProcess, "spawnSync");
    expect(withTree(fresh, () => many.map(([name]) => [name, read(`${root}/${name}`)]))).toEqual(many);
    expect(spawn).toHaveBeenCalledTimes(4);
  });

  test("holds a submodule at the commit that it recorded", () => {
    const outer = repository({ "inner/a.txt": "old" });
    git(`${outer}/inner`, "init");
    commit(`${outer}/inner`);
    commit(outer);
    writeFileSync(`${outer}/inner/a.txt`, "new");
    commit(`${outer}/inner`);
    withTree(lastCommit(outer), () => {
      expect([isFolder(`${outer}/inner`), namesIn(`${outer}/inner`)]).toEqual([true, [".git", "a.txt"]]);
      expect(read(`${outer}/inner/a.txt`)).toBe("old");
    });
  });
});

describe("the merge base", () => {
  let root, base, last;
  const baseIn = (dir: string, ref: string) => mergeBaseWith(repositoryOf(dir), ref);
  const withEnv = (env) => jest.replaceProperty(process, "env", { ...process.env, ...env });

  beforeAll(() => {
    root = repository({ "app/a.txt": "" });
    base = commit(root);
    git(root, "commit", "--allow-empty", "--message", "On main");
    git(root, "checkout", "-b", "topic", base);
    last = commit(root);
    git(root, "branch", "apart", git(root, "commit-tree", "-m", "Apart", "HEAD^{tree}"));
  });

  test("is where the branches parted", () => expect(baseIn(`${root}/app`, "main")).toBe(base));

  test.each(["absent", "--all", "^main", "main..topic", "", "a\nb"])("is unknown for the ref %j", (ref) =>
    expect(baseIn(root, ref)).toMatchObject({
      kind: "unknown-ref",
      message: `git knows no commit named ${JSON.stringify(ref)}`,
    }),
  );

  test("is unknown, with the cause, where git cannot tell", () => {
    const clone = writeTree({});
    git(clone, "clone", "--depth=1", "--no-single-branch", `file://${root}`, ".");
    expect(baseIn(clone, "origin/main")).toMatchObject({
      kind: "shallow",
      message: expect.stringMatching(/--unshallow/),
    });
    expect(baseIn(root, "apart")).toMatchObject({ kind: "unrelated" });
    expect(baseIn(repository(), "main")).toMatchObject({ kind: "no-commit" });
    expect(baseIn(writeTree({ ".git": "nonsense" }), "main")).toMatchObject({ kind: "failed" });
    expect(repositoryOf(writeTree({}))).toMatchObject({ kind: "no-repository" });
    withEnv({ PATH: clone });
    expect(baseIn(root, "main")).toMatchObject({ kind: "no-git" });
  });

  test("is found in a hook that has changed folder", () => {
    withEnv({ GIT_DIR: ".git", GIT_INDEX_FILE: ".git/index" });
    expect([repositoryOf(`${root}/app`).root, baseIn(`${root}/app`, "main")]).toEqual([root, base]);
  });

  test("is found in the working tree that the variables name, and there alone", () => {
    const [elsewhere, other] = [writeTree({}), repository()];
    withEnv({ GIT_DIR: `${root}/.git`, GIT_WORK_TREE: elsewhere });
    expect(headOf(repositoryOf(elsewhere))).toBe(last);
    expect(headOf(repositoryOf(other))).toMatchObject({ kind: "no-commit" });
  });
});
