// The real-engine harness: the real Pulumi CLI on a file backend, with stand-in provider plugins.
// It is plain JavaScript because the demo and the benchmark use it too.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { engineEnvironment, scrubbedEnvironment } = require("./environment");
const { linkPackages, provideSdks } = require("./packages");
const { mustRun, run } = require("./run");
const { stopThreads } = require("./threads");
const { ROOT, nodeOf, npmOf, preCommit, pulumiCli, pythonTools } = require("./tools");
const { violationsIn } = require("./violations");

/** The stand-in in vault.js. */
const SECRETS_PROVIDER = "hashivault://stand-in";

const scratchFolders = [];

/** A new empty folder outside the checkout, which lasts until `cleanUp`. */
function scratchFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "safe-providers-")));
  scratchFolders.push(folder);
  return folder;
}

function cleanUp() {
  stopThreads();
  for (const folder of scratchFolders.splice(0)) fs.rmSync(folder, { recursive: true, force: true });
}

/** Writes `{ "relative/path": content }` under `dir`. Content that is not a string is written as JSON. */
function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(dir, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
}

/** A Pulumi project in a scratch folder, with a backend of its own. */
class Project {
  constructor(cli, scratch, env) {
    this.cli = cli;
    this.scratch = scratch;
    this.dir = path.join(scratch, "project");
    this.env = env;
  }

  write(files) {
    writeFiles(this.dir, files);
  }

  /** Runs any `pulumi` command. Options: `env` to add, `cwd`, `timeoutMs`, `onStart(pid)`. */
  pulumi(args, options) {
    return run(...this.#invocation(args, options));
  }

  /** As `pulumi`, for a step that has to succeed. */
  must(args, options) {
    return mustRun(...this.#invocation(args, options));
  }

  /**
   * Gives `{ code, output, violations }`, each violation as `{ policy, level, urn, message }`. Further options: `pack`
   * (a folder, by default this checkout, or null for none), `policyConfig` (an object or a file), and `args`.
   */
  preview(options) {
    return this.#deploy(["preview"], options);
  }

  /** As `preview`. It skips the preview, so only what a policy does during the update can stop it. */
  up(options) {
    return this.#deploy(["up", "--yes", "--skip-preview"], options);
  }

  /** The resources in the stack's state. */
  async state() {
    const { stdout } = await this.must(["stack", "export"]);
    return JSON.parse(stdout).deployment?.resources ?? [];
  }

  #invocation(args, { env, cwd = this.dir, ...options } = {}) {
    const flags = ["--non-interactive", "--color=never"];
    return [this.cli, [...args, ...flags], { ...options, cwd, env: { ...this.env, PWD: cwd, ...env } }];
  }

  async #deploy(command, { pack = ROOT, policyConfig, args = [], ...options } = {}) {
    const folder = fs.mkdtempSync(path.join(this.scratch, "run-"));
    const eventLog = path.join(folder, "events.jsonl");
    const flags = ["--event-log", eventLog];
    if (pack) flags.push("--policy-pack", pack);
    if (typeof policyConfig === "object") writeFiles(folder, { "config.json": policyConfig });
    const configFile = typeof policyConfig === "object" ? path.join(folder, "config.json") : policyConfig;
    if (configFile) flags.push("--policy-pack-config", configFile);
    const result = await this.pulumi([...command, ...flags, ...args], options);
    return { ...result, violations: readViolations(eventLog) };
  }
}

function readViolations(eventLog) {
  // A run that fails before the engine starts writes no log.
  const lines = fs.existsSync(eventLog) ? fs.readFileSync(eventLog, "utf8").split("\n").filter(Boolean) : [];
  return violationsIn(lines.map((line) => JSON.parse(line)));
}

/**
 * Makes a project and selects a new stack in it.
 *
 * @param {object} options
 * @param {string} [options.from] A folder to copy, such as an example.
 * @param {object} [options.files] Files to write. Without a `Pulumi.yaml` from either, the project is named `app`.
 * @param {"nodejs" | "python" | "go"} [options.runtime]
 * @param {object} [options.config] The stack's config, such as `{ "aws:region": "eu-west-1" }`.
 * @param {string} [options.stack]
 * @param {string} [options.secretsProvider] "passphrase" for a test that needs one: it costs a second a command.
 * @param {boolean} [options.useSdks] False leaves a Node program to install the SDKs itself.
 * @param {string} [options.node] Another Node for the program and the pack. An npm beside it is used too.
 * @param {object} [options.env] Variables for every command.
 * @param {object} [options.realPlugins] Plugins from the user's cache in place of stand-ins, such as `{ time: "0.0.16" }`.
 */
async function createProject({
  from,
  files = {},
  runtime = "nodejs",
  config,
  stack = "dev",
  secretsProvider = SECRETS_PROVIDER,
  useSdks = true,
  node,
  env,
  realPlugins,
} = {}) {
  const cli = await pulumiCli();
  const scratch = scratchFolder();
  const project = new Project(cli, scratch, { ...(await engineEnvironment(cli, scratch, node, realPlugins)), ...env });
  if (runtime === "python") {
    const { hostDir, python } = await pythonTools();
    project.env.PATH += path.delimiter + hostDir;
    project.env.PULUMI_PYTHON_CMD = python;
  }
  project.write({ "Pulumi.yaml": `name: app\nruntime: ${runtime}\n` });
  if (from) fs.cpSync(from, project.dir, { recursive: true, filter: (file) => path.basename(file) !== "node_modules" });
  project.write(files);
  if (runtime === "nodejs" && useSdks) provideSdks(scratch, project.dir);
  if (config) project.write({ [`Pulumi.${stack}.yaml`]: { config } });
  await project.must(["stack", "init", stack, `--secrets-provider=${secretsProvider}`]);
  return project;
}

module.exports = {
  ROOT,
  SECRETS_PROVIDER,
  cleanUp,
  createProject,
  linkPackages,
  mustRun,
  nodeOf,
  npmOf,
  preCommit,
  run,
  scratchFolder,
  scrubbedEnvironment,
  writeFiles,
};
