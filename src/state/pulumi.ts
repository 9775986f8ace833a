import { LIMITS } from "../files/limits";
import { secondsFrom, spawnTethered } from "../files/processes";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { Environment } from "../model/policy";

export const TIMEOUT_VARIABLE = "SAFE_PROVIDERS_STATE_TIMEOUT";

/** How to run the user's own CLI, with their own login. */
export interface Pulumi {
  /** A path, or `pulumi` for the one on PATH. */
  readonly executable: string;
  /** The project's folder, since Pulumi.yaml may name the backend. */
  readonly cwd: string;
  readonly env: Environment;
  /** How long a command may stay silent, unless the user's variable says otherwise. */
  readonly silenceSeconds?: number;
}

/** The command ran, and ended with an error. The next try may well succeed. */
export class CommandFailed extends CouldNotTell {}

/** A command may take this many times as long as it may stay silent. */
const PATIENCE = 10;
const KEPT_OF_STDERR = 4096;
const LONGEST_CAUSE = 300;

/** Runs a command and hands on its output as it comes. It rejects with a CouldNotTell, or with what `onData` throws. */
export function runPulumi(pulumi: Pulumi, args: readonly string[], onData: (chunk: Buffer) => void): Promise<void> {
  const command = `\`pulumi ${args.slice(0, 2).join(" ")}\``;
  const limit = secondsFrom(pulumi.env, TIMEOUT_VARIABLE, pulumi.silenceSeconds ?? LIMITS.stateSilenceSeconds);
  return new Promise((resolve, reject) => {
    const { child, stop, release } = spawnTethered(pulumi.executable, [...args, "--non-interactive"], {
      cwd: pulumi.cwd,
      env: environmentFor(pulumi.env),
      stdio: ["ignore", "pipe", "pipe"],
    });
    const settle = (error?: Error): void => {
      clearTimeout(silence);
      clearTimeout(overall);
      (error ? stop : release)();
      if (error) reject(error);
      else resolve();
    };
    const giveUp = (how: string) => () =>
      settle(new CouldNotTell(`${command} ${how}. ${TIMEOUT_VARIABLE} sets the limit`));
    const silence = setTimeout(giveUp(`printed nothing for ${limit} s`), limit * 1000);
    const overall = setTimeout(giveUp(`did not end within ${limit * PATIENCE} s`), limit * PATIENCE * 1000);

    let stderr = "";
    child.stderr?.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-KEPT_OF_STDERR)));
    child.stdout?.on("data", (chunk: Buffer) => {
      try {
        onData(chunk);
        silence.refresh();
      } catch (error) {
        settle(error as Error);
      }
    });
    child.on("error", ({ code }: NodeJS.ErrnoException) => {
      settle(new CouldNotTell(code === "ENOENT" ? "no `pulumi` was found" : `\`pulumi\` could not start (${code})`));
    });
    child.on("close", (code, signal) => {
      const cause = causeIn(stderr) ?? (signal ? `it was ended by ${signal}` : `exit code ${code}`);
      settle(code === 0 ? undefined : new CommandFailed(`${command} failed: ${cause}`));
    });
  });
}

/** All that a command with a short output prints. */
export async function outputOf(pulumi: Pulumi, args: readonly string[]): Promise<Told<string>> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    await runPulumi(pulumi, args, (chunk) => {
      if ((size += chunk.length) > LIMITS.lockBytes) throw new CouldNotTell("`pulumi` printed too much to be a list");
      chunks.push(chunk);
    });
  } catch (error) {
    if (error instanceof CouldNotTell) return error;
    throw error;
  }
  return Buffer.concat(chunks).toString().trim();
}

/** PULUMI_CONFIG holds decrypted secrets, and PULUMI_OPTION_* would add flags, such as --show-secrets or --file. */
function environmentFor(env: Environment): Environment {
  const kept = Object.entries(env).filter(([name]) => !/^PULUMI_(?:CONFIG$|OPTION_)/i.test(name));
  return { ...Object.fromEntries(kept), PULUMI_SKIP_UPDATE_CHECK: "true" };
}

/**
 * Pulumi's own error on one line, less any credentials in a backend's URL. Go's URL parser quotes a password that has a
 * slash as an invalid port, so that is masked too.
 */
function causeIn(stderr: string): string | undefined {
  const line = /^error: (.+)/m.exec(stderr)?.[1] ?? stderr.trim().split("\n").at(-1);
  const masked = line?.replace(/(?<=:\/\/)\S*@|(?<=:\/\/\S*\?)[^\s"']+|(?<=invalid port ":)[^"]*/g, "…");
  return masked?.trim().replace(/\.$/, "").slice(0, LONGEST_CAUSE) || undefined;
}
