import { join } from "node:path";
import { isFile, upwards } from "../../files/folders";
import { childProcess } from "../../files/lazy-modules";

const TIMEOUT_MS = 10_000;
const MAX_OUTPUT_BYTES = 256 * 2 ** 20;

/** The files in a repository's index, and their folders. Git is asked once, and only when a pattern has matched. */
export class TrackedPaths {
  private paths?: Set<string>;

  constructor(
    private readonly root: string,
    private readonly gitDir: string,
  ) {}

  has(path: string): boolean {
    return (this.paths ??= this.list()).has(path);
  }

  /** Where git is missing or refuses, the patterns alone decide. */
  private list(): Set<string> {
    const paths = new Set<string>();
    if (!isFile(join(this.gitDir, "index"))) return paths;
    // A file system monitor is a command from the repository's config, and we run none of the user's code.
    const { status, stdout } = childProcess().spawnSync("git", ["-c", "core.fsmonitor=", "ls-files", "-z"], {
      cwd: this.root,
      // Inside a hook, these may point at another repository than the one that we are asking about.
      env: { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined },
      encoding: "utf8",
      timeout: TIMEOUT_MS,
      maxBuffer: MAX_OUTPUT_BYTES,
    });
    for (const file of status === 0 ? stdout.split("\0") : []) {
      for (const path of upwards(join(this.root, file))) {
        if (paths.has(path)) break;
        paths.add(path);
      }
    }
    return paths;
  }
}
