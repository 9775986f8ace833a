import { once } from "../model/collections";
import type { Told } from "../model/could-not-tell";
import type { Environment } from "../model/policy";
import { printableLines } from "../model/text";
import { lookUp } from "../state/kubectl";
import { outputOf, type Pulumi } from "../state/pulumi";
import { readState } from "../state/read-state";
import { type Ancestor, ancestorsOf } from "./ancestors";
import type { askPlugin } from "./plugins/ask";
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
  readonly lookUp: typeof lookUp;
  readonly askPlugin: typeof askPlugin;
  readonly cliVersion: (pulumi: Pulumi) => Promise<Told<string>>;
  readonly onConfigure: typeof onConfigure;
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
    lookUp,
    // Most runs ask no plugin, so that code is loaded on demand.
    askPlugin: async (...question) => (await import("./plugins/ask")).askPlugin(...question),
    cliVersion: (pulumi) => outputOf(pulumi, ["version"]),
    onConfigure,
    now: () => new Date(),
    // Pulumi reads the pack's port number from stdout, and shows stderr.
    print: (message) => console.error(printableLines(`safe-providers: ${message}`).join("\n")),
  };
}
