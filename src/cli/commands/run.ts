import { PulumiArguments } from "../../launch/arguments";
import { launch } from "../../launch/child";
import { findPulumi, wrappersBehind } from "../../launch/executable";
import type { Invocation } from "../../launch/packs";
import { CouldNotTell, told } from "../../model/could-not-tell";
import { printError, printWarning } from "../../report/terminal";
import { EXIT, UsageError } from "../exit-code";
import { HELP } from "../help";

// Most command lines are only passed through, so whatever the others need is loaded on demand.

const TAKE_PACKS = ["preview", "up", "watch"];
const TAKE_NO_PACK = ["refresh", "destroy", "import"];

export async function run(all: string[]): Promise<number> {
  const { configFile, args } = ownOptions(all);
  const { env } = process;
  const wrappers = wrappersBehind(args, env);
  const executable = told(() => findPulumi(env, wrappers));
  // Under the alias this is also `pulumi --help`, so Pulumi's own follows.
  const asksForHelp = args.length === 1 && /^(?:--help|-h)$/.test(args[0] ?? "") && wrappers.length === 0;
  if (asksForHelp) process.stdout.write(HELP.run + (executable instanceof CouldNotTell ? "" : "\n"));
  if (executable instanceof CouldNotTell) {
    if (!asksForHelp) printError(executable.message);
    return asksForHelp ? EXIT.ok : EXIT.trouble;
  }

  const given = new PulumiArguments(args);
  let invocation: Invocation = { args, env };
  const { command = "" } = given;
  const isGuarded = [...TAKE_PACKS, ...TAKE_NO_PACK].includes(command) && !given.has("help");
  if (isGuarded && given.has("remote")) {
    printWarning("--remote runs on Pulumi Cloud, where safe-providers run cannot guard it.");
  } else if (isGuarded) {
    const guard = new (await import("../guard")).Guard(given, configFile);
    const exitCode = TAKE_NO_PACK.includes(command) ? await guard.checkShell(executable) : EXIT.ok;
    if (exitCode !== EXIT.ok) return exitCode;
    if (TAKE_PACKS.includes(command)) invocation = guard.withPack();
  }
  const { code, signal } = await launch({ executable, ...invocation, stdio: "inherit", wrappers }).ended;
  // A shell stops its script or loop only if the command itself died of the interrupt.
  if (signal) process.kill(process.pid, signal);
  return code;
}

/** Ours come first, since Pulumi's commands have a `--config` of their own. */
function ownOptions(all: readonly string[]): { configFile?: string; args: readonly string[] } {
  const [first = "", ...rest] = all;
  if (first !== "--config" && !first.startsWith("--config=")) return { args: all };
  const configFile = first === "--config" ? rest.shift() : first.slice("--config=".length);
  if (!configFile) throw new UsageError("--config needs a value.");
  return { configFile, args: rest };
}
