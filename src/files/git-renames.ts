// If git fails, these functions report no rename, and the file counts as new.
import { dirname, resolve } from "node:path";
import { CouldNotTell, told } from "../model/could-not-tell";
import { git, type Repository, repositoryOf } from "./git";
import { displayPath } from "./paths";

/** Git's default of 50% would pair any two stack files of one project. */
const RENAMES = ["--find-renames=90%", "--diff-filter=R", "--name-status", "-z"];

/** For each file renamed since a commit, maps its path in the index to its path in that commit. */
export function renamesSince(repository: Repository, commit: string): Map<string, string> {
  return new Map(renamesIn(repository, ["diff-index", "--cached", ...RENAMES, commit, "--"]));
}

/** The paths that a file has had, in the index and in the history. */
export function formerPaths(file: string): string[] {
  const repository = repositoryOf(dirname(file));
  if (repository instanceof CouldNotTell) return [];
  const committed = renamesSince(repository, "HEAD").get(file) ?? file;
  const path = `:(top,literal)${displayPath(committed, repository.root)}`;
  const log = ["log", "--follow", "--no-show-signature", "--format=", ...RENAMES, "--", path];
  return [committed, ...renamesIn(repository, log).map(([, from]) => from)];
}

function renamesIn(repository: Repository, args: readonly string[]): [to: string, from: string][] {
  const output = told(() => git(repository, args).toString());
  const records = output instanceof CouldNotTell ? [] : [...output.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g)];
  return records.map(([, from = "", to = ""]) => [resolve(repository.root, to), resolve(repository.root, from)]);
}
