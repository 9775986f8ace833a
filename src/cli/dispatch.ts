import { packageVersion } from "../files/package-info";
import { messageOf } from "../model/text";
import { printError } from "../report/terminal";
import { EXIT, type ExitCode, UsageError } from "./exit-code";
import { type CommandName, HELP, OVERVIEW } from "./help";

interface Command {
  /** Gives the exit code. */
  run(args: string[]): number | Promise<number>;
}

/** Each command is loaded when it is asked for, so that none pays for another's imports. */
const COMMANDS: Readonly<Record<CommandName, () => Promise<Command>>> = {
  init: () => import("./commands/init"),
  check: () => import("./commands/check"),
  why: () => import("./commands/why"),
  run: () => import("./commands/run"),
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

async function dispatch([name, ...args]: string[]): Promise<number> {
  // Its `--help` is meant for Pulumi.
  if (name === "run") return (await COMMANDS.run()).run(args);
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

/** Prints why the command could not finish. */
export function fail(error: unknown, name?: string): ExitCode {
  if (error instanceof UsageError) {
    const command = isCommand(name) ? ` ${name}` : "";
    printError(error.message);
    process.stderr.write(`Run \`safe-providers${command} --help\` for the usage.\n`);
  } else {
    printError(`safe-providers could not finish: ${messageOf(error)}`);
  }
  return EXIT.trouble;
}

/** Runs a command line, less the program's name. */
export function runCommand(args: string[]): Promise<number> {
  return dispatch(args).catch((error: unknown) => fail(error, args[0]));
}
