import { extname, join } from "node:path";
import { readDocument } from "../files/data";
import { isFolder, namesIn } from "../files/folders";
import { type Document, listAt, mappingAt, valueAt } from "../files/formats/document";
import { InputError } from "../files/input-error";
import { CouldNotTell, orGap, type Partly } from "../model/could-not-tell";
import type { StackFile } from "../model/project";
import type { WaiverComment } from "../model/source";
import { isRecord } from "../model/values";
import { type ProjectDefinition, wrongShape } from "./project-file";
import { mergeStackConfig } from "./stack-config";

const STACK_FILE = /^Pulumi\.([\w.-]+)\.(?:yaml|yml|json)$/;
/** Pulumi Deployments' settings, and samples that people keep beside their stacks. */
const NOT_A_STACK = /^README$|\.(?:deploy|example|sample|template)$/;

export interface Stacks {
  readonly stacks: StackFile[];
  readonly waiverComments: WaiverComment[];
  /** Stack files that Pulumi passes over, since their extension is not the project file's. */
  readonly passedOver: string[];
}

export function stackNameOf(fileName: string): string | undefined {
  const name = STACK_FILE.exec(fileName)?.[1];
  return name === undefined || NOT_A_STACK.test(name) ? undefined : name;
}

/** Every stack file of a project. A broken one is a gap, and the others are still read. */
export function readStacks(definition: ProjectDefinition): Partly<Stacks> {
  const gaps: CouldNotTell[] = [];
  const result: Stacks = { stacks: [], waiverComments: [], passedOver: [] };
  for (const fileName of orGap(gaps, () => namesIn(definition.stackDir)) ?? []) {
    const name = stackNameOf(fileName);
    const file = join(definition.stackDir, fileName);
    if (name === undefined || isFolder(file)) continue;
    if (extname(file) !== extname(definition.project.file)) {
      result.passedOver.push(file);
      continue;
    }
    orGap(gaps, () => {
      const document = readDocument(file);
      result.stacks.push(stackOf(name, document, definition));
      for (const comment of waiverCommentsOf(document)) result.waiverComments.push(comment);
    });
  }
  return { facts: result, gaps };
}

function stackOf(name: string, document: Document, definition: ProjectDefinition): StackFile {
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

/** Without a `config` key, findings stand at the file's start, where no comment can go above them. */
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
