import { join } from "node:path";
import { isFile, upwards } from "../../files/folders";
import { git, repositoryAt } from "../../files/git";
import { tree } from "../../files/tree";
import { CouldNotTell, told } from "../../model/could-not-tell";

/** The files in a repository's index, and their folders. Git is asked once, and only when a pattern has matched. */
export class TrackedPaths {
  private paths?: Set<string>;

  constructor(
    private readonly root: string,
    private readonly gitDir: string,
  ) {}

  has(path: string): boolean {
    return tree().isCommit ?? (this.paths ??= this.list()).has(path);
  }

  /** Where git is missing or refuses, the patterns alone decide. */
  private list(): Set<string> {
    const paths = new Set<string>();
    if (!isFile(join(this.gitDir, "index"))) return paths;
    const files = told(() => git(repositoryAt(this.root), ["ls-files", "-z"]).toString().split("\0"));
    for (const file of files instanceof CouldNotTell ? [] : files) {
      for (const path of upwards(join(this.root, file))) {
        if (paths.has(path)) break;
        paths.add(path);
      }
    }
    return paths;
  }
}
