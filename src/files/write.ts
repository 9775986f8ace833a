import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { describeSystemError, InputError } from "./input-error";

/**
 * Replaces a file's content all at once or not at all. A symbolic link is kept, and its target replaced. Throws an
 * InputError.
 */
export function writeAtomically(file: string, content: string | Buffer): void {
  try {
    const old = statSync(file, { throwIfNoEntry: false });
    // A rename ignores the file's permissions, and `access` always succeeds for root, so the mode is checked too.
    if (old && (old.mode & 0o222) === 0) throw new Error("it is read-only");
    if (old) accessSync(file, constants.W_OK);
    const target = old ? realpathSync(file) : file;
    if (!old) mkdirSync(dirname(file), { recursive: true });
    const draft = `${target}.${process.pid}-${Date.now()}.tmp`;
    try {
      writeFileSync(draft, content, { flag: "wx", flush: true, mode: old?.mode });
      // Under root, keep the file's owner. No other user is allowed to set it.
      if (old && process.getuid?.() === 0) chownSync(draft, old.uid, old.gid);
      if (old) chmodSync(draft, old.mode);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch (error) {
    throw new InputError(file, `cannot be written: ${describeSystemError(error)}`);
  }
}

/** Throws an InputError. */
export function removeFile(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch (error) {
    throw new InputError(file, `cannot be removed: ${describeSystemError(error)}`);
  }
}
