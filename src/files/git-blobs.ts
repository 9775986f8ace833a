import { extname } from "node:path";
import { git, GitError, type Repository } from "./git";

/** A file's content in a repository. Its batch is the IDs that are fetched with it. */
export interface Blob {
  readonly id: string;
  readonly batch: readonly string[];
}

const BATCH_FILES = 256;
/** A larger file is fetched only when it is asked for. */
const BATCHED_BYTES = 128 * 1024;
const KEPT_BYTES = 64 * 2 ** 20;

/**
 * Reads blobs a batch at a time. A batch holds neighbouring files with one extension, which tend to be read together.
 */
export class Blobs {
  private readonly filling = new Map<string, string[]>();
  private readonly sizes = new Map<string, number>();
  private readonly contents = new Map<string, Buffer>();
  private keptBytes = 0;

  constructor(private readonly repository: Repository) {}

  add(id: string, name: string): Blob {
    const last = this.filling.get(extname(name));
    const batch = last && last.length < BATCH_FILES ? last : [];
    this.filling.set(extname(name), batch);
    batch.push(id);
    return { id, batch };
  }

  /** Throws a GitError, as `read` does. */
  sizeOf({ id, batch }: Blob): number {
    if (!this.sizes.has(id)) {
      for (const [, each = "", size] of this.catFile("--batch-check", batch)
        .toString()
        .matchAll(/^(\w+) blob (\d+)$/gm)) {
        this.sizes.set(each, Number(size));
      }
    }
    return this.sizes.get(id) ?? missing();
  }

  read(blob: Blob): Buffer {
    const isSmall = (id: string): boolean => (this.sizes.get(id) ?? Infinity) <= BATCHED_BYTES;
    if (!this.contents.has(blob.id))
      this.fetch(this.sizeOf(blob) > BATCHED_BYTES ? [blob.id] : blob.batch.filter(isSmall));
    return this.contents.get(blob.id) ?? missing();
  }

  private fetch(ids: readonly string[]): void {
    if (this.keptBytes > KEPT_BYTES) {
      this.contents.clear();
      this.keptBytes = 0;
    }
    const output = this.catFile("--batch", ids);
    this.keptBytes += output.length;
    let end = -1;
    for (const id of ids) {
      // For each blob, git prints a header line, the bytes and a newline.
      const start = output.indexOf("\n", end + 1) + 1;
      end = start + (this.sizes.get(id) ?? 0);
      this.contents.set(id, output.subarray(start, end));
    }
  }

  private catFile(mode: string, ids: readonly string[]): Buffer {
    return git(this.repository, ["cat-file", mode], { input: `${ids.join("\n")}\n` });
  }
}

function missing(): never {
  throw new GitError("failed", "this clone lacks its content");
}
