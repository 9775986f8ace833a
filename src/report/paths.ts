import { relative, sep } from "node:path";
import type { InputError } from "../files/input-error";
import type { Location } from "../model/location";
import { printable } from "./terminal";

/** A path as every report gives it: relative to the working folder, with forward slashes. */
export function displayPath(file: string, from = process.cwd()): string {
  return relative(from, file).split(sep).join("/") || ".";
}

export function displayLocation({ file, line, column }: Location): string {
  return printable(`${displayPath(file)}:${line}:${column}`);
}

/** GitHub finds files from the repository's root, also when a step runs in a folder below it. */
export function repositoryRoot(): string {
  const workspace = process.env.GITHUB_WORKSPACE;
  return workspace && `${process.cwd()}${sep}`.startsWith(`${workspace}${sep}`) ? workspace : process.cwd();
}

export function describeInputError({ file, line, reason }: InputError): string {
  return `${displayPath(file)}${line === undefined ? "" : `:${line}`}: ${reason}`;
}
