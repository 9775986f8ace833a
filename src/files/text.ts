import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";
import { InputError } from "./input-error";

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

/**
 * Reads a text file however it was saved: UTF-8 or UTF-16, with or without a BOM. Every line ends in `\n`.
 * Throws an InputError for a file that is unreadable, binary or larger than `maxBytes`.
 */
export function readText(file: string, maxBytes: number): string {
  const text = decode(readBytes(file, maxBytes));
  if (isBinary(text)) throw new InputError(file, "is binary, not text");
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function readBytes(file: string, maxBytes: number): Buffer {
  let descriptor: number | undefined;
  try {
    // Without O_NONBLOCK, opening a named pipe waits for a writer.
    descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
    const stats = fstatSync(descriptor);
    if (stats.isDirectory()) throw new InputError(file, "is a folder, not a file");
    if (!stats.isFile()) throw new InputError(file, "is not a regular file");
    if (stats.size > maxBytes) throw new InputError(file, `is larger than the limit of ${maxBytes / 2 ** 20} MB`);
    return readFileSync(descriptor);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(file, describeSystemError(error));
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** TextDecoder drops the BOM that tells the encoding. */
function decode(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  return new TextDecoder(mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8").decode(bytes);
}

/** Text may hold a stray control character, or Latin-1 letters that do not decode. Binary data is full of both. */
function isBinary(text: string): boolean {
  // eslint-disable-next-line no-control-regex -- control characters are what we look for
  const control = /[\0-\x08\x0e-\x19\x1c-\x1f]/g;
  const allowed = text.length / 100;
  let count = 0;
  while (control.test(text)) if (++count > allowed) return true;
  return false;
}
