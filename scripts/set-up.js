// Gets a clone ready for the demo and the tests: installs the dependencies, compiles, and finds or installs a Pulumi CLI.
// It loads no dependency, since there may be none yet.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ROOT, pulumiCli } = require("../test/harness/engine/tools");

const LOG = path.join(".cache", "set-up.log");

/** Ends with one line that says what to do. The details go to the log. */
function fail(advice, details) {
  if (details) {
    fs.mkdirSync(path.join(ROOT, ".cache"), { recursive: true });
    fs.writeFileSync(path.join(ROOT, LOG), details);
  }
  console.error(`Set-up failed: ${advice}${details ? ` Details are in ${LOG}.` : ""}`);
  process.exit(1);
}

function build() {
  const isInstalled = () => fs.existsSync(path.join(ROOT, "node_modules", "typescript"));
  if (!isInstalled()) console.error("Installing the dependencies (once)...");
  const { status, stderr } = spawnSync(process.execPath, [path.join(__dirname, "prepare.js")], { encoding: "utf8" });
  if (status === 0) return;
  fail(
    isInstalled()
      ? "the source does not compile."
      : "install the dependencies with `npm ci`, which needs an npm registry.",
    stderr,
  );
}

if (parseInt(process.versions.node) < 20) fail("install Node.js 20 or later.");
if (process.platform === "win32") fail("the demo and the tests need Linux or macOS. On Windows, install WSL.");
build();
pulumiCli().catch((error) =>
  fail("the Pulumi CLI could not be downloaded. Install it from https://www.pulumi.com/docs/install/.", error.message),
);
