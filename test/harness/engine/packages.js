const fs = require("node:fs");
const path = require("node:path");
const { ROOT } = require("./tools");

const PROVIDER_SDKS = ["@pulumi/aws", "@pulumiverse/time"];

/** Lets code under `dir` import packages that this checkout has installed. */
function linkPackages(dir, names) {
  for (const name of names) {
    const link = path.join(dir, "node_modules", name);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.join(ROOT, "node_modules", name), link);
  }
}

/** Gives the Node program in `projectDir` its SDKs, from a `node_modules` in the folder `above` it. */
function provideSdks(above, projectDir) {
  const manifest = path.join(projectDir, "package.json");
  const { dependencies = {} } = fs.existsSync(manifest) ? JSON.parse(fs.readFileSync(manifest, "utf8")) : {};
  fs.writeFileSync(path.join(above, "package.json"), "{}");
  linkPackages(above, ["@pulumi/pulumi", "typescript"]);
  for (const name of PROVIDER_SDKS) {
    if (/^\d+\.\d+\.\d+$/.test(dependencies[name])) relabel(above, name, dependencies[name]);
    else linkPackages(above, [name]);
  }
}

/**
 * An SDK asks for the plugin version in its own package.json. So where a program pins an exact release, the installed
 * SDK runs under that number. The old releases themselves download their plugin when they are installed.
 */
function relabel(dir, name, version) {
  const [folder, installed] = [dir, ROOT].map((each) => path.join(each, "node_modules", name));
  const lines = [
    `require(${JSON.stringify(path.join(installed, "package.json"))}).version = "${version}";`,
    `module.exports = require(${JSON.stringify(installed)});`,
  ];
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "index.js"), lines.join("\n"));
}

module.exports = { linkPackages, provideSdks };
