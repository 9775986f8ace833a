import { basename, extname } from "node:path";
import { attempt } from "../files/data";
import type { InputError } from "../files/input-error";
import { readPinnedVersions } from "../manifests/versions";
import { once } from "../model/collections";
import type { Note } from "../model/finding";
import type { ProjectFiles } from "../model/policy";
import type { PinnedVersion, Project } from "../model/project";
import { mergeFacts, NO_SOURCE, type SourceFacts } from "../model/source";
import type { Unit } from "../project/discover";
import { type ProjectDefinition, readProjectDefinition } from "../project/project-file";
import { readStacks, type Stacks } from "../project/stack-files";
import type { SourceAnalyser } from "../source/analyser";
import { readYamlProgram, type YamlProgram } from "../source/yaml-program";

export interface LoadedUnit {
  files?: ProjectFiles;
  errors: InputError[];
  notes: Note[];
}

/** Reads all of a unit for the command. A broken stack or lock file is an error, and the rest is still there. */
export async function loadUnit(unit: Unit, analyser: Pick<SourceAnalyser, "analyse">): Promise<LoadedUnit> {
  const { dir, projectFile, sourceFiles } = unit;
  const errors: InputError[] = [];
  const analyseAlone = async (): Promise<SourceFacts> =>
    sourceFiles.length > 0 ? analyser.analyse({ files: sourceFiles }) : NO_SOURCE;
  if (projectFile === undefined) {
    return { files: { dir, stacks: [], versions: [], source: await analyseAlone() }, errors, notes: [] };
  }

  const definition = attempt(() => readProjectDefinition(projectFile), errors);
  if (!definition) return { errors, notes: [] };
  const { project } = definition;
  const { stacks, waiverComments, passedOver } = readStacks(definition, errors);
  const program = yamlProgramOf(definition, errors);
  const versions = program?.versions ?? readPinnedVersions(project, errors);
  const code = hasCode(project) ? await analyser.analyse({ project, files: sourceFiles }) : await analyseAlone();
  const source = mergeFacts([code, program?.source ?? NO_SOURCE, { ...NO_SOURCE, waiverComments }]);
  return { files: { dir, project, stacks, versions, source }, errors, notes: notesOn(project, passedOver) };
}

/**
 * Reads the program that a preview runs. Its other files are read only if a policy asks, and a broken one is left
 * out: the engine has already accepted the ones that matter to this run.
 */
export async function loadProgram(project: Project): Promise<ProjectFiles> {
  const definition = once(() => attempt(() => readProjectDefinition(project.file)));
  const stacks = once((): Stacks | undefined => {
    const found = definition();
    return found && readStacks(found, []);
  });
  const yamlDefinition = project.runtime === "yaml" ? definition() : undefined;
  const program = yamlDefinition && yamlProgramOf(yamlDefinition, []);
  const versions = once((): PinnedVersion[] => program?.versions ?? readPinnedVersions(project, []));
  const source = hasCode(project) ? await analyseProgram(project) : (program?.source ?? NO_SOURCE);
  const waiverComments = once(() => [...source.waiverComments, ...(stacks()?.waiverComments ?? [])]);
  return {
    dir: project.dir,
    project,
    get stacks() {
      return stacks()?.stacks ?? [];
    },
    get versions() {
      return versions();
    },
    source: {
      ...source,
      get waiverComments() {
        return waiverComments();
      },
    },
  };
}

async function analyseProgram(project: Project): Promise<SourceFacts> {
  const { SourceAnalyser } = await import("../source/analyser");
  return new SourceAnalyser().analyse({ project, files: [] });
}

/** A YAML program has no entry point to analyse, and neither has a project without a runtime. */
function hasCode({ runtime }: Project): boolean {
  return runtime !== "yaml" && runtime !== "";
}

function isCompiledToYaml({ runtime, runtimeOptions }: Project): boolean {
  return runtime === "yaml" && Boolean(runtimeOptions.compiler);
}

function yamlProgramOf(definition: ProjectDefinition, errors: InputError[]): YamlProgram | undefined {
  if (definition.project.runtime !== "yaml" || isCompiledToYaml(definition.project)) return undefined;
  return attempt(() => readYamlProgram(definition), errors);
}

function notesOn(project: Project, passedOver: readonly string[]): Note[] {
  const noteOn = (file: string, message: string): Note => ({ message, location: { file, line: 1, column: 1 } });
  const needed = `${basename(project.file)} needs stack files that end in ${extname(project.file)}`;
  const notes = passedOver.map((file) =>
    noteOn(file, `Pulumi does not read this file, so it was not checked: ${needed}.`),
  );
  if (isCompiledToYaml(project)) {
    notes.push(
      noteOn(project.file, "A compiler writes this program's YAML, so only a preview can check its resources."),
    );
  }
  if (project.runtime === "") notes.push(noteOn(project.file, "This project has no `runtime`, and so no program."));
  return notes;
}
