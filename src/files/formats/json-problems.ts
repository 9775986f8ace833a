import { CouldNotTell, told } from "../../model/could-not-tell";
import { InputError } from "../input-error";
import { LIMITS } from "../limits";
import { TextFile } from "./document";
import { parseJson } from "./json";
import type { Problem } from "./schema";

const MOST_PROBLEMS = 50;

/** Gives each problem in a JSON file its line. It parses the file again, so that a good file never pays for positions. */
export function locateProblems(file: string, problems: readonly Problem[]): InputError[] {
  const document = told(() => parseJson(TextFile.read(file, LIMITS.baselineBytes)));
  const lineOf = ({ path }: Problem): number | undefined =>
    document instanceof CouldNotTell ? undefined : document.locate(...path.map(String)).line;
  const errors = problems
    .slice(0, MOST_PROBLEMS)
    .map((problem) => new InputError(file, problem.message, lineOf(problem)));
  const more = problems.length - errors.length;
  return more > 0 ? [...errors, new InputError(file, `has ${more} more problems.`)] : errors;
}
