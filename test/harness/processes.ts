import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

/** A zombie does not count, since a container may have nothing that reaps an orphan. */
export function isRunning(pid: string): boolean {
  // A small Linux image has no ps.
  if (process.platform !== "linux")
    return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" }).stdout.trim());
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${Number(pid)}/status`, "utf8"));
  } catch {
    return false;
  }
}

/** Those of the processes that still run, once all have had a moment to end. */
export async function survivors(pids: string[]) {
  for (let tries = 0; tries < 100 && pids.some(isRunning); tries++) await pause(50);
  return pids.filter(isRunning);
}
