// npm runs this after `npm ci`, before `npm pack`, and when it installs from a git URL, so that each of those gives a
// compiled pack. It prints only to stderr: `pulumi policy publish` reads the tarball's name from `npm pack`'s stdout.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const ROOT = path.resolve(__dirname, "..");
const COMPILER = path.join(ROOT, "node_modules", "typescript", "bin", "tsc");

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: ["ignore", 2, 2], ...options });
  if (status === 0) return;
  console.error(`Could not build pulumi-safe-providers: ${error?.message ?? `${command} ${args.join(" ")} failed`}`);
  process.exit(1);
}

// An unpacked tarball is compiled already and has no source.
if (fs.existsSync(path.join(ROOT, "tsconfig.json"))) {
  // pre-commit runs `npm install -g` on a clone. npm then leaves out dev dependencies, and passes `global` on to us.
  if (!fs.existsSync(COMPILER)) {
    const flags = ["--ignore-scripts", "--global=false", "--include=dev", "--dry-run=false", "--prefix", "."];
    run("npm", ["ci", ...flags], { shell: process.platform === "win32" });
  }
  // An install from git runs this twice, and `--build` finds nothing to do the second time. CI has checked the types.
  run(process.execPath, [COMPILER, "--build", "--noCheck"]);
  fs.chmodSync(path.join(ROOT, require("../package.json").bin["safe-providers"]), 0o755);
}
