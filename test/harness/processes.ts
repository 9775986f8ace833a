import { execFileSync } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";

/** Those of the processes that still run, once all have had a moment to end. */
export async function survivors(pids: string[]) {
  const running = () => {
    const table = execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" }).trim().split("\n");
    const alive = table.map((row) => row.trim().split(/\s+/)).filter(([, state]) => !state.startsWith("Z"));
    return pids.filter((pid) => alive.some(([each]) => each === pid));
  };
  for (let tries = 0; tries < 100 && running().length > 0; tries++) await pause(50);
  return running();
}
