import { commitTree } from "../files/commit-tree";
import { GitError, headOf, mergeBaseWith, type Repository, repositoryOf } from "../files/git";
import { renamesSince } from "../files/git-renames";
import { once } from "../model/collections";
import type { ConfigEdits } from "../model/config-edit";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import type { Project, StackFile } from "../model/project";
import { printable } from "../model/text";
import { type Earlier, readConfigEdits } from "../project/config-edits";

/** The commit that one repository's files are compared with. */
export interface Base extends Earlier {
  readonly root: string;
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

  /** Nothing where there is nothing to compare, or where `--since` has already failed for want of a base. */
  editsOf(project: Project, stacks: readonly StackFile[]): Told<ConfigEdits> | undefined {
    const base = this.baseOf(project.dir);
    if (!base || base instanceof CouldNotTell) return this.since === undefined ? base : undefined;
    const edits = told(() => readConfigEdits(project, stacks, base));
    return { base: this.name, ...(edits instanceof CouldNotTell ? { facts: [], gaps: [edits] } : edits) };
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
