// Finds the real programs that the tests drive, and installs the missing ones into the ignored `.cache/` folder.
const fs = require("node:fs");
const path = require("node:path");
const { mustRun, run } = require("./run");

const ROOT = path.resolve(__dirname, "../../..");
const CACHE = path.join(ROOT, ".cache", "tools");
/** The newest on conda-forge, and the oldest that the pack is tested with. */
const CONDA_PULUMI = "3.125.0";
const NPM_PULUMI = "3.259.0";
const INSTALL = { timeoutMs: 900_000 };

function findExecutable(name, folders = (process.env.PATH ?? "").split(path.delimiter)) {
  return folders.map((folder) => path.resolve(folder, name)).find(isExecutable);
}

function isExecutable(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Gives the `bin` folder of a cached installation. Conda prefixes and virtual environments cannot be moved, so each
 * attempt gets its own folder and a link marks the finished one. Parallel test files and interrupted runs are then safe.
 */
async function cached(name, install) {
  const link = path.join(CACHE, name);
  if (!fs.existsSync(link)) {
    fs.mkdirSync(CACHE, { recursive: true });
    const attempt = fs.mkdtempSync(`${link}-`);
    process.stderr.write(`Installing ${name} into ${path.relative(process.cwd(), CACHE)} (once)...\n`);
    try {
      await install(path.join(attempt, "prefix"));
      fs.symlinkSync(path.relative(CACHE, path.join(attempt, "prefix")), link);
    } catch (error) {
      fs.rmSync(attempt, { recursive: true, force: true });
      if (!fs.existsSync(link)) throw new Error(`Could not install ${name}. ${error.message}`, { cause: error });
    }
  }
  return path.join(fs.realpathSync(link), "bin");
}

function fromConda(prefix, packages) {
  if (!findExecutable("micromamba")) throw new Error("Put micromamba on PATH, which fetches it from conda-forge.");
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  return mustRun("micromamba", [...args, ...packages], INSTALL);
}

async function fromPyPi(prefix, requirement) {
  await mustRun("python3", ["-m", "venv", prefix], INSTALL);
  await mustRun(path.join(prefix, "bin", "python"), ["-m", "pip", "install", "--quiet", requirement], INSTALL);
}

/** A CLI with the Python language host beside it. */
function installPulumi() {
  if (!findExecutable("micromamba")) return cached(`pulumi-${NPM_PULUMI}`, pulumiFromNpm);
  // Nothing else is needed: both are static executables, and the Python interpreter comes with the SDK, below.
  const packages = [`pulumi-core=${CONDA_PULUMI}`, `pulumi-sdk-python=${CONDA_PULUMI}`];
  return cached("pulumi", (prefix) => fromConda(prefix, ["--no-deps", ...packages]));
}

/** When it is first run, Pulumi's own npm package downloads the release of its version into `PULUMI_HOME`. */
async function pulumiFromNpm(prefix) {
  await mustRun("npm", ["install", "--ignore-scripts", "--prefix", prefix, `pulumi@${NPM_PULUMI}`], INSTALL);
  const env = { ...process.env, PULUMI_HOME: prefix, PULUMI_VERSION: NPM_PULUMI, PULUMI_SKIP_UPDATE_CHECK: "true" };
  await mustRun(path.join(prefix, "node_modules", ".bin", "pulumi"), ["version"], { ...INSTALL, env });
  fs.symlinkSync(path.join("versions", NPM_PULUMI, "bin"), path.join(prefix, "bin"));
}

/** The path of the real Pulumi CLI. */
async function pulumiCli() {
  return findExecutable("pulumi") ?? path.join(await installPulumi(), "pulumi");
}

/** A plugin of a full installation, where the CLI looks for it: beside itself, or on `PATH`. */
function findBundled(cli, name) {
  return findExecutable(name, [path.dirname(fs.realpathSync(cli))]) ?? findExecutable(name);
}

/** What a Python program needs: the folder of the language host, and an interpreter that has the `pulumi` package. */
async function pythonTools() {
  const host = findBundled(await pulumiCli(), "pulumi-language-python");
  return {
    hostDir: host ? path.dirname(host) : await installPulumi(),
    python: path.join(await cached("python-sdk", (prefix) => fromPyPi(prefix, "pulumi>=3.125,<4")), "python"),
  };
}

/** The folder of the real kube-apiserver, etcd and kubectl. */
function kubernetesTools() {
  return cached("kubernetes", (prefix) => fromConda(prefix, ["kubernetes-server", "kubernetes-client", "etcd"]));
}

/** The path of the real pre-commit framework. */
async function preCommit() {
  const found = findExecutable("pre-commit");
  // A version manager's shim is on PATH even when the program behind it is not installed.
  if (found && (await run(found, ["--version"])).code === 0) return found;
  const bin = await cached("pre-commit", (prefix) =>
    findExecutable("micromamba") ? fromConda(prefix, ["pre-commit"]) : fromPyPi(prefix, "pre-commit"),
  );
  return path.join(bin, "pre-commit");
}

/** The path of actionlint, which checks GitHub workflows. */
async function actionlint() {
  return path.join(await cached("actionlint", (prefix) => fromConda(prefix, ["actionlint"])), "actionlint");
}

/** The path of a Node of that major version: the one that runs the tests, or else conda-forge's. */
async function nodeOf(major) {
  if (process.version.startsWith(`v${major}.`)) return process.execPath;
  return path.join(await cached(`node-${major}`, (prefix) => fromConda(prefix, [`nodejs=${major}`])), "node");
}

/** The `bin` folder of that release of npm. */
function npmOf(version) {
  // Forced, because it may be meant for another Node than this one.
  const args = ["install", "--global", "--force", `npm@${version}`];
  return cached(`npm-${version}`, (prefix) => mustRun("npm", [...args, "--prefix", prefix], INSTALL));
}

module.exports = { ROOT, actionlint, findBundled, kubernetesTools, nodeOf, npmOf, preCommit, pulumiCli, pythonTools };
