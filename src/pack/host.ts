import { once } from "../model/collections";
import type { Environment } from "../model/policy";
import { printableLines } from "../model/text";
import { readState } from "../state/read-state";
import { type Ancestor, ancestorsOf } from "./ancestors";
import { onConfigure } from "./sdk";

/** All that the pack knows of the process it runs in. */
export interface Host {
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  /** The pack's own folder, which Pulumi starts it in. */
  readonly packDir: string;
  /** The processes above this one, nearest first. */
  ancestors(): Promise<Ancestor[]>;
  readonly readState: typeof readState;
  /** Calls back when the engine tells which policies are enabled, before it starts the program. */
  onConfigure(listener: (isEnabled: (policy: string) => boolean) => void): void;
  now(): Date;
  /** Shows a message to the user. */
  print(message: string): void;
}

export function processHost(): Host {
  return {
    env: process.env,
    platform: process.platform,
    packDir: process.cwd(),
    ancestors: once(() => ancestorsOf(process.ppid, process.platform)),
    readState,
    onConfigure,
    now: () => new Date(),
    // Pulumi reads the pack's port number from stdout, and shows stderr.
    print: (message) => console.error(printableLines(`safe-providers: ${message}`).join("\n")),
  };
}
