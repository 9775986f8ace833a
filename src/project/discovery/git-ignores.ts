import type { Ignore } from "ignore";
import { join, resolve, sep } from "node:path";
import { isFile, isRepositoryRoot, isWithin, upwards, withForwardSlashes } from "../../files/folders";
import { gitignore } from "../../files/lazy-modules";
import { LIMITS } from "../../files/limits";
import { readText } from "../../files/text";
import { CouldNotTell, told } from "../../model/could-not-tell";
import { TrackedPaths } from "./tracked-paths";

/** The patterns of one ignore file. */
interface Layer {
  /** The folder that they are relative to, with a final separator. */
  readonly base: string;
  readonly patterns: Ignore;
}

/** The ignore rules in force in one folder. */
export class GitIgnores {
  /** `layers` is in order of precedence, highest first. */
  private constructor(
    private readonly layers: readonly Layer[],
    private readonly tracked?: TrackedPaths,
  ) {}

  /** The rules that a folder inherits. Someone who names an ignored folder wants it checked, so it inherits none. */
  static above(folder: string): GitIgnores {
    const top = scopeOf(folder);
    let rules = new GitIgnores([]);
    for (const dir of [...upwards(folder)].filter((each) => isWithin(each, top)).reverse()) {
      if (rules.matches(dir, true)) rules = new GitIgnores([], rules.tracked);
      if (dir !== folder) rules = rules.enter(dir, isRepositoryRoot(dir), isFile(join(dir, ".gitignore")));
    }
    return rules;
  }

  /** The rules that apply inside the subfolder `dir`. */
  enter(dir: string, isRepository: boolean, hasIgnoreFile: boolean): GitIgnores {
    // An ignored folder is entered only for the files that git tracks in it.
    if (!isRepository && this.matches(dir, true)) return this;
    const own = hasIgnoreFile ? readLayer(dir, join(dir, ".gitignore")) : [];
    if (!isRepository) return new GitIgnores([...own, ...this.layers.map((each) => admit(each, dir))], this.tracked);
    const gitDir = gitDirOf(dir);
    const excludeFile = resolve(gitDir, read(join(gitDir, "commondir")).trim(), "info", "exclude");
    return new GitIgnores([...own, ...readLayer(dir, excludeFile)], new TrackedPaths(dir, gitDir));
  }

  /** Git never ignores what it tracks, whatever the patterns say. */
  ignores(path: string, isFolder: boolean): boolean {
    return this.matches(path, isFolder) && !this.tracked?.has(path);
  }

  private matches(path: string, isFolder: boolean): boolean {
    for (const layer of this.layers) {
      const { ignored, unignored } = layer.patterns.test(pathIn(layer, path, isFolder));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** The root of a folder's repository. Outside one, the working folder if that holds it, or else the folder itself. */
export function scopeOf(folder: string): string {
  return [...upwards(folder)].find(isRepositoryRoot) ?? (isWithin(folder, process.cwd()) ? process.cwd() : folder);
}

function pathIn(layer: Layer, path: string, isFolder: boolean): string {
  return withForwardSlashes(path.slice(layer.base.length)) + (isFolder ? "/" : "");
}

function emptyPatterns(): Ignore {
  return gitignore()({ ignorecase: false, allowRelativePaths: true });
}

function readLayer(dir: string, file: string): Layer[] {
  const lines = read(file)
    .split("\n")
    .filter((line) => line.trim() !== "" && !line.startsWith("#"));
  if (lines.length === 0) return [];
  return [{ base: dir.endsWith(sep) ? dir : dir + sep, patterns: emptyPatterns().add(lines) }];
}

/**
 * Adds an exception for a folder that a deeper .gitignore re-included. Otherwise `layer` would ignore all its files.
 */
function admit(layer: Layer, dir: string): Layer {
  const path = pathIn(layer, dir, true);
  if (!layer.patterns.ignores(path)) return layer;
  const exception = `!/${path.replace(/[\\*?[\]]/g, "\\$&")}`;
  return { ...layer, patterns: emptyPatterns().add(layer.patterns).add(exception) };
}

/** In a linked work tree or a submodule, `.git` is a file that names the real folder. */
function gitDirOf(root: string): string {
  return resolve(root, /^gitdir: (.+)/.exec(read(join(root, ".git")))?.[1] ?? ".git");
}

/** Git too carries on without a file that it cannot read. */
function read(file: string): string {
  const text = isFile(file) ? told(() => readText(file, LIMITS.configBytes)) : "";
  return text instanceof CouldNotTell ? "" : text;
}
