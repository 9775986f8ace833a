import type { ChildProcess, SpawnOptions } from "node:child_process";
import type { Environment } from "../model/policy";
import { childProcess } from "./lazy-modules";

export const ASK_TIMEOUT_VARIABLE = "SAFE_PROVIDERS_ASK_TIMEOUT";
const DAY_IN_SECONDS = 86_400;

/** A time limit in seconds: the value of the user's variable, or else `usual`. */
export function secondsFrom(env: Environment, variable: string, usual: number): number {
  const seconds = Math.min(Number(env[variable]), DAY_IN_SECONDS);
  return seconds > 0 ? seconds : usual;
}

/** A program that cannot outlive this process. */
export interface Tethered {
  readonly child: ChildProcess;
  /** Ends it, and all that it has started: it may be a wrapper, or have run a login helper. */
  readonly stop: () => void;
  /**
   * Call this after a successful exit. The processes that it started, such as a browser for a login, may keep running.
   */
  readonly release: () => void;
}

/**
 * Pulumi ends a pack by a signal, which runs no clean-up of ours. So the program gets a process group of its own, and a
 * shell waits beside it on a pipe from this process. When that pipe closes, the shell ends the group.
 */
const WATCHDOG = 'read _; kill -s KILL -- "-$1"';

export function spawnTethered(command: string, args: readonly string[], options: SpawnOptions): Tethered {
  const { spawn, spawnSync } = childProcess();
  // On Windows a child ends with its parent anyway.
  const isWindows = process.platform === "win32";
  const child = spawn(command, args, { ...options, detached: !isWindows, windowsHide: true });
  const { pid } = child;
  const watchdog =
    isWindows || pid === undefined
      ? undefined
      : spawn("/bin/sh", ["-c", WATCHDOG, "sh", String(pid)], {
          detached: true,
          stdio: ["pipe", "ignore", "ignore"],
          env: {},
        });
  // Without a shell there is no watchdog, and `stop` still works.
  watchdog?.on("error", () => undefined);

  let isOver = pid === undefined;
  const release = (): void => {
    isOver = true;
    watchdog?.kill("SIGKILL");
    for (const stream of child.stdio) stream?.destroy();
  };
  const stop = (): void => {
    if (!isOver && isWindows) spawnSync("taskkill", ["/T", "/F", "/PID", String(pid)]);
    else if (!isOver) killGroup(Number(pid));
    release();
  };
  return { child, stop, release };
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The whole process group has already ended.
  }
}
