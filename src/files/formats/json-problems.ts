import type * as Jsonc from "jsonc-parser";
import { LineIndex } from "../../model/location";
import { InputError } from "../input-error";
import { LIMITS } from "../limits";
import { readText } from "../text";
import type { Problem } from "./schema";

const MOST_PROBLEMS = 50;

/** Gives each problem in a JSON file its line. It parses the file again, so that a good file never pays for positions. */
export function locateProblems(file: string, problems: readonly Problem[]): InputError[] {
  const lineOf = lineFinder(file);
  const errors = problems
    .slice(0, MOST_PROBLEMS)
    .map((problem) => new InputError(file, problem.message, lineOf(problem)));
  const more = problems.length - errors.length;
  return more > 0 ? [...errors, new InputError(file, `has ${more} more problems.`)] : errors;
}

function lineFinder(file: string): (problem: Problem) => number | undefined {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- only a faulty file needs it
  const { parseTree, findNodeAtLocation } = require("jsonc-parser") as typeof Jsonc;
  try {
    const text = readText(file, LIMITS.baselineBytes);
    const tree = parseTree(text);
    const lines = new LineIndex(text);
    return ({ path }) => {
      const node = tree && findNodeAtLocation(tree, [...path]);
      return node && lines.position(node.offset).line;
    };
  } catch {
    // The problems matter more than their lines.
    return () => undefined;
  }
}
