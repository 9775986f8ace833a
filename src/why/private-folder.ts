import { closeSync, mkdtempSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CHUNK_BYTES = 256 * 1024;

/**
 * Where the engine writes its event log and its plan, which hold values in plain text. Only the current user can access
 * it.
 */
export class PrivateFolder {
  private readonly dir = mkdtempSync(join(tmpdir(), "safe-providers-why-"));
  readonly eventLog = join(this.dir, "events");
  readonly planFile = join(this.dir, "plan");
  private readonly descriptor = openSync(this.eventLog, "wx+", 0o600);
  private readonly decoder = new TextDecoder();
  private readonly buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  private isLinked = true;

  constructor() {
    process.on("exit", this.remove);
  }

  /** What the engine has logged since the last call. */
  *newEvents(): Generator<string> {
    for (let size: number; (size = readSync(this.descriptor, this.buffer)) > 0;) {
      this.unlinkLog();
      yield this.decoder.decode(this.buffer.subarray(0, size), { stream: true });
    }
  }

  readonly remove = (): void => {
    process.off("exit", this.remove);
    closeSync(this.descriptor);
    rmSync(this.dir, { recursive: true, force: true });
  };

  /** Unlinks the log once the engine has it open too, so that not even SIGKILL leaves it behind. */
  private unlinkLog(): void {
    if (this.isLinked && process.platform !== "win32") rmSync(this.eventLog, { force: true });
    this.isLinked = false;
  }
}
