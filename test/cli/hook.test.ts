import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT } from "./command";

const [hook] = parse(readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8"));
// Python's verbose flag ignores white space.
const pattern = new RegExp(hook.files.replace("(?x)", "").replace(/\s/g, ""));

test("the hook runs once for all files, and shows advisory findings", () => {
  expect(hook).toMatchObject({ id: "safe-providers", language: "node", require_serial: true, verbose: true });
});

test("the hook runs for each kind of file that check reads, and for no other", () => {
  const read = `a.ts a.mjs a.tsx __main__.py main.go Program.cs App.java Pulumi.yaml a/Pulumi.prod.eu.yml Pulumi.json
    Main.yaml package.json package-lock.json yarn.lock pnpm-lock.yaml requirements.txt poetry.lock uv.lock go.mod
    a.csproj pom.xml safe-providers.json a/safe-providers-baseline.json`.split(/\s+/);
  const others = ["README.md", "logo.png", "data.json", "PulumiPolicy.yaml", ".github/workflows/ci.yml"];
  expect([...read, ...others].filter((name) => pattern.test(name))).toEqual(read);
});

test("the hook runs for every file that a reader names", () => {
  const NAME =
    /(?<=")(?:\w[\w.-]*\.(?:json|ya?ml|toml|txt|cfg|xml|lockb?|lockfile|mod|work|props|targets|gradle|kts)|Pipfile)(?=")/g;
  const names = ["knowledge", "manifests", "project", "source"]
    .flatMap((folder) => readdirSync(join(ROOT, "src", folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .flatMap((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8").match(NAME) ?? []);
  expect(names).toEqual(expect.arrayContaining(["tsconfig.json", "pnpm-workspace.yaml", "bun.lock"]));
  // These only mark a folder as one to leave out.
  const marks = ["Cargo.toml", "pyvenv.cfg"];
  expect(names.filter((name) => !pattern.test(name) && !marks.includes(name))).toEqual([]);
});
