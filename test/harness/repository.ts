import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeTree } from "./tree";

/** Runs git with none of this machine's settings. */
export function git(cwd: string, ...args: string[]): string {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"];
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  return execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** Writes files into a folder. `null` deletes one. */
export function edit(root: string, files: Record<string, string | Buffer | null>): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (content === null) rmSync(join(root, name), { recursive: true });
    else writeFileSync(join(root, name), content);
  }
}

export function commit(root: string, files: Parameters<typeof edit>[1] = {}): void {
  edit(root, files);
  git(root, "add", "--all");
  git(root, "commit", "--allow-empty", "--message", "Change");
}

/** A new repository whose branch `main` has these files. */
export function repository(files: Record<string, string | Buffer>): string {
  const root = writeTree(files);
  git(root, "init");
  commit(root);
  return root;
}
