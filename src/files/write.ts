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

/** Replaces a file's content all at once or not at all. A link stays one. Throws an InputError. */
export function writeAtomically(file: string, content: string | Buffer): void {
  try {
    const old = statSync(file, { throwIfNoEntry: false });
    // Renaming would pass over the file's own permissions, and root has access to all.
    if (old && (old.mode & 0o222) === 0) throw new Error("it is read-only");
    if (old) accessSync(file, constants.W_OK);
    const target = old ? realpathSync(file) : file;
    if (!old) mkdirSync(dirname(file), { recursive: true });
    const draft = `${target}.${process.pid}-${Date.now()}.tmp`;
    try {
      writeFileSync(draft, content, { flag: "wx", flush: true, mode: old?.mode });
      // Only root can give a file away, and only root would take it from its owner unawares.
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
