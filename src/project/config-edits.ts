import { isDeepStrictEqual } from "node:util";
import { readDocument } from "../files/data";
import { type Document, mappingAt } from "../files/formats/document";
import { LIMITS } from "../files/limits";
import { disk, type Tree, withTree } from "../files/tree";
import type { ConfigEdit } from "../model/config-edit";
import { type Partly, told } from "../model/could-not-tell";
import type { Location } from "../model/location";
import type { Project, StackConfig, StackFile } from "../model/project";
import { findProjectFile, type ProjectDefinition, readProjectDefinition } from "./project-file";
import { mergeStackConfig, withoutLegacyModule } from "./stack-config";
import { readStacks } from "./stack-files";

/** A commit to compare the files with. */
export interface Earlier {
  readonly tree: Tree;
  /** The earlier path of each file that git shows as renamed since. */
  renames(): ReadonlyMap<string, string>;
}

interface Version {
  readonly config: StackConfig;
  /** The project's file, and then the stack's. */
  readonly documents: readonly Document[];
}

const NO_EDITS = { facts: [], gaps: [] };

/** Pairs a project's stacks with those of the same name in a commit. Throws an InputError for its project file. */
export function readConfigEdits(
  project: Project,
  stacks: readonly StackFile[],
  earlier: Earlier,
): Partly<ConfigEdit[]> {
  const then = <Fact>(read: () => Fact): Fact => withTree(earlier.tree, read);
  const oldFile = then(() => findProjectFile(project.dir)) ?? earlier.renames().get(project.file);
  if (oldFile === undefined) return NO_EDITS;
  // Most runs end here, with nothing parsed.
  const isSameProject = isUnchanged(project.file, earlier.tree);
  const touched = stacks.filter(({ location }) => !isSameProject || !isUnchanged(location.file, earlier.tree));
  if (isSameProject && touched.length === 0) return NO_EDITS;

  const [old, current] = [then(() => readProjectDefinition(oldFile)), readProjectDefinition(project.file)];
  const { facts, gaps } = then(() => readStacks(old));
  const oldStacks = new Map(facts.stacks.map((stack) => [stack.name, stack]));
  const edits = touched.flatMap((stack) => {
    const oldStack = oldStacks.get(stack.name);
    return oldStack
      ? editOf(
          then(() => versionOf(old, oldStack)),
          versionOf(current, stack),
          stack.location,
          stack,
        )
      : [];
  });
  if (edits.length > 0 || isSameProject) return { facts: edits, gaps };
  return { facts: [editOf(versionOf(old), versionOf(current), current.document.locate("config"))], gaps };
}

function isUnchanged(file: string, tree: Tree): boolean {
  return told(() => tree.read(file, LIMITS.configBytes).equals(disk.read(file, LIMITS.configBytes))) === true;
}

function versionOf({ project, document }: ProjectDefinition, stack?: StackFile): Version {
  if (stack) return { config: stack.config, documents: [document, readDocument(stack.location.file)] };
  return { config: mergeStackConfig(project.name, mappingAt(document.value, "config"), {}), documents: [document] };
}

function editOf(before: Version, after: Version, location: Location, stack?: StackFile): ConfigEdit {
  const [old, current] = [settingsOf(before), settingsOf(after)];
  const keys = [...new Set([...current.keys(), ...old.keys()])].filter(
    (key) => !isDeepStrictEqual(old.get(key)?.value, current.get(key)?.value),
  );
  const changed = new Map(keys.map((key) => [key, current.get(key)?.locate()]));
  return { stack, before: before.config, after: after.config, changed, location };
}

function settingsOf({ documents }: Version): Map<string, { value: unknown; locate(): Location }> {
  return new Map(
    documents.flatMap((document) =>
      Object.entries(mappingAt(document.value, "config")).map(([key, value]) => [
        withoutLegacyModule(key),
        { value, locate: () => document.locate("config", key) },
      ]),
    ),
  );
}
