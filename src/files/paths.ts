import { relative, sep } from "node:path";
import type { InputError } from "./input-error";

/** A path as reports, baselines and exemptions spell it: relative, and with forward slashes on every system. */
export function displayPath(file: string, from = process.cwd()): string {
  return relative(from, file).split(sep).join("/") || ".";
}

export function describeInputError({ file, line, reason }: InputError): string {
  return `${displayPath(file)}${line === undefined ? "" : `:${line}`}: ${reason}`;
}
