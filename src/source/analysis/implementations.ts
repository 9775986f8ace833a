import { isTestFile } from "../../knowledge/test-files";
import { addTo, cached, closure, once } from "../../model/collections";
import type { Evaluator } from "../language";
import { type ClassSummary, type FileSummary, memberNamed } from "../summary";

export function isTest({ path }: FileSummary): boolean {
  return isTestFile(path);
}

/**
 * Finds the classes that implement a declared type. Classes in test files are left out, since they are usually mocks.
 */
export class Implementations {
  /**
   * The classes that extend or implement a type and, for a Go interface or a Python protocol, those that have its
   * methods.
   */
  readonly of = cached((type: ClassSummary): readonly ClassSummary[] => {
    const named = closure(type, (each) => this.subtypes().get(each) ?? []);
    const { requires = [] } = type;
    const fitting =
      requires.length > 0 ? this.classes().filter((each) => requires.every((name) => this.hasMethod(each, name))) : [];
    return [...new Set([...named, ...fitting])].slice(1);
  });

  private readonly classes = once(() =>
    this.files.flatMap((file) => (isTest(file) ? [] : file.classes.filter(({ isPart }) => !isPart))),
  );

  private readonly subtypes = once(() => {
    const index = new Map<ClassSummary, ClassSummary[]>();
    for (const each of this.classes()) {
      for (const base of this.evaluator.union([...each.bases, ...(each.interfaces ?? [])])) {
        if (base.kind === "class") addTo(index, base, each);
      }
    }
    return index;
  });

  constructor(
    private readonly evaluator: Evaluator,
    private readonly files: readonly FileSummary[],
  ) {}

  private hasMethod(summary: ClassSummary, name: string): boolean {
    return this.evaluator
      .memberOf({ kind: "object", class: summary }, memberNamed(name))
      .some(({ kind }) => kind === "function");
  }
}
