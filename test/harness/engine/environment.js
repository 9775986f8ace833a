const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { portOf } = require("./threads");
const { findBundled } = require("./tools");

/** All that passes from the caller's shell: no region, credential, proxy or Pulumi setting may sway a result. */
const INHERITED =
  /^(HOME|USER|TMPDIR|LANG|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|npm_config_(cache|registry|userconfig))$/i;

const STAND_IN_PACKAGES = ["aws", "aws-native", "azure-native", "gcp", "github", "kubernetes", "random", "time", "tls"];

const plugin = (name) => path.join(__dirname, "plugins", name);

/** For npm, git and the command. The Node that runs the tests comes first on `PATH`, so that it is the one tested. */
function scrubbedEnvironment(folders = []) {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    PATH: [...folders, path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
  };
}

/**
 * For the CLI: a file backend and stand-in providers, all under `scratch`, so that nothing leaves the machine.
 * `realPlugins` names real ones to take their place, each with its version.
 */
async function engineEnvironment(cli, scratch, node = process.execPath, realPlugins = {}) {
  const [bin, state, home] = ["bin", "state", "home"].map((name) => path.join(scratch, name));
  for (const folder of [bin, state, home]) fs.mkdirSync(folder, { recursive: true });
  const [providers, vault] = await Promise.all([plugin("providers.js"), path.join(__dirname, "vault.js")].map(portOf));
  for (const [name, version] of Object.entries(realPlugins)) linkRealPlugin(name, version, home);
  for (const name of STAND_IN_PACKAGES.filter((each) => !realPlugins[each])) {
    writeLauncher(bin, `pulumi-resource-${name}`, "bash", plugin("provider.sh"), String(providers), name);
  }
  // conda-forge's CLI comes without Node support. A full installation brings its own, and gets neither of these.
  if (!findBundled(cli, "pulumi-language-nodejs")) {
    writeLauncher(bin, "pulumi-language-nodejs", node, plugin("inline-host.js"));
    writeLauncher(bin, "pulumi-analyzer-policy", node, plugin("policy-launcher.js"));
  }
  return {
    ...scrubbedEnvironment([bin, ...(node === process.execPath ? [] : [path.dirname(node)]), path.dirname(cli)]),
    NODE_OPTIONS: `--require ${JSON.stringify(path.join(__dirname, "quick-start"))}`,
    // Node reads these certificates at every start, which takes three times as long as the start itself.
    NODE_EXTRA_CA_CERTS: undefined,
    PULUMI_BACKEND_URL: `file://${state}`,
    PULUMI_HOME: home,
    PULUMI_CONFIG_PASSPHRASE: "",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    // For `--event-log`.
    PULUMI_DEBUG_COMMANDS: "true",
    // Checking a program's types against @pulumi/aws would take longer than the preview.
    PULUMI_NODEJS_TRANSPILE_ONLY: "true",
    VAULT_SERVER_URL: `http://127.0.0.1:${vault}`,
    VAULT_SERVER_TOKEN: "stand-in",
    AWS_EC2_METADATA_DISABLED: "true",
    KUBECONFIG: path.join(home, "kubeconfig"),
    KUBECACHEDIR: path.join(home, "kube-cache"),
    AWS_CONFIG_FILE: path.join(home, "aws-config"),
    AWS_SHARED_CREDENTIALS_FILE: path.join(home, "aws-credentials"),
  };
}

/** Puts a plugin from the user's own cache into that of a scratch home. The engine passes over a folder that is a link. */
function linkRealPlugin(name, version, home) {
  const folder = path.join("plugins", `resource-${name}-v${version}`);
  const installed = path.join(process.env.PULUMI_HOME ?? path.join(os.homedir(), ".pulumi"), folder);
  if (!fs.existsSync(installed)) {
    const server = name === "time" ? " --server github://api.github.com/pulumiverse/pulumi-time" : "";
    throw new Error(`The ${name} plugin is missing. Run: pulumi plugin install resource ${name} ${version}${server}`);
  }
  fs.mkdirSync(path.join(home, folder), { recursive: true });
  for (const file of fs.readdirSync(installed))
    fs.symlinkSync(path.join(installed, file), path.join(home, folder, file));
}

function writeLauncher(bin, name, ...words) {
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  fs.writeFileSync(path.join(bin, name), `#!/bin/sh\nexec ${quoted.join(" ")} "$@"\n`, { mode: 0o755 });
}

module.exports = { engineEnvironment, scrubbedEnvironment };
