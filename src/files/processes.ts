import type { ChildProcess } from "node:child_process";
import { closure } from "../model/collections";
import type { Environment } from "../model/policy";
import { childProcess } from "./lazy-modules";

export const ASK_TIMEOUT_VARIABLE = "SAFE_PROVIDERS_ASK_TIMEOUT";
const DAY_IN_SECONDS = 86_400;

/** A time limit in seconds: that of the user's variable, or else the usual one. */
export function secondsFrom(env: Environment, variable: string, usual: number): number {
  const seconds = Math.min(Number(env[variable]), DAY_IN_SECONDS);
  return seconds > 0 ? seconds : usual;
}

/** Ends a child and all that it has started, since it may be a wrapper or have run a login helper. */
export function killTree(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  if (process.platform === "win32") childProcess().spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)]);
  for (const each of process.platform === "win32" ? [pid] : treeOf(pid)) {
    try {
      process.kill(each, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  }
}

/** A process and its descendants. Where there is no `ps`, it is the process alone. */
function treeOf(root: number): number[] {
  const listing = childProcess().spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" });
  const rows = [...String(listing.stdout).matchAll(/(\d+) +(\d+)/g)];
  return closure(root, (pid) => rows.filter(([, , parent]) => Number(parent) === pid).map(([, own]) => Number(own)));
}
