// Installs the pack as users do, and the peers that it is measured beside, all outside the checkout.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { mustRun, ROOT, scratchFolder, writeFiles } = require("../test/harness/engine");
const { devDependencies } = require("../package.json");

const PACK_FILES = { "PulumiPolicy.yaml": "runtime: nodejs\n", "package.json": { version: "1.0.0", main: "index.js" } };

const npm = (args, cwd) => mustRun("npm", args, { cwd, timeoutMs: 900_000 });
const install = (cwd) => npm(["install", "--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts"], cwd);

/** The package from its tarball, and beside it a pack with one empty policy on the very same SDK. */
async function installOurs() {
  const dir = scratchFolder();
  const { stdout } = await npm(["pack", "--loglevel=error", "--pack-destination", dir], ROOT);
  writeFiles(dir, { "package.json": { dependencies: { "pulumi-safe-providers": `file:${stdout.trim()}` } } });
  await install(dir);
  writeFiles(path.join(dir, "empty"), {
    ...PACK_FILES,
    "index.js": `const { PolicyPack } = require("@pulumi/policy");
new PolicyPack("empty", { policies: [{ name: "empty", description: "Empty.", validateResource() {} }] });`,
  });
  const pack = path.join(dir, "node_modules", "pulumi-safe-providers");
  return { pack, emptyPack: path.join(dir, "empty"), command: path.join(pack, "dist", "src", "cli", "main.js") };
}

/** Peers are large and do not change, so they are kept between runs. */
async function installPeer(name, dependencies, files) {
  const dir = path.join(os.homedir(), ".cache", "safe-providers-bench", name);
  writeFiles(dir, { ...files, "package.json": { ...files["package.json"], dependencies } });
  if (!fs.existsSync(path.join(dir, "package-lock.json"))) await install(dir);
  return dir;
}

function installAwsGuard() {
  const index = `new (require("@pulumi/awsguard").AwsGuard)({ all: "advisory" });`;
  return installPeer("awsguard", { "@pulumi/awsguard": "0.3.1" }, { ...PACK_FILES, "index.js": index });
}

/** The plugin's rules need types, so the project has its dependencies installed. */
function installEslint(projectFiles) {
  const names = ["eslint", "typescript", "typescript-eslint", "@pulumi/aws"];
  const dependencies = Object.fromEntries(names.map((name) => [name, devDependencies[name]]));
  return installPeer(
    "eslint",
    { ...dependencies, eslint: "^9", "@pulumi/eslint-plugin": "0.3.1" },
    {
      ...projectFiles,
      "tsconfig.json": { compilerOptions: { strict: true, module: "commonjs", target: "es2020", skipLibCheck: true } },
      ".gitignore": "eslint.config.js\n",
      "eslint.config.js": `const plugin = require("@pulumi/eslint-plugin");
module.exports = [{
  files: ["**/*.ts"],
  languageOptions: { parser: require("typescript-eslint").parser, parserOptions: { project: "./tsconfig.json" } },
  plugins: { pulumi: plugin },
  rules: Object.fromEntries(Object.keys(plugin.rules).map((rule) => ["pulumi/" + rule, "error"])),
}];`,
    },
  );
}

module.exports = { installAwsGuard, installEslint, installOurs };
