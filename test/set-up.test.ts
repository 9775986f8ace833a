// `npm test` and `npm run demo` on a machine with no Pulumi CLI and no micromamba. npm and Pulumi's package are stand-ins.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "./harness/tree";

const ROOT = join(__dirname, "..");
const COPIED = [
  "package.json",
  "scripts/set-up.js",
  "scripts/prepare.js",
  "test/harness/engine/tools.js",
  "test/harness/engine/run.js",
];

const PRELUDE = `#!/usr/bin/env node
const fs = require("fs"), path = require("path"), args = process.argv.slice(2);
const write = (file, text) => { fs.mkdirSync(path.dirname(file), { recursive: true }); fs.writeFileSync(file, text, { mode: 0o755 }); };
const failAt = (step) => { if (process.env.FAIL === step) throw new Error("no network"); };
`;

/** As the real package does, it puts the release in versions/ under PULUMI_HOME. */
const PULUMI_PACKAGE = `${PRELUDE}failAt("download");
write(path.join(process.env.PULUMI_HOME, "versions", process.env.PULUMI_VERSION, "bin/pulumi"), "the CLI");`;

const NPM = `${PRELUDE}fs.appendFileSync(path.join(__dirname, "calls"), args.join(" ") + "\\n");
failAt(args[0]);
if (args[0] === "ci") write("node_modules/typescript/bin/tsc", "");
else write(path.join(args[args.indexOf("--prefix") + 1], "node_modules/.bin/pulumi"), ${JSON.stringify(PULUMI_PACKAGE)});`;

function freshMachine() {
  const copies = Object.fromEntries(COPIED.map((file) => [file, readFileSync(join(ROOT, file))]));
  const root = writeTree({ ...copies, "tsconfig.json": "{}", "dist/src/cli/main.js": "", "bin/npm": NPM });
  chmodSync(join(root, "bin/npm"), 0o755);
  symlinkSync(process.execPath, join(root, "bin/node"));
  const node = (args, env = {}) =>
    spawnSync(process.execPath, args, { cwd: root, env: { PATH: join(root, "bin"), ...env }, encoding: "utf8" });
  return { root, node, setUp: (env?) => node(["scripts/set-up.js"], env) };
}

test("it installs the dependencies and a pinned CLI, once, and the tests then find that CLI", () => {
  const { root, node, setUp } = freshMachine();
  expect(setUp({ PULUMI_VERSION: "1.0.0" }).status).toBe(0);
  expect(setUp()).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(join(root, "bin/calls"), "utf8")).toMatch(/^ci .*\ninstall .* pulumi@3\.\d+\.\d+\n$/);
  const { stdout } = node(["-e", "require('./test/harness/engine/tools').pulumiCli().then(console.log)"]);
  expect(readFileSync(stdout.trim(), "utf8")).toBe("the CLI");
});

test.each([
  ["ci", "`npm ci`"],
  ["install", "https://www.pulumi.com/docs/install/"],
  ["download", "https://www.pulumi.com/docs/install/"],
])("a failed %s gives one line that says what to install, and the next try works", (step, advice) => {
  const { root, setUp } = freshMachine();
  const { status, stderr } = setUp({ FAIL: step });
  const lines = stderr.split("\n").filter((line) => line && !line.startsWith("Installing "));
  expect([status, lines]).toEqual([1, [expect.stringContaining(advice)]]);
  expect(readFileSync(join(root, ".cache/set-up.log"), "utf8")).toContain("no network");
  expect([setUp().status, existsSync(join(root, "node_modules/typescript"))]).toEqual([0, true]);
});
