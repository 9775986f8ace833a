import { commitTree } from "../files/commit-tree";
import { GitError, headOf, mergeBaseWith, type Repository, repositoryOf } from "../files/git";
import { renamesSince } from "../files/git-renames";
import type { Tree } from "../files/tree";
import { once } from "../model/collections";
import { CouldNotTell, type Told } from "../model/could-not-tell";
import { printable } from "../model/text";

/** The commit that one repository's files are compared with. */
export interface Base {
  readonly root: string;
  readonly tree: Tree;
  /** The earlier path of each file that git shows as renamed since. */
  renames(): ReadonlyMap<string, string>;
}

/** Finds the base of each repository in a run, once: the merge base with `since`, or else the last commit. */
export class History {
  /** The base in words. */
  readonly name: string;
  private readonly bases = new Map<string, Told<Base | undefined>>();

  constructor(private readonly since?: string) {
    this.name = since === undefined ? "the last commit" : `the merge base with ${printable(since)}`;
  }

  /** Nothing before a repository's first commit. */
  baseOf(dir: string): Told<Base | undefined> {
    const repository = repositoryOf(dir);
    if (repository instanceof CouldNotTell) return repository;
    if (!this.bases.has(repository.root)) this.bases.set(repository.root, this.open(repository));
    return this.bases.get(repository.root);
  }

  private open(repository: Repository): Told<Base | undefined> {
    const commit = this.since === undefined ? headOf(repository) : mergeBaseWith(repository, this.since);
    if (commit instanceof GitError && commit.kind === "no-commit" && this.since === undefined) return undefined;
    if (commit instanceof CouldNotTell) return commit;
    const tree = commitTree(repository, commit);
    if (tree instanceof CouldNotTell) return tree;
    return { root: repository.root, tree, renames: once(() => renamesSince(repository, commit)) };
  }
}
