import { CouldNotTell } from "../model/could-not-tell";

/** A file of the user's that cannot be used. It is shown as `file:line: reason`, never as a stack trace. */
export class InputError extends CouldNotTell {
  override readonly name = "InputError";

  /** `reason` must not quote the file's content, which may be secret. */
  constructor(
    readonly file: string,
    readonly reason: string,
    readonly line?: number,
  ) {
    super(`${file}${line === undefined ? "" : `:${line}`}: ${reason}`);
  }
}

const SYSTEM_ERRORS: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder",
  ENOTDIR: "no such file or folder",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EISDIR: "is a folder, not a file",
  ELOOP: "is a loop of symbolic links",
  ENAMETOOLONG: "the path is too long",
};

/** Words for an error from the file system. */
export function describeSystemError(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  return SYSTEM_ERRORS[code ?? ""] ?? message;
}

export function tooLarge(file: string, maxBytes: number): InputError {
  return new InputError(file, `is larger than the limit of ${maxBytes / 2 ** 20} MB`);
}
