import { commitTree } from "../files/commit-tree";
import { isWithin } from "../files/folders";
import {
  GitError,
  headOf,
  mergeBaseWith,
  mergeHeadsOf,
  type Repository,
  repositoryOf,
  superprojectOf,
} from "../files/git";
import { renamesSince } from "../files/git-renames";
import { once } from "../model/collections";
import type { ConfigEdit, ConfigEdits } from "../model/config-edit";
import { CouldNotTell, type Partly, type Told, told } from "../model/could-not-tell";
import type { Project, StackFile } from "../model/project";
import { printable } from "../model/text";
import { type Earlier, readConfigEdits } from "../project/config-edits";

/** The commit that one repository's files are compared with. */
export interface Base extends Earlier {
  readonly root: string;
  /** Where the base is the last commit: the other parents of a merge that is not committed yet. */
  readonly merging: readonly Base[];
}

/** Finds the base of each repository in a run, once: the merge base with `since`, or else the last commit. */
export class History {
  /** The base in words. */
  readonly name: string;
  private readonly bases = new Map<string, Told<Base | undefined>>();

  /** `isAskedFor` says that the user named a policy that compares with a commit. */
  constructor(
    private readonly since?: string,
    private readonly isAskedFor = false,
  ) {
    this.name = since === undefined ? "the last commit" : `the merge base with ${printable(since)}`;
  }

  /** `undefined` before a repository's first commit. */
  baseOf(dir: string): Told<Base | undefined> {
    const repository = repositoryOf(dir);
    if (repository instanceof CouldNotTell) return repository;
    const { root } = repository;
    if (!this.bases.has(root)) {
      // A submodule's base is the commit that its superproject's base records, unless the command runs inside the
      // submodule.
      const outer = isWithin(process.cwd(), root) ? undefined : superprojectOf(repository);
      this.bases.set(root, outer ? this.baseOf(outer.root) : told(() => this.open(repository)));
    }
    return this.bases.get(root);
  }

  /** `undefined` if there is no commit to compare with, or if `--since` already reports that its base is missing. */
  editsOf(project: Project, stacks: readonly StackFile[]): Told<ConfigEdits> | undefined {
    const base = this.baseOf(project.dir);
    if (base instanceof GitError && base.kind === "no-repository" && !this.isAskedFor) return undefined;
    if (!base || base instanceof CouldNotTell) return this.since === undefined ? base : undefined;
    const edits = told(() => editsSince(base, project, stacks));
    return { base: this.name, ...(edits instanceof CouldNotTell ? { facts: [], gaps: [edits] } : edits) };
  }

  private open(repository: Repository): Told<Base | undefined> {
    const commit = this.since === undefined ? headOf(repository) : mergeBaseWith(repository, this.since);
    if (commit instanceof GitError && commit.kind === "no-commit" && this.since === undefined) return undefined;
    if (commit instanceof CouldNotTell) return commit;
    const others = /^(?:HEAD|@)$/.test(this.since ?? "HEAD") ? mergeHeadsOf(repository) : [];
    return baseAt(
      repository,
      commit,
      others.map((other) => baseAt(repository, other, [])),
    );
  }
}

/** Throws a CouldNotTell. */
function baseAt(repository: Repository, commit: string, merging: readonly Base[]): Base {
  const tree = commitTree(repository, commit);
  if (tree instanceof CouldNotTell) throw tree;
  return { root: repository.root, tree, merging, renames: once(() => renamesSince(repository, commit)) };
}

/** A value that a merge takes from its other side was edited there, and not by whoever merges. */
function editsSince(base: Base, project: Project, stacks: readonly StackFile[]): Partly<ConfigEdit[]> {
  const { facts, gaps } = readConfigEdits(project, stacks, base);
  const others =
    facts.length > 0 ? base.merging.map((each) => ({ ...each, ...readConfigEdits(project, stacks, each) })) : [];
  const isOwn = ({ stack, location }: ConfigEdit, key: string): boolean =>
    others.every(
      (other) =>
        !other.tree.stat(location.file) || other.facts.some((edit) => edit.stack === stack && edit.changed.has(key)),
    );
  return {
    facts: facts.map((edit) => ({ ...edit, changed: new Map([...edit.changed].filter(([key]) => isOwn(edit, key))) })),
    gaps,
  };
}
