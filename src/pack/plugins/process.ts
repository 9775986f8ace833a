import { spawnTethered } from "../../files/processes";
import { CouldNotTell } from "../../model/could-not-tell";
import type { Shell } from "../../model/place";

/** A port and its line end fit well within this. */
const LONGEST_FIRST_LINE = 100;

export interface PluginProcess {
  /** The loopback port that it listens on. It rejects with a CouldNotTell. */
  readonly port: Promise<number>;
  /** Ends it, and all that it has started. */
  stop(): void;
}

/** Starts a plugin as the engine does: with the engine's address as its argument, to print its own port. */
export function startPlugin(
  [command = "", ...args]: readonly string[],
  engineAddress: string,
  shell: Shell,
): PluginProcess {
  // Its other output is not read, since it may quote the provider's secrets. PULUMI_CONFIG is unset, since it holds the
  // stack's secrets.
  const env = { ...shell.env, PULUMI_CONFIG: undefined, PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true" };
  const { child, stop } = spawnTethered(command, [...args, engineAddress], {
    cwd: shell.dir,
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });

  const port = new Promise<number>((resolve, reject) => {
    let printed = "";
    child.stdout?.setEncoding("utf8").on("data", (text: string) => {
      printed = (printed + text).slice(0, LONGEST_FIRST_LINE);
      if (!printed.includes("\n") && printed.length < LONGEST_FIRST_LINE) return;
      const number = Number(/^(\d{1,5})\r?\n/.exec(printed)?.[1]);
      if (number > 0 && number < 2 ** 16) resolve(number);
      else reject(new CouldNotTell("it printed something other than its port"));
    });
    child.on("error", ({ code }: NodeJS.ErrnoException) => reject(new CouldNotTell(`it could not start (${code})`)));
    child.on("close", (code, signal) =>
      reject(new CouldNotTell(`it exited during start-up (${signal ?? `exit code ${code}`})`)),
    );
  });
  return { port, stop };
}
