import { readFileSync } from "node:fs";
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
