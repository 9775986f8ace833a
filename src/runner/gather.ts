import { readVersions, type Versions } from "../manifests/versions";
import { once } from "../model/collections";
import { CouldNotTell, type Partly, type Told, told } from "../model/could-not-tell";
import type { Note } from "../model/finding";
import type { Need, ProjectFiles } from "../model/policy";
import type { Project } from "../model/project";
import { mergeFacts, NO_SOURCE, type SourceFacts } from "../model/source";
import type { Unit } from "../project/discover";
import { readProjectDefinition } from "../project/project-file";
import { readStacks, type Stacks } from "../project/stack-files";
import type { SourceRequest } from "../source/analyser";
import { readYamlProgram } from "../source/yaml-program";
import type { History } from "./history";

export interface Analyser {
  analyse(request: SourceRequest): Promise<SourceFacts>;
}

/** A unit's facts. Stack and lock files are read when first asked for, since most previews have no use for them. */
export interface Gathered {
  readonly files: ProjectFiles;
  /** The files that are needed and cannot be read. `files` holds the facts from all the others. */
  gaps(): readonly CouldNotTell[];
  notes(): Note[];
}

const NO_STACKS: Stacks = { stacks: [], waiverComments: [], notes: [] };
const NO_VERSIONS: Versions = { versions: [], notes: [] };

/** Gathers what is needed of a project or a library, for the pack and for the command. */
export async function gather(
  { dir, projectFile, sourceFiles }: Omit<Unit, "whole">,
  needs: ReadonlySet<Need>,
  analyser: Analyser,
  history?: History,
): Promise<Told<Gathered>> {
  const analyse = async (project?: Project): Promise<SourceFacts> =>
    needs.has("source") && (project || sourceFiles.length > 0)
      ? analyser.analyse({ project, files: sourceFiles })
      : NO_SOURCE;
  if (projectFile === undefined) {
    return { files: { dir, stacks: [], versions: [], source: await analyse() }, gaps: () => [], notes: () => [] };
  }
  const definition = told(() => readProjectDefinition(projectFile));
  if (definition instanceof CouldNotTell) return definition;

  const { project } = definition;
  const yaml = project.runtime === "yaml" && !isCompiledToYaml(project) && told(() => readYamlProgram(definition));
  const program = yaml && !(yaml instanceof CouldNotTell) ? yaml : undefined;
  const stacks = once(() => (needs.has("stacks") ? readStacks(definition) : whole(NO_STACKS)));
  const versions = once(() =>
    needs.has("versions") ? readVersions(definition, program?.versions) : whole(NO_VERSIONS),
  );
  const edits = once(() => history?.editsOf(project, stacks().facts.stacks));
  // A YAML program has no entry point to analyse, and neither has a project without a runtime.
  const hasCode = project.runtime !== "yaml" && project.runtime !== "";
  const source = mergeFacts([await analyse(hasCode ? project : undefined), program?.source ?? NO_SOURCE]);
  const waiverComments = once(() => [...source.waiverComments, ...stacks().facts.waiverComments]);
  return {
    files: {
      dir,
      project,
      get stacks() {
        return stacks().facts.stacks;
      },
      get hasUncheckedStacks() {
        return stacks().gaps.length + stacks().facts.notes.length > 0;
      },
      get edits() {
        return edits();
      },
      get versions() {
        return versions().facts.versions;
      },
      source: {
        ...source,
        get waiverComments() {
          return waiverComments();
        },
      },
    },
    gaps: () => [...stacks().gaps, ...versions().gaps, ...(yaml instanceof CouldNotTell ? [yaml] : [])],
    notes: () => [...stacks().facts.notes, ...versions().facts.notes, ...notesOn(project)],
  };
}

function whole<Facts>(facts: Facts): Partly<Facts> {
  return { facts, gaps: [] };
}

function isCompiledToYaml({ runtime, runtimeOptions }: Project): boolean {
  return runtime === "yaml" && Boolean(runtimeOptions.compiler);
}

function notesOn(project: Project): Note[] {
  const noteOn = (file: string, message: string): Note => ({ message, location: { file, line: 1, column: 1 } });
  const notes: Note[] = [];
  if (isCompiledToYaml(project)) {
    notes.push(
      noteOn(project.file, "A compiler writes this program's YAML, so only a preview can check its resources."),
    );
  }
  if (project.runtime === "") notes.push(noteOn(project.file, "This project has no `runtime`, and so no program."));
  return notes;
}
