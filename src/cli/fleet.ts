import { constants } from "node:os";
import type { FleetError } from "../model/survey";
import { errorLines } from "../report/fleet/words";
import { printError } from "../report/terminal";
import type { FleetRequest } from "../runner/fleet/survey";
import { UsageError } from "./exit-code";
import { Progress } from "./progress";

/** What `survey` and `pin` both take. */
export const FLEET_OPTIONS = {
  stack: { type: "string" },
  parallel: { type: "string" },
  "all-contexts": { type: "boolean" },
} as const;

const DEFAULT_PARALLEL = 8;
const MOST_PARALLEL = 64;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

interface FleetArguments {
  readonly values: { readonly stack?: string; readonly parallel?: string; readonly "all-contexts"?: boolean };
  readonly positionals: readonly string[];
}

/** Runs a command that reads many stacks, with a progress bar, and prints its errors. */
export async function overFleet<Result extends { readonly errors: readonly FleetError[] }>(
  { values, positionals }: FleetArguments,
  work: (request: FleetRequest) => Promise<Result>,
): Promise<Result> {
  const parallel = Number(values.parallel ?? DEFAULT_PARALLEL);
  if (!Number.isInteger(parallel) || parallel < 1 || parallel > MOST_PARALLEL) {
    throw new UsageError(`--parallel takes a whole number from 1 to ${MOST_PARALLEL}.`);
  }
  const progress = new Progress(process.stderr);
  const leave = (signal: NodeJS.Signals): void => {
    progress.clear();
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of SIGNALS) process.on(signal, leave);
  const paths = positionals.length > 0 ? positionals : ["."];
  const { stack, "all-contexts": allContexts } = values;
  const result = await work({ paths, stack, allContexts, parallel, env: process.env, progress }).finally(() => {
    progress.clear();
    for (const signal of SIGNALS) process.off(signal, leave);
  });
  for (const line of errorLines(result.errors)) printError(line);
  return result;
}
