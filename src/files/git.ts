import { dirname, resolve } from "node:path";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import { isRepositoryRoot, isWithin, upwards } from "./folders";
import { childProcess } from "./lazy-modules";
import { disk, withTree } from "./tree";

/** Why git gave no answer. */
export class GitError extends CouldNotTell {
  override readonly name = "GitError";

  constructor(
    readonly kind: "no-git" | "no-repository" | "no-commit" | "unknown-ref" | "shallow" | "unrelated" | "failed",
    message: string,
  ) {
    super(message);
  }
}

/** A working tree, and how to run git so that it finds its repository. */
export interface Repository {
  readonly root: string;
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
}

/** Git sets these for a hook. They name one repository, perhaps relative to the folder that the hook started in. */
const HOOK_VARIABLES = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;
const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 512 * 2 ** 20;

/** The repository whose `.git` is in exactly this folder. */
export function repositoryAt(root: string): Repository {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !HOOK_VARIABLES.test(name)));
  return { root, cwd: root, env };
}

/** The repository that holds a folder. */
export function repositoryOf(folder: string): Told<Repository> {
  return told(() => {
    const dir = disk.realPath(resolve(folder));
    const found = withTree(disk, () => [...upwards(dir)].find(isRepositoryRoot));
    const { GIT_DIR, GIT_WORK_TREE } = process.env;
    // With GIT_DIR alone git takes any working folder for the root, which is wrong once a hook has changed folder.
    if (GIT_DIR && (GIT_WORK_TREE || found === undefined)) {
      const root = disk.realPath(resolve(GIT_WORK_TREE ?? "."));
      const isNearest = isWithin(dir, root) && (found === undefined || isWithin(root, found));
      if (isNearest) return { root, cwd: process.cwd(), env: process.env };
    }
    if (found === undefined) throw new GitError("no-repository", "this is not in a git repository");
    return repositoryAt(found);
  });
}

/** The ID of the last commit. */
export function headOf(repository: Repository): Told<string> {
  return told(() => commitOf(repository, "HEAD") ?? new GitError("no-commit", "the repository has no commit yet"));
}

/** The repository that has this one as a submodule, if any does. */
export function superprojectOf(repository: Repository): Repository | undefined {
  const outer = repositoryOf(dirname(repository.root));
  if (outer instanceof CouldNotTell) return undefined;
  const answer = told(() => answerOf(repository, ["rev-parse", "--show-superproject-working-tree"]));
  return typeof answer === "string" ? outer : undefined;
}

/** The commits that are being merged, while a merge is not committed yet. Throws a GitError. */
export function mergeHeadsOf(repository: Repository): string[] {
  const file = resolve(repository.cwd, answerOf(repository, ["rev-parse", "--git-path", "MERGE_HEAD"]) ?? "");
  // Git runs the pre-merge-commit hook before it writes that file, and names the commits in variables.
  const ids = disk.stat(file)
    ? (disk.read(file, MAX_OUTPUT_BYTES).toString().match(/\w+/g) ?? [])
    : Object.keys(repository.env).flatMap((name) => /^GITHEAD_(\w+)$/.exec(name)?.[1] ?? []);
  return ids.flatMap((id) => commitOf(repository, id) ?? []);
}

/** The ID of the merge base of HEAD and `ref`. During a merge, it is computed as if the merge were committed. */
export function mergeBaseWith(repository: Repository, ref: string): Told<string> {
  const head = headOf(repository);
  if (head instanceof CouldNotTell) return head;
  return told(() => {
    const other = commitOf(repository, ref);
    const base = other && answerOf(repository, ["merge-base", other, head, ...mergeHeadsOf(repository)]);
    if (base) return base;
    const name = JSON.stringify(ref);
    const isShallow = answerOf(repository, ["rev-parse", "--is-shallow-repository"]) === "true";
    const deepen = "Fetch the history with `git fetch --unshallow`, or with `fetch-depth: 0` in GitHub Actions";
    if (!other) {
      const hint = isShallow ? `, and this clone is shallow. ${deepen}` : "";
      return new GitError("unknown-ref", `git knows no commit named ${name}${hint}`);
    }
    return isShallow
      ? new GitError("shallow", `this clone is shallow, and lacks the merge base with ${name}. ${deepen}`)
      : new GitError("unrelated", `HEAD and ${name} have no commit in common`);
  });
}

function commitOf(repository: Repository, ref: string): string | undefined {
  // No ref starts with a dash, and git would take it for an option.
  if (ref.startsWith("-") || ref.includes("\0")) return undefined;
  const id = answerOf(repository, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
  // `rev-parse` also accepts a range or an exclusion such as `^main`, and neither is a commit.
  return id !== undefined && /^\w+$/.test(id) ? id : undefined;
}

/** A git command's trimmed output, or `undefined` if it is empty, as when git answers "no" with exit code 1. */
function answerOf(repository: Repository, args: readonly string[]): string | undefined {
  return git(repository, args, { mayDecline: true }).toString().trim() || undefined;
}

/** What a git command prints. Throws a GitError. */
export function git(
  { cwd, env }: Repository,
  args: readonly string[],
  { input, mayDecline }: { input?: string; mayDecline?: boolean } = {},
): Buffer {
  // A file system monitor is a command from the repository's config, and we run none of the user's code.
  const { error, status, stdout, stderr } = childProcess().spawnSync("git", ["-c", "core.fsmonitor=", ...args], {
    cwd,
    env,
    input,
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  if (error && "code" in error && error.code === "ENOENT") throw new GitError("no-git", "git is not on PATH");
  if (!error && (status === 0 || (status === 1 && mayDecline))) return stdout;
  const cause =
    stderr
      ?.toString()
      .trim()
      .split("\n")[0]
      ?.replace(/^(?:fatal|error): /, "") || error?.message;
  throw new GitError("failed", `git ${args[0]} failed: ${cause ?? `exit code ${status}`}`);
}
