import * as fs from "node:fs";
import * as path from "node:path";
import semver from "semver";
import { mustRun, nodeOf, npmOf, ROOT, scratchFolder, scrubbedEnvironment, writeFiles } from "../harness/engine";

const NOT_IN_A_CLONE = new Set([".git", ".cache", "node_modules", "dist", "coverage"]);

/** Keeps the user's hooks, signing and identity out of the tests' commits. */
export const ENV = {
  ...scrubbedEnvironment(),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** Installing from git also installs the dev dependencies and compiles. */
export const INSTALL_TIMEOUT_MS = 900_000;

/** Each supported npm. The first two run on the oldest supported Node. */
export const TOOLCHAINS = [
  { npm: "10.9.11", node: 20 },
  { npm: "11.19.1", node: 20 },
  { npm: "12.2.3", node: 24 },
];

/** Gives that Node's path, an `env` with it and that npm first on `PATH`, and a way to run that npm. */
export async function useToolchain(toolchain) {
  const bin = scratchFolder();
  const node = path.join(bin, "node");
  fs.symlinkSync(await nodeOf(toolchain.node), node);
  const npmFolder = await npmOf(toolchain.npm);
  for (const name of ["npm", "npx"]) fs.symlinkSync(path.join(npmFolder, name), path.join(bin, name));
  const env = { ...ENV, PATH: scrubbedEnvironment([bin]).PATH };
  const npm = (cwd, ...args) => mustRun("npm", args, { cwd, env, timeoutMs: INSTALL_TIMEOUT_MS });
  return { node, env, npm };
}

export const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), "utf8"));

/** The manifests of all packages under `dir`, by their places as a lock file spells them. */
export function packagesUnder(dir) {
  const files = fs.readdirSync(path.join(dir, "node_modules"), { recursive: true });
  const places = files.flatMap(
    (file) => /^((?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(`node_modules/${file}`)?.[1] ?? [],
  );
  return Object.fromEntries(places.map((place) => [place, readJson(dir, place, "package.json")]));
}

const { dependencies } = readJson(ROOT, "package.json");
const locked = readJson(ROOT, "package-lock.json").packages;

export const DEPENDENCIES = Object.keys(dependencies);

/** Expects each of those places under `dir` to hold the version that our lock file has there. */
export function expectLocked(dir, places) {
  expect(places).toContain("node_modules/yaml");
  const installed = places.map((place) => `${place} ${semver.clean(readJson(dir, place, "package.json").version)}`);
  expect(installed).toEqual(places.map((place) => `${place} ${locked[place]?.version}`));
}

/** Expects our package, in `dir`, to carry every dependency but Pulumi's SDKs, which a team's own pack has to share. */
export function expectBundleLocked(dir) {
  const { bundleDependencies } = readJson(dir, "package.json");
  expect(bundleDependencies).toEqual(DEPENDENCIES.filter((name) => !name.startsWith("@pulumi/")));
  expectLocked(
    dir,
    Object.keys(locked).filter((place) => locked[place].inBundle),
  );
}

export const git = (cwd, ...args) => mustRun("git", args, { cwd, env: ENV });

/**
 * A fresh clone as it would be with the working tree committed: nothing installed, and nothing built.
 * An install from git first installs the dev dependencies, so a `lean` clone lists only those that compiling needs.
 */
export async function freshClone({ lean = false } = {}) {
  const clone = scratchFolder();
  fs.cpSync(ROOT, clone, { recursive: true, filter: (file) => !NOT_IN_A_CLONE.has(path.relative(ROOT, file)) });
  if (lean) {
    const manifest = readJson(clone, "package.json");
    const needed = Object.entries(manifest.devDependencies).filter(([name]) =>
      /^(typescript$|@types\/(?!jest))/.test(name),
    );
    writeFiles(clone, { "package.json": { ...manifest, devDependencies: Object.fromEntries(needed) } });
  }
  await git(clone, "init", "--quiet");
  await git(clone, "add", "--all");
  await git(clone, "commit", "--quiet", "--message", "The working tree");
  return clone;
}
