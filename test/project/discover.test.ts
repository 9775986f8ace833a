import { execFileSync } from "node:child_process";
import fs, { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { discover } from "../../src/project/discover";
import { writeTree } from "../harness/tree";
import { type Files, projectFile } from "./load";

const PROJECT = projectFile("nodejs");
const empty = (...names: string[]): Files => Object.fromEntries(names.map((name) => [name, ""]));
const repository = (files: Files) => writeTree({ ".git/HEAD": "", ...files });

/** One line a unit: its kind, its folder and its files. */
function unitsOf(root: string, ...paths: string[]) {
  const { units, errors } = discover(paths.map((path) => `${root}/${path}`));
  expect(errors).toEqual([]);
  return units.map(({ dir, projectFile, sourceFiles, whole }) => {
    const kind = `${whole ? "" : "part of "}${projectFile ? "project" : "library"}`;
    return [`${kind} ${relative(root, dir) || "."}:`, ...sourceFiles.map((file) => relative(dir, file))].join(" ");
  });
}

function filesOf(tree: Files, path = ".") {
  const root = repository(tree);
  return discover([`${root}/${path}`]).units.flatMap((unit) => unit.sourceFiles.map((file) => relative(root, file)));
}

describe("what a path stands for", () => {
  const root = repository({
    "a/Pulumi.yaml": PROJECT,
    "a/nested/Pulumi.yml": PROJECT,
    "b/Pulumi.yaml": PROJECT,
    "b/index.ts": 'import { Vpc } from "@acme/net";',
    "c/Pulumi.yaml": PROJECT,
    "c/index.ts": 'import { tags } from "../shared/tags";',
    "lib/package.json": '{"name": "@acme/net"}',
    ...empty("a/index.ts", "a/src/x.ts", "a/src/package.json", "a/Pulumi.dev.yaml", "a/yarn.lock", "a/nested/n.ts"),
    ...empty("lib/index.ts", "lib/src/vpc.ts", "lib/types.d.ts", "shared/tags.ts", "README.md", "yarn.lock"),
  });
  const A = "project a: index.ts src/x.ts";
  const NESTED = "project a/nested: n.ts";
  const [B, C] = ["project b: index.ts", "project c: index.ts"];
  const LIB = "library lib: index.ts src/vpc.ts";

  test.each([
    [["."], ["library .: shared/tags.ts", A, NESTED, B, C, LIB]],
    [["a"], [A, NESTED]],
    [["a/src"], ["part of project a: src/x.ts"]],
    [["lib/src"], ["part of library lib: src/vpc.ts"]],
    [["shared"], ["library shared: tags.ts"]],
    [["a/src/x.ts"], [A]],
    [["a/Pulumi.yaml"], [A]],
    [["a/Pulumi.dev.yaml"], [A]],
    [["a/yarn.lock"], [A, NESTED]],
    [["yarn.lock"], [A, NESTED, B, C]],
    [["README.md"], []],
    [["lib/src/vpc.ts"], [B, LIB]],
    [["shared/tags.ts"], [C, "library shared: tags.ts"]],
    [
      ["b", "a/src", "a/index.ts", "b/../b/"],
      [A, B],
    ],
    [
      ["shared", "."],
      ["library .: shared/tags.ts", A, NESTED, B, C, LIB],
    ],
  ])("%j", (paths, expected) => expect(unitsOf(root, ...paths)).toEqual(expected));

  test("a missing path is an error, and the others still count", () => {
    const { units, errors } = discover([`${root}/gone`, `${root}/b`]);
    expect([units.length, errors.map(({ message }) => message)]).toEqual([1, [`${root}/gone: no such file or folder`]]);
  });

  test.each([".", "env", "src/index.ts", "stacks/Pulumi.dev.yaml"])("%s, with main and stacks outside", (path) => {
    const tree = repository({
      "env/Pulumi.yaml": `${PROJECT}main: ../src\nstackConfigDir: ../stacks`,
      ...empty("src/package.json", "src/index.ts", "stacks/Pulumi.dev.yaml"),
    });
    expect(unitsOf(tree, path)).toEqual(["project env: ../src/index.ts"]);
  });

  test("a named file counts when git ignores it, but not when it is a dependency", () => {
    const tree = repository({ "Pulumi.yaml": PROJECT, ".gitignore": "x.ts", ...empty("x.ts", "vendor/a/v.go") });
    expect(unitsOf(tree, "x.ts", "vendor/a/v.go")).toEqual(["project .: x.ts"]);
  });
});

describe("what git ignores", () => {
  const cases: [string, Files, string, string[]][] = [
    [
      "patterns",
      { ".gitignore": "*.js\n!k.js\n/gen/\n", ...empty("a.js", "k.js", "gen/a.ts", "x/gen/a.ts") },
      ".",
      ["k.js", "x/gen/a.ts"],
    ],
    ["a nested file", { "x/.gitignore": "/a.ts", ...empty("a.ts", "x/a.ts", "x/y/a.ts") }, ".", ["a.ts", "x/y/a.ts"]],
    ["a file above the folder", { ".gitignore": "x/y/a.ts", ...empty("x/y/a.ts", "x/y/b.ts") }, "x/y", ["x/y/b.ts"]],
    ["info/exclude", { ".git/info/exclude": "a.ts", ...empty("x/a.ts", "x/b.ts") }, "x", ["x/b.ts"]],
    [
      "a linked work tree's info/exclude",
      {
        "w/.git": "gitdir: ../.git/worktrees/w\n",
        ".git/worktrees/w/commondir": "../..\n",
        ".git/info/exclude": "a.ts",
        ...empty("w/a.ts", "w/b.ts"),
      },
      "w",
      ["w/b.ts"],
    ],
    [
      "a folder that a deeper file takes back",
      { ".gitignore": "bin/\n*.js", "x/.gitignore": "!bin/", ...empty("bin/a.ts", "x/bin/a.ts", "x/bin/b.js") },
      ".",
      ["x/bin/a.ts"],
    ],
    ["case", { ".gitignore": "A.ts", ...empty("a.ts") }, ".", ["a.ts"]],
    [
      "a file from Windows",
      { ".gitignore": "\ufeffa.ts\r\nb.ts\r\n", ...empty("a.ts", "b.ts", "c.ts") },
      ".",
      ["c.ts"],
    ],
    ["a nested repository", { ".gitignore": "a.ts", ...empty("x/.git/HEAD", "x/a.ts") }, ".", ["x/a.ts"]],
    ["an ignored folder that is named", { ".gitignore": "*", ...empty("x/y/a.ts") }, "x/y", ["x/y/a.ts"]],
    [
      "patterns that make no sense",
      { ".gitignore": "[z-a]\n[\n(\\\n\\\na.ts", ...empty("a.ts", "b.ts") },
      ".",
      ["b.ts"],
    ],
  ];
  test.each(cases)("%s", (_name, tree, path, files) => expect(filesOf(tree, path)).toEqual(files));

  test("not what git tracks in spite of a pattern", () => {
    const root = writeTree({
      ".gitignore": "local-*\n*.js",
      "local-app/Pulumi.yaml": PROJECT,
      ...empty("local-app/index.ts", "local-app/scratch.ts", "local-other/a.ts", "forced.js", "built.js"),
    });
    // Inside a git hook, the environment points git at the repository being committed.
    const git = (...words: string[]) => execFileSync("git", words, { cwd: root, env: { PATH: process.env.PATH } });
    git("init", "--quiet");
    git("add", "--force", "local-app/Pulumi.yaml", "local-app/index.ts", "forced.js");
    expect(unitsOf(root, ".")).toEqual(["library .: forced.js", "project local-app: index.ts"]);
  });
});

describe("what is not the user's own source", () => {
  const outDir = { "tsconfig.json": '// why\n{"compilerOptions": {"outDir": "./bin"}}' };
  test.each([
    ["node_modules/a/i.js", { "node_modules/a/Pulumi.yaml": PROJECT }],
    ["vendor/a/a.go", {}],
    ["any/lib/a.py", empty("any/pyvenv.cfg")],
    ["x/site-packages/a.py", {}],
    [".pulumi/templates/a/i.ts", {}],
    ["bin/a.js", outDir],
    ["dist/x/a.js", empty("package.json")],
    ["obj/Debug/a.cs", empty("A.csproj")],
    ["target/a.java", empty("pom.xml")],
    ["build/a.java", empty("build.gradle.kts")],
    ["build/lib/a.py", empty("pyproject.toml")],
    ["a.min.js", {}],
    [".pnp.cjs", {}],
    ["sdks/time/a.ts", empty("sdks/time/.gitattributes")],
    ["sdk/go/x/a.go", empty("sdk/go/x/pulumi-plugin.json")],
    ["sdk/a.ts", { "sdk/package.json": "", "sdk/utilities.ts": "// *** WARNING: this file was generated by x. ***" }],
  ])("%s is left out", (file, evidence) => {
    expect(filesOf({ ...empty(file, "own.ts"), ...evidence })).toEqual(["own.ts"]);
  });

  test.each([
    ["bin/app.ts", outDir],
    ["bin/a.js", empty("package.json")],
    ["bin/A.cs", {}],
    ["build/a.js", empty("package.json")],
    ["build/a.py", empty("pyproject.toml")],
    ["target/a.go", empty("go.mod")],
    ["env/a.py", {}],
    ["sdks/helpers/a.ts", {}],
    ["vendor/a.ts", { "vendor/Pulumi.yaml": PROJECT }],
    [".infra/a.ts", {}],
    ["a.ts", empty("a.js")],
    ["we ird\n[*]/.../é\\ 'a'.ts", { ".gitignore": "x" }],
  ])("%j is kept", (file, evidence) => expect(filesOf({ ...empty(file), ...evidence })).toEqual([file]));
});

describe("the file system's oddities", () => {
  afterEach(() => jest.restoreAllMocks());

  test("links give no loop and no file twice", () => {
    const root = repository({ "p/Pulumi.yaml": PROJECT, ...empty("p/a.ts", "outside.ts") });
    const links = {
      "p/up": "..",
      "p/self": "self",
      "p/b.ts": "a.ts",
      "p/c.ts": "../outside.ts",
      "p/d.ts": "d.ts",
      q: "p",
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, `${root}/${link}`);
    expect(unitsOf(root, "p", "q", "q/a.ts")).toEqual(["project p: a.ts c.ts d.ts"]);
    expect(discover([`${root}/p/self`]).errors).toMatchObject([{ reason: "is a loop of symbolic links" }]);
  });

  test("a folder that cannot be listed is an error, and the rest is found", () => {
    const root = repository(empty("a.ts", "locked/b.ts"));
    // Permissions would not stop a test that runs as root.
    const list = fs.readdirSync;
    jest.spyOn(fs, "readdirSync").mockImplementation((dir, options) => {
      if (dir === `${root}/locked`) throw Object.assign(new Error(), { code: "EACCES" });
      return list(dir, options);
    });
    expect(discover([root])).toMatchObject({
      units: [{ sourceFiles: [`${root}/a.ts`] }],
      errors: [{ file: `${root}/locked`, reason: "permission denied" }],
    });
  });
});

test.each(["tsconfig.base.json", "pnpm-workspace.yaml", "bun.lock", "Pipfile.lock", "gradle/libs.versions.toml"])(
  "a workspace's %s stands for the projects below it",
  (name) => {
    const root = writeTree({ [name]: "", "app/Pulumi.yaml": "name: app\nruntime: nodejs\n" });
    expect(discover([`${root}/${name}`]).units).toMatchObject([{ dir: `${root}/app` }]);
  },
);
