import type { Diagnosis } from "../../doctor/diagnosis";
import { diagnoseProxy } from "../../doctor/proxy";
import { diagnosePulumiCli } from "../../doctor/pulumi-cli";
import { InputError } from "../../files/input-error";
import { describeInputError } from "../../files/paths";
import type { Project } from "../../model/project";
import { printableLines } from "../../model/text";
import { findOwningProjectFile, readProject } from "../../project/project-file";
import { type Colour, painterFor, printError } from "../../report/terminal";
import { parseArguments } from "../arguments";
import { EXIT, type ExitCode } from "../exit-code";

const COLOURS: Readonly<Record<Diagnosis["status"], Colour>> = { ok: "green", warning: "yellow", error: "red" };

export function run(args: string[]): ExitCode {
  parseArguments(args, {}, 0);
  const { project, error } = projectHere();
  if (error) printError(describeInputError(error));
  const proxy = diagnoseProxy(process.env, project);
  const cli = diagnosePulumiCli(process.env);
  process.stdout.write(`${render("Proxy", proxy)}\n${render("Pulumi CLI", cli)}`);
  if (error) return EXIT.trouble;
  return [proxy, cli].some(({ status }) => status === "error") ? EXIT.blocked : EXIT.ok;
}

function projectHere(): { project?: Project; error?: InputError } {
  try {
    const file = findOwningProjectFile(process.cwd());
    return { project: file === undefined ? undefined : readProject(file) };
  } catch (error) {
    if (error instanceof InputError) return { error };
    throw error;
  }
}

function render(title: string, { status, message }: Diagnosis): string {
  const paint = painterFor(process.stdout);
  const body = printableLines(message).map((line) => `  ${line}\n`);
  return `${paint("bold", title)}: ${paint(COLOURS[status], status)}\n${body.join("")}`;
}
