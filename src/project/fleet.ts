import { basename, extname, join } from "node:path";
import { readDocument } from "../files/data";
import { isFile } from "../files/folders";
import { type Document, mappingAt, textAt, TextFile } from "../files/formats/document";
import { parseYaml } from "../files/formats/yaml";
import { InputError } from "../files/input-error";
import { type CouldNotTell, orGap, type Partly } from "../model/could-not-tell";
import type { StackConfig } from "../model/project";
import { discover } from "./discover";
import { type ProjectDefinition, readProjectDefinition } from "./project-file";
import { mergeStackConfig } from "./stack-config";
import { readStacks, stackNameOf, stackOf } from "./stack-files";

/** A project, as far as `survey` and `pin` need it. */
export interface FleetProject extends ProjectDefinition {
  /** What its file names as `backend.url`. */
  readonly backend?: string;
  /** The stacks that have a file, even a broken one. */
  readonly stackNames: ReadonlySet<string>;
}

/** What the files say of one stack. */
export interface StackSettings {
  /** If the stack uses ESC, this leaves out the project's values, since an environment overrides those. */
  readonly config: StackConfig;
  readonly usesEnvironment: boolean;
}

export function findProjects(paths: readonly string[]): Partly<FleetProject[]> {
  const { units, errors } = discover(paths);
  const gaps: CouldNotTell[] = [...errors];
  const projects = units.flatMap(({ projectFile }) => (projectFile && orGap(gaps, () => open(projectFile))) || []);
  return { facts: projects, gaps };
}

function open(projectFile: string): FleetProject {
  const definition = readProjectDefinition(projectFile);
  const { facts, gaps } = readStacks(definition);
  const broken = gaps.map((gap) => {
    const name = gap instanceof InputError ? stackNameOf(basename(gap.file)) : undefined;
    // The gap is not one stack file: the whole folder could not be read.
    if (name === undefined) throw gap;
    return name;
  });
  const stackNames = new Set([...facts.stacks.map(({ name }) => name), ...broken]);
  return { ...definition, stackNames, backend: textAt(definition.document.value, "backend", "url") };
}

/** Where Pulumi looks for a stack's config. Stacks of one name in several organisations share it. */
export function stackFileOf({ stackDir, project }: ProjectDefinition, name: string): string {
  return join(stackDir, `Pulumi.${name}${extname(project.file)}`);
}

/** A stack without a file still has the project's values. Throws an InputError. */
export function readStackSettings(definition: ProjectDefinition, name: string): StackSettings {
  const file = stackFileOf(definition, name);
  const document: Document = isFile(file) ? readDocument(file) : parseYaml(new TextFile(file, ""));
  const { config, usesEnvironment } = stackOf(name, document, definition);
  if (!usesEnvironment) return { config, usesEnvironment };
  return {
    config: mergeStackConfig(definition.project.name, {}, mappingAt(document.value, "config")),
    usesEnvironment,
  };
}
