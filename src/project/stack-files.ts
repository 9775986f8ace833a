import { basename, extname, join } from "node:path";
import { readDocument } from "../files/data";
import { isFolder, namesIn } from "../files/folders";
import { type Document, listAt, mappingAt, valueAt } from "../files/formats/document";
import { InputError } from "../files/input-error";
import { CouldNotTell, orGap, type Partly, told } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import type { StackFile } from "../model/project";
import type { WaiverComment } from "../model/source";
import { isRecord } from "../model/values";
import { type ProjectDefinition, wrongShape } from "./project-file";
import { mergeStackConfig } from "./stack-config";

/** Wider than what Pulumi reads, so that a near miss gets a note. */
const STACK_FILE = /^Pulumi\.(.+)\.(?:yaml|yml|json)$/is;
const STACK_NAME = /^[\w.-]{1,100}$/;
/** Pulumi allows such names, but people mostly give them to samples that they keep beside their stacks. */
const LIKE_A_SAMPLE = /^README$|\.(?:example|sample|template)$/;

export interface Stacks {
  readonly stacks: StackFile[];
  readonly waiverComments: WaiverComment[];
  /** One for each file that looks like a stack's and was skipped. */
  readonly notes: Note[];
}

export function stackNameOf(fileName: string): string | undefined {
  return STACK_FILE.exec(fileName)?.[1];
}

/** Every stack file of a project. A broken one is a gap, and the others are still read. */
export function readStacks(definition: ProjectDefinition): Partly<Stacks> {
  const gaps: CouldNotTell[] = [];
  const facts: Stacks = { stacks: [], waiverComments: [], notes: [] };
  for (const fileName of orGap(gaps, () => namesIn(definition.stackDir)) ?? []) {
    const name = stackNameOf(fileName);
    const file = join(definition.stackDir, fileName);
    if (name === undefined || isFolder(file) || isDeploymentSettings(file, name)) continue;
    const message = whyPassedOver(file, name, definition.project.file);
    if (message !== undefined) {
      facts.notes.push({ message, location: { file, line: 1, column: 1 } });
      continue;
    }
    orGap(gaps, () => {
      const document = readDocument(file);
      facts.stacks.push(stackOf(name, document, definition));
      for (const comment of waiverCommentsOf(document)) facts.waiverComments.push(comment);
    });
  }
  return { facts, gaps };
}

/** Pulumi Deployments keeps a stack's settings in `Pulumi.<stack>.deploy.yaml`. */
function isDeploymentSettings(file: string, name: string): boolean {
  return name.endsWith(".deploy") && !hasKey(file, ["config", "environment", "encryptionsalt", "encryptedkey"]);
}

function whyPassedOver(file: string, name: string, projectFile: string): string | undefined {
  const unread = "Pulumi does not read this file, so it was not checked";
  const extension = extname(projectFile);
  if (basename(file) !== `Pulumi.${name}${extension}`) {
    return `${unread}: ${basename(projectFile)} needs stack files that end in ${extension} and start with "Pulumi.".`;
  }
  if (!STACK_NAME.test(name)) {
    return `${unread}: a stack's name has at most 100 ASCII letters, digits, hyphens, underscores and periods.`;
  }
  if (LIKE_A_SAMPLE.test(name) && !hasKey(file, ["encryptionsalt", "encryptedkey"])) {
    return "This file was not checked: it is named like a sample, and has no encryption key that would show a real stack.";
  }
  return undefined;
}

/** A sample need not be valid YAML. */
function hasKey(file: string, keys: readonly string[]): boolean {
  return told(() => Object.keys(mappingAt(readDocument(file).value)).some((key) => keys.includes(key))) === true;
}

export function stackOf(name: string, document: Document, definition: ProjectDefinition): StackFile {
  const value = document.value ?? {};
  if (!isRecord(value)) throw new InputError(document.file, "must be a mapping of keys to values", 1);
  const config = value.config ?? {};
  if (!isRecord(config)) throw wrongShape(document, "config", "a mapping");
  return {
    name,
    location: document.locate("config"),
    config: mergeStackConfig(definition.project.name, mappingAt(definition.document.value, "config"), config),
    usesEnvironment: bringsValues(valueAt(value, "environment")),
  };
}

/** Without a `config` key, findings are reported at the file's start, where no comment can go above them. */
function waiverCommentsOf(document: Document): WaiverComment[] {
  const comments = document.waiverComments();
  if (valueAt(document.value, "config") !== undefined) return comments;
  return comments.map((comment) => ({ ...comment, targetLine: 1 }));
}

/** `environment` is a list of environments to import, or an environment's own definition. */
function bringsValues(environment: unknown): boolean {
  if (!isRecord(environment)) return Array.isArray(environment) ? environment.length > 0 : Boolean(environment);
  return listAt(environment, "imports").length > 0 || Object.keys(mappingAt(environment, "values")).length > 0;
}
