#!/usr/bin/env node
import { basename } from "node:path";
import { fail, runCommand } from "./dispatch";
import { EXIT } from "./exit-code";

/** The process is left to end by itself: process.exit() would cut off output that a pipe has not taken yet. */
function setExitCode(code: number): void {
  process.exitCode = Math.max(code, Number(process.exitCode ?? EXIT.ok));
}

// A reader that leaves early, as `head` does, is no fault, and the exit code still gives the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") setExitCode(fail(error));
});
process.stderr.on("error", () => undefined);
process.on("uncaughtException", (error) => setExitCode(fail(error)));

const [, program = "", ...args] = process.argv;
// A link to this file that is named `pulumi` stands for `safe-providers run`.
void runCommand(basename(program) === "pulumi" ? ["run", ...args] : args).then(setExitCode);
