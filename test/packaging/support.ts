import * as fs from "node:fs";
import * as path from "node:path";
import { mustRun, ROOT, scratchFolder, scrubbedEnvironment } from "../harness/engine";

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

export const npm = (cwd, ...args) => mustRun("npm", args, { cwd, env: ENV, timeoutMs: INSTALL_TIMEOUT_MS });

export const git = (cwd, ...args) => mustRun("git", args, { cwd, env: ENV });

/** A fresh clone as it would be with the working tree committed: nothing installed, and nothing built. */
export async function freshClone() {
  const clone = scratchFolder();
  fs.cpSync(ROOT, clone, { recursive: true, filter: (file) => !NOT_IN_A_CLONE.has(path.relative(ROOT, file)) });
  await git(clone, "init", "--quiet");
  await git(clone, "add", "--all");
  await git(clone, "commit", "--quiet", "--message", "The working tree");
  return clone;
}
