// Stages a folder for `pulumi policy publish`. Every machine that deploys runs `npm install` in the published pack,
// so it has to be compiled and to carry its dependencies, with no scripts and no dev dependencies.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { parseArgs } = require("node:util");

const ROOT = path.resolve(__dirname, "..");
const DEFAULT_FOLDER = path.join(ROOT, ".cache", "publish");
const USAGE = "Usage: npm run stage [-- FOLDER]";
/** Marks a folder as ours to replace. It is not in `files`, so it is not published. */
const MARKER = ".staged";

function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) throw new Error(error?.message ?? `${[command, ...args].join(" ")} failed.`);
}

function makeEmptyFolder(folder) {
  if (fs.existsSync(folder) && fs.readdirSync(folder).length > 0 && !fs.existsSync(path.join(folder, MARKER))) {
    throw new Error(`${folder} is not empty and was not staged by this command. Name a new folder.`);
  }
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, MARKER), "");
}

function stagedManifest(manifest, lock) {
  const pin = (name) => [name, lock.packages[`node_modules/${name}`].version];
  const staged = {
    ...manifest,
    dependencies: Object.fromEntries(Object.keys(manifest.dependencies).map(pin)),
    // The one lock that every npm heeds: it never packs package-lock.json, and npm 12 ignores a shrinkwrap.
    bundleDependencies: Object.keys(manifest.dependencies),
    files: manifest.files.filter((entry) => !entry.startsWith("scripts/") && entry !== "action.yml"),
  };
  delete staged.scripts;
  delete staged.devDependencies;
  return staged;
}

function stagedLock({ name, version, license, dependencies, bundleDependencies, bin, engines }, lock) {
  // `devOptional` covers TypeScript, an optional peer of the Pulumi SDK that would only slow the pack's start.
  const needed = Object.entries(lock.packages).filter(([, entry]) => !entry.dev && !entry.devOptional);
  const root = { name, version, license, dependencies, bundleDependencies, bin, engines };
  return { ...lock, packages: { ...Object.fromEntries(needed), "": root } };
}

/** Source maps and typings are half of the dependencies' files, and every machine would download them. */
function prune(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) prune(file);
    else if (/\.(map|[cm]?ts)$/.test(entry.name)) fs.rmSync(file);
  }
}

/** A tarball holds no links to commands, and npm fetches again each package whose link is missing. The pack runs none. */
function dropCommands(folder, { packages }) {
  for (const [place, { bin }] of Object.entries(packages)) {
    if (place === "" || !bin) continue;
    const file = path.join(folder, place, "package.json");
    const manifest = JSON.parse(fs.readFileSync(file, "utf8"));
    delete manifest.bin;
    delete manifest.directories;
    fs.writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
  }
}

function stage(folder) {
  const compiler = path.join(ROOT, "node_modules", "typescript", "bin", "tsc");
  if (!fs.existsSync(compiler)) throw new Error("The compiler is missing. Run `npm ci` first.");
  const lock = require("../package-lock.json");
  const manifest = stagedManifest(require("../package.json"), lock);

  makeEmptyFolder(folder);
  // Compiled afresh, because the checkout's own output may hold files whose source is gone.
  run(process.execPath, [compiler, "--noCheck", "--outDir", path.join(folder, "dist")], { cwd: ROOT });
  for (const entry of [...manifest.files, "README.md", "LICENSE"]) {
    if (entry.startsWith("dist/")) continue;
    fs.cpSync(path.join(ROOT, entry), path.join(folder, entry), { recursive: true });
  }
  const write = (name, data) => fs.writeFileSync(path.join(folder, name), `${JSON.stringify(data, null, 2)}\n`);
  write("package.json", manifest);
  write("package-lock.json", stagedLock(manifest, lock));
  run("npm", ["ci", "--ignore-scripts", "--prefix", "."], { cwd: folder, shell: process.platform === "win32" });
  prune(path.join(folder, "node_modules"));
  dropCommands(folder, stagedLock(manifest, lock));
  console.log(`Staged ${manifest.name} ${manifest.version}. Publish it with:`);
  console.log(`  pulumi policy publish <organization> --cwd ${JSON.stringify(folder)}`);
}

try {
  const { positionals } = parseArgs({ allowPositionals: true });
  if (positionals.length > 1) throw new Error(USAGE);
  // `npm run` starts scripts in the package's folder, and keeps the user's own in INIT_CWD.
  stage(path.resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? DEFAULT_FOLDER));
} catch (error) {
  console.error(error.code?.startsWith("ERR_PARSE_ARGS") ? USAGE : error.message);
  process.exitCode = 1;
}
