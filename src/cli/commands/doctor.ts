import type { Diagnosis } from "../../doctor/diagnosis";
import { describePlaces } from "../../doctor/places";
import { diagnoseProxy } from "../../doctor/proxy";
import { diagnosePulumiCli } from "../../doctor/pulumi-cli";
import { InputError } from "../../files/input-error";
import { describeInputError } from "../../files/paths";
import { findPulumi } from "../../launch/executable";
import { CouldNotTell } from "../../model/could-not-tell";
import type { Project } from "../../model/project";
import { lines, printableLines } from "../../model/text";
import { findOwningProjectFile, readProject } from "../../project/project-file";
import { type Colour, painterFor, printError } from "../../report/terminal";
import { parseArguments } from "../arguments";
import { loadConfig, nearestConfig } from "../config-file";
import { EXIT, type ExitCode, UsageError } from "../exit-code";
import { compareShell, type ShellAnswer } from "../shell";

const COLOURS: Readonly<Record<Diagnosis["status"], Colour>> = { ok: "green", warning: "yellow", error: "red" };

export async function run(args: string[]): Promise<ExitCode> {
  const { stack } = parseArguments(args, { stack: { type: "string", short: "s" } }, 0).values;
  const { project, error } = projectHere();
  const errors = error ? [describeInputError(error)] : [];
  if (stack !== undefined && !project && !error) throw new UsageError("--stack needs a project's folder.");
  const proxy = diagnoseProxy(process.env, project);
  const cli = diagnosePulumiCli(process.env);
  process.stdout.write(`${render("Proxy", proxy)}\n${render("Pulumi CLI", cli)}`);
  const shell = project && (await diagnoseShell(project, stack, errors));
  if (shell) process.stdout.write(`\n${render("This shell and the stack", shell)}`);
  for (const message of errors) printError(message);
  if (errors.length > 0) return EXIT.trouble;
  return [proxy, cli, shell].some((each) => each?.status === "error") ? EXIT.blocked : EXIT.ok;
}

/** Adds each file that cannot be read to `errors`. */
async function diagnoseShell(
  project: Project,
  stack: string | undefined,
  errors: string[],
): Promise<Diagnosis | undefined> {
  const { config, problems } = loadConfig(nearestConfig(project.dir));
  errors.push(...problems);
  if (!config) return undefined;
  try {
    const pulumi = { executable: findPulumi(process.env), cwd: project.dir, env: process.env };
    const answer = await compareShell({ pulumi, projectFile: project.file, stack, config });
    if (answer instanceof CouldNotTell) throw answer;
    return diagnosisOf(answer);
  } catch (error) {
    if (!(error instanceof CouldNotTell)) throw error;
    if (!(error instanceof InputError))
      return { status: "warning", message: `They were not compared: ${error.message}.` };
    errors.push(describeInputError(error));
    return undefined;
  }
}

function diagnosisOf({ facts, findings, advisories, notes }: ShellAnswer): Diagnosis {
  const { state, stack, handover } = facts;
  if (state instanceof CouldNotTell) throw state;
  const places = describePlaces(state?.providers ?? [], facts, (provider) => handover?.(provider));
  const remarks = [...findings.map(({ policy, message }) => `${policy}: ${message}`), ...advisories, ...notes];
  const isBlocked = findings.some(({ level }) => level === "mandatory");
  return {
    status: isBlocked ? "error" : remarks.length > 0 ? "warning" : "ok",
    message: lines(
      `The stack is ${stack?.fullName}.${places.length > 0 ? "" : " It has no deployed resource."}`,
      ...places,
      ...remarks,
    ),
  };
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
