import { basename, dirname, join, resolve } from "node:path";
import { CouldNotTell, type Told, told } from "../model/could-not-tell";
import { isWithin } from "./folders";
import { git, type Repository, repositoryAt } from "./git";
import { type Blob, Blobs } from "./git-blobs";
import { describeSystemError, InputError, tooLarge } from "./input-error";
import { disk, type Entry, type Tree } from "./tree";

interface File {
  readonly blob: Blob;
  readonly blobs: Blobs;
  readonly isLink: boolean;
}

interface Folder {
  readonly names: string[];
  /** A submodule's commit, until it is loaded. */
  submodule?: string;
  fault?: CouldNotTell;
}

const [FOLDER, LINK, SUBMODULE] = ["040000", "120000", "160000"];
const MOST_LINKS = 40;

/**
 * A commit as a Tree, at the paths of its working tree, read from git's objects alone. Paths outside the repository are
 * read from the disk. `commit` is an ID from `headOf` or `mergeBaseWith`.
 */
export function commitTree(repository: Repository, commit: string): Told<Tree> {
  return told(() => new CommitTree(repository, commit));
}

class CommitTree implements Tree {
  readonly isCommit = true;
  private readonly root: string;
  private readonly nodes = new Map<string, File | Folder>();

  constructor(repository: Repository, commit: string) {
    this.root = repository.root;
    this.load(repository, commit);
  }

  stat(path: string): ReturnType<Tree["stat"]> {
    const parent = this.follow(dirname(path));
    if (typeof parent !== "string") return undefined;
    const here = join(parent, basename(path));
    const real = this.follow(here);
    if (typeof real === "string" && !this.holds(real)) return disk.stat(real);
    if (!this.holds(here) && typeof real !== "string") return disk.stat(here);
    // Where a link leads nowhere, this is the link itself.
    const node = this.nodes.get(typeof real === "string" ? real : here);
    return node && ("names" in node ? { isFolder: true } : { isFolder: false, stamp: node.blob.id });
  }

  list(folder: string): Entry[] {
    const real = this.realPath(folder);
    const node = this.nodes.get(real);
    if (!node) return disk.list(folder);
    if (!("names" in node)) throw failure(folder, "ENOTDIR");
    if (node.fault) throw new InputError(folder, node.fault.message);
    return node.names.map((name) => {
      const child = this.nodes.get(join(real, name)) ?? node;
      return { name, isDirectory: () => "names" in child, isSymbolicLink: () => "isLink" in child && child.isLink };
    });
  }

  read(file: string, maxBytes: number): Buffer {
    const node = this.nodes.get(this.realPath(file));
    if (!node) return disk.read(file, maxBytes);
    if ("names" in node) throw failure(file, "EISDIR");
    const bytes = told(() => (node.blobs.sizeOf(node.blob) > maxBytes ? undefined : node.blobs.read(node.blob)));
    if (bytes instanceof CouldNotTell) throw new InputError(file, bytes.message);
    if (!bytes) throw tooLarge(file, maxBytes);
    return bytes;
  }

  realPath(path: string): string {
    const real = this.follow(path);
    if (typeof real !== "string") throw failure(path, real.code);
    return real;
  }

  private holds(path: string): boolean {
    return isWithin(path, this.root);
  }

  /** The path without links, or the code that the file system would fail with. */
  private follow(path: string, links = { left: MOST_LINKS }): string | { code: string } {
    if (path === this.root || path === dirname(path)) return path;
    const known = this.nodes.get(path);
    const parent = known ? dirname(path) : this.follow(dirname(path), links);
    if (typeof parent !== "string") return parent;
    const here = known ? path : join(parent, basename(path));
    if (!this.holds(here)) {
      const real = told(() => disk.realPath(here));
      if (real instanceof CouldNotTell) return { code: "ENOENT" };
      return this.holds(real) ? this.follow(real, links) : real;
    }
    const node = this.nodes.get(here);
    if (!node) return { code: "ENOENT" };
    if ("names" in node) this.loadSubmodule(here, node);
    if ("names" in node || !node.isLink) return here;
    if (--links.left < 0) return { code: "ELOOP" };
    const target = told(() => node.blobs.read(node.blob).toString());
    return target instanceof CouldNotTell ? { code: "ENOENT" } : this.follow(resolve(parent, target), links);
  }

  private load(repository: Repository, commit: string): void {
    const { root } = repository;
    const listing = git(repository, ["ls-tree", "-r", "-t", "-z", "--full-tree", commit]).toString();
    const blobs = new Blobs(repository);
    // Readers that search upwards stop at the folder that holds `.git`.
    this.nodes.set(root, { names: [".git"] }).set(join(root, ".git"), { names: [] });
    for (const [, mode, id = "", name = ""] of listing.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)) {
      const path = join(root, name);
      const parent = this.nodes.get(dirname(path));
      if (!parent || !("names" in parent) || this.nodes.has(path)) continue;
      parent.names.push(basename(path));
      if (mode === FOLDER || mode === SUBMODULE)
        this.nodes.set(path, { names: [], submodule: mode === SUBMODULE ? id : undefined });
      else this.nodes.set(path, { blob: blobs.add(id, name), blobs, isLink: mode === LINK });
    }
  }

  /** A submodule that is not checked out stays empty, as it is in the working tree. */
  private loadSubmodule(path: string, folder: Folder): void {
    const commit = folder.submodule;
    folder.submodule = undefined;
    if (commit === undefined || !disk.stat(join(path, ".git"))) return;
    const loaded = told(() => this.load(repositoryAt(path), commit));
    if (loaded instanceof CouldNotTell) folder.fault = loaded;
  }
}

function failure(path: string, code: string): InputError {
  return new InputError(path, describeSystemError({ code }));
}
