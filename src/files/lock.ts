import { rmSync, writeFileSync } from "node:fs";
import { InputError } from "./input-error";

const WAIT_MS = 10_000;
const RETRY_MS = 20;

/** Runs `work` while this process holds every one of these lock files. Throws an InputError for one that stays taken. */
export function withLocks<Result>(files: Iterable<string>, work: () => Result): Result {
  const held: string[] = [];
  try {
    // All processes take them in one order, so that no two wait for each other.
    for (const file of [...new Set(files)].sort()) if (take(file)) held.push(file);
    return work();
  } finally {
    for (const file of held) rmSync(file, { force: true });
  }
}

/** False if the folder is not writable. Replacing a file in it then fails too, and that error gives the cause. */
function take(file: string): boolean {
  for (let waited = 0; waited < WAIT_MS; waited += RETRY_MS) {
    try {
      writeFileSync(file, "", { flag: "wx" });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") return false;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
  throw new InputError(file, "another run holds this lock, so nothing was written. If none is running, delete it.");
}
