import { join, relative } from "node:path";
import { isSourceFile } from "../../src/knowledge/extensions";
import { findProjectFile, readProject } from "../../src/project/project-file";
import { SourceAnalyser } from "../../src/source/analyser";
import { writeTree } from "./tree";

export type Files = Record<string, string>;

/**
 * Analyses files. Without `program` every source file is covered, as in `check`. With it, only what the project in
 * that folder reaches is, as in a preview.
 */
export async function analyse(files: Files, program?: string) {
  const root = writeTree({ ".git/HEAD": "", ...files });
  const projectFile = findProjectFile(join(root, program ?? "."));
  const named = program === undefined ? Object.keys(files).filter(isSourceFile) : [];
  const facts = await new SourceAnalyser().analyse({
    project: projectFile ? readProject(projectFile) : undefined,
    files: named.map((name) => join(root, name)),
  });
  const at = ({ file, line }: { file: string; line: number }) => `${relative(root, file)}:${line}`;
  return { ...facts, at };
}

/** The `file:line` of every line that ends in a comment with the word FINDING. The analysis never reads it. */
export function markedLines(files: Files): string[] {
  return Object.entries(files).flatMap(([name, text]) =>
    text.split("\n").flatMap((line, index) => (/(\/\/|#) FINDING$/.test(line) ? [`${name}:${index + 1}`] : [])),
  );
}

/** Expects an `apply` that creates a resource on each marked line and on no other, and nothing left unchecked. */
export async function expectMarkedApplies(files: Files, program?: string) {
  const { creatingApplies, unchecked, at } = await analyse(files, program);
  expect(unchecked).toEqual([]);
  expect(creatingApplies.map(({ location }) => at(location)).sort()).toEqual(markedLines(files).sort());
}

/** The facts less their places and spellings, which is what must survive a renaming or a move. */
export async function placelessFacts(files: Files) {
  const { creatingApplies, constructions, unchecked } = await analyse(files);
  return {
    applies: creatingApplies.map(({ decides, created }) => [decides, created.kind, created.name]),
    constructions: constructions.map((each) => [
      each.package,
      each.className,
      each.nameFrom?.origin,
      each.inputs,
      each.options,
    ]),
    unchecked,
  };
}
