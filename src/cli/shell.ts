// The comparison of this shell with a stack's state, which `run` and `doctor` share.
import { basename, extname, join } from "node:path";
import { policies } from "../../policies";
import type { Config } from "../config/config";
import { readDocument } from "../files/data";
import { isFile } from "../files/folders";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import type { Project, StackFile } from "../model/project";
import { NO_SOURCE } from "../model/source";
import { readProjectDefinition } from "../project/project-file";
import { stackConfigFrom } from "../project/stack-config";
import { stackOf } from "../project/stack-files";
import { enabledPolicies } from "../runner/check-unit";
import type { Facts } from "../runner/facts";
import { checkShell, gatherForShell, type ShellReport } from "../runner/shell-check";
import { listStacks } from "../state/list-stacks";
import type { Pulumi } from "../state/pulumi";

const BEHIND_ESC =
  "This stack has an ESC environment, whose variables were not compared. If it provides the credentials or the " +
  "kubeconfig, start this command under it: pulumi env run <environment> -- safe-providers …";

export interface ShellQuestion {
  readonly pulumi: Pulumi;
  /** `pulumi destroy` needs no project where the stack's name is whole. */
  readonly projectFile?: string;
  /** As `--stack` takes it. The default is the selected stack. */
  readonly stack?: string;
  /** Pulumi's `--config-file`. */
  readonly stackFile?: string;
  /** The values of Pulumi's `--config`. */
  readonly overrides?: Readonly<Record<string, string>>;
  readonly config: Config;
}

export interface ShellAnswer extends ShellReport {
  readonly facts: Facts;
  readonly notes: readonly string[];
}

/** It gives a CouldNotTell if there is no stack to compare, and throws an InputError for a broken file. */
export async function compareShell(question: ShellQuestion): Promise<Told<ShellAnswer>> {
  const { pulumi, projectFile } = question;
  const fullName = question.stack ?? (await selectedStack(pulumi));
  if (fullName instanceof CouldNotTell) return fullName;
  const name = fullName.split("/").at(-1) ?? fullName;
  const { project, file } =
    projectFile === undefined ? { project: unseenProject(fullName, pulumi) } : filesOf(projectFile, name, question);

  const given = stackConfigFrom(question.overrides ?? {});
  const config = given.allowedMoves.length > 0 ? given : (file?.config ?? given);
  const notes: string[] = [];
  const facts = await gatherForShell({
    pulumi,
    project,
    stack: { name, fullName, config, isPreview: false },
    files: { dir: project.dir, project, stacks: file ? [file] : [], versions: [], source: NO_SOURCE },
    note: (message) => notes.push(message),
  });
  const report = checkShell(enabledPolicies(policies, question.config), facts);
  if (file?.usesEnvironment && report.findings.length > 0) notes.push(BEHIND_ESC);
  return { ...report, facts, notes };
}

/** `pulumi stack --show-name` would be quicker, but older CLIs leave the organisation out of it. */
async function selectedStack(pulumi: Pulumi): Promise<Told<string>> {
  const stacks = await listStacks(pulumi, "project");
  if (stacks instanceof CouldNotTell) return stacks;
  const current = stacks.find(({ isCurrent }) => isCurrent);
  if (!current) return new CouldNotTell("no stack is selected. Name one with --stack, or run `pulumi stack select`");
  return current.organization === undefined ? current.name : current.reference;
}

function filesOf(
  projectFile: string,
  name: string,
  { stackFile }: ShellQuestion,
): { project: Project; file?: StackFile } {
  const definition = readProjectDefinition(projectFile);
  const path = stackFile ?? join(definition.stackDir, `Pulumi.${name}${extname(projectFile)}`);
  return {
    project: definition.project,
    file: isFile(path) ? stackOf(name, readDocument(path), definition) : undefined,
  };
}

function unseenProject(stack: string, { cwd }: Pulumi): Project {
  const name = stack.split("/").at(-2) ?? basename(cwd);
  return {
    name,
    file: join(cwd, "Pulumi.yaml"),
    dir: cwd,
    runtime: "",
    runtimeOptions: {},
    refreshesAlways: false,
    plugins: [],
  };
}
