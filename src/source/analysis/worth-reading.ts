import type { SourceFile } from "../source-file";
import type { FileSummary } from "../summary";
import type { ProgramFrontEnd, SourceWorkspace } from "../workspace";
import { SummaryEvaluator } from "./evaluator";

const WORD = /[\p{L}\p{N}_$]+/gu;

/**
 * The summaries of the files that a program reaches, that mention Pulumi, or that name a resource class from another
 * file. The last kind matters because a component can extend such a class, and create children, without mentioning
 * Pulumi. Other files are parsed only if a call leads into them.
 */
export function worthReading(
  sources: readonly SourceFile[],
  reached: ReadonlySet<string>,
  frontEnd: ProgramFrontEnd,
  workspace: SourceWorkspace,
): FileSummary[] {
  const { classes } = new SummaryEvaluator(frontEnd, workspace, []);
  const skipped = new Set(sources.filter(({ path, mayHoldFindings }) => !reached.has(path) && !mayHoldFindings));
  const read = (): SourceFile[] => sources.filter((source) => !skipped.has(source));
  const summariesOf = (files: readonly SourceFile[]): FileSummary[] =>
    files.flatMap(({ path }) => workspace.summary(path) ?? []);

  for (let added = read(); skipped.size > 0 && added.length > 0;) {
    const declared = summariesOf(added).flatMap((file) => file.classes);
    const names = new Set(declared.filter((each) => classes.resourceClass(each)).map(({ name }) => name));
    added = names.size > 0 ? [...skipped].filter(({ text }) => text.match(WORD)?.some((word) => names.has(word))) : [];
    for (const source of added) skipped.delete(source);
  }
  return summariesOf(read());
}
