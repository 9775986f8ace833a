#!/usr/bin/env node
import { packageVersion } from "../files/package-info";
import { messageOf } from "../model/text";
import { printError } from "../report/terminal";
import { EXIT, type ExitCode, UsageError } from "./exit-code";
import { type CommandName, HELP, OVERVIEW } from "./help";

interface Command {
  run(args: string[]): ExitCode | Promise<ExitCode>;
}

/** Each command is loaded when it is asked for, so that none pays for another's imports. */
const COMMANDS: Readonly<Record<CommandName, () => Promise<Command>>> = {
  check: () => import("./commands/check"),
  survey: () => import("./commands/survey"),
  pin: () => import("./commands/pin"),
  explain: () => import("./commands/explain"),
  "validate-config": () => import("./commands/validate-config"),
  doctor: () => import("./commands/doctor"),
};

function isCommand(name: string | undefined): name is CommandName {
  return name !== undefined && Object.hasOwn(COMMANDS, name);
}

function asksForHelp(args: readonly string[]): boolean {
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return options.includes("--help") || options.includes("-h");
}

function print(text: string): ExitCode {
  process.stdout.write(text);
  return EXIT.ok;
}

async function dispatch([name, ...args]: string[]): Promise<ExitCode> {
  if (isCommand(name)) return asksForHelp(args) ? print(HELP[name]) : (await COMMANDS[name]()).run(args);
  if (name === "--version" || name === "-v") return print(`${packageVersion()}\n`);
  if (name === "--help" || name === "-h" || name === "help")
    return print(isCommand(args[0]) ? HELP[args[0]] : OVERVIEW);
  if (name === undefined) {
    process.stderr.write(OVERVIEW);
    return EXIT.trouble;
  }
  const { unknownName } = await import("./arguments");
  if (name.startsWith("-")) throw new UsageError(`Expected a command before ${name}.`);
  throw unknownName("command", name, Object.keys(COMMANDS));
}

function fail(error: unknown): ExitCode {
  if (error instanceof UsageError) {
    const command = isCommand(process.argv[2]) ? ` ${process.argv[2]}` : "";
    printError(error.message);
    process.stderr.write(`Run \`safe-providers${command} --help\` for the usage.\n`);
  } else {
    printError(`safe-providers could not finish: ${messageOf(error)}`);
  }
  return EXIT.trouble;
}

/** The process is left to end by itself: process.exit() would cut off output that a pipe has not taken yet. */
function setExitCode(code: ExitCode): void {
  process.exitCode = Math.max(code, Number(process.exitCode ?? EXIT.ok));
}

// A reader that leaves early, as `head` does, is no fault, and the exit code still gives the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") setExitCode(fail(error));
});
process.stderr.on("error", () => undefined);
process.on("uncaughtException", (error) => setExitCode(fail(error)));

void dispatch(process.argv.slice(2)).catch(fail).then(setExitCode);
