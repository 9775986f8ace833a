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
