import { accessSync, chmodSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { describeSystemError, InputError } from "./input-error";

/** Replaces a file's content all at once or not at all. A link stays one. Throws an InputError. */
export function writeAtomically(file: string, content: string | Buffer): void {
  try {
    const old = statSync(file, { throwIfNoEntry: false });
    // Renaming would pass over the file's own permissions.
    if (old) accessSync(file, constants.W_OK);
    const target = old ? realpathSync(file) : file;
    const draft = `${target}.${process.pid}-${Date.now()}.tmp`;
    try {
      writeFileSync(draft, content, { flag: "wx", flush: true, mode: old?.mode });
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
