// What `run` does for the commands that it guards.
import { dirname, resolve } from "node:path";
import { InputError } from "../files/input-error";
import { describeInputError } from "../files/paths";
import type { PulumiArguments } from "../launch/arguments";
import { type Invocation, withPack } from "../launch/packs";
import { CouldNotTell } from "../model/could-not-tell";
import type { Level } from "../model/finding";
import { findOwningProjectFile } from "../project/project-file";
import { printError, printParagraph, printWarning } from "../report/terminal";
import { isMissingStack } from "../state/list-stacks";
import { loadConfig, nearestConfig } from "./config-file";
import { EXIT, type ExitCode } from "./exit-code";
import { compareShell } from "./shell";

/** A `pulumi` command line, and the config for it. */
export class Guard {
  private readonly cwd: string;
  private readonly projectFile?: string;
  private readonly configFile?: string;

  constructor(
    private readonly given: PulumiArguments,
    configFile?: string,
  ) {
    this.cwd = resolve(this.option("cwd") ?? "");
    this.projectFile = findOwningProjectFile(this.cwd);
    this.configFile = configFile ?? nearestConfig(this.projectFile ? dirname(this.projectFile) : this.cwd);
  }

  withPack(): Invocation {
    return withPack(this.given, process.env, this.cwd, this.configFile && resolve(this.configFile));
  }

  /** Prints how this shell and the stack's state differ. Pulumi may start only if this gives `EXIT.ok`. */
  async checkShell(executable: string): Promise<ExitCode> {
    const { cwd, projectFile, given } = this;
    const { config, problems } = loadConfig(this.configFile);
    for (const problem of problems) printError(problem);
    if (!config) return EXIT.trouble;
    const [stack, stackFile] = [this.option("stack"), this.option("config-file")];
    try {
      const answer = await compareShell({
        pulumi: { executable, cwd, env: process.env },
        projectFile,
        stack,
        stackFile: stackFile && resolve(cwd, stackFile),
        overrides: Object.fromEntries(
          given.values("config").map((pair) => pair.split(/=(.*)/s, 2) as [string, string]),
        ),
        config,
      });
      if (answer instanceof CouldNotTell) {
        const message = `This shell could not be compared with the stack's state: ${answer.message}.`;
        return this.report([{ policy: "unchecked-state", level: config.settings("unchecked-state").level, message }]);
      }
      // Pulumi says so itself, and there is nothing to harm.
      if (answer.facts.state instanceof CouldNotTell && isMissingStack(answer.facts.state)) return EXIT.ok;
      for (const text of [...answer.advisories, ...answer.notes]) printParagraph(printWarning, text);
      return this.report(answer.findings);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      printError(describeInputError(error));
      return EXIT.trouble;
    }
  }

  private report(findings: readonly { policy: string; level: Level; message: string }[]): ExitCode {
    for (const { policy, level, message } of findings) {
      if (level !== "disabled")
        printParagraph(level === "mandatory" ? printError : printWarning, `${policy}: ${message}`);
    }
    if (!findings.some(({ level }) => level === "mandatory")) return EXIT.ok;
    process.stderr.write(`safe-providers did not start \`pulumi ${this.given.command}\`. Nothing was changed.\n`);
    return EXIT.blocked;
  }

  /** Newer CLIs take each flag from a variable too. */
  private option(name: string): string | undefined {
    return (
      this.given.value(name) ?? (process.env[`PULUMI_OPTION_${name.toUpperCase().replaceAll("-", "_")}`] || undefined)
    );
  }
}
