import { sep } from "node:path";
import { displayPath } from "../files/paths";
import type { Location } from "../model/location";
import { printable } from "../model/text";

export function displayLocation({ file, line, column }: Location): string {
  return printable(`${displayPath(file)}:${line}:${column}`);
}

/** GitHub and GitLab find files from the repository's root, also when a step runs in a folder below it. */
export function repositoryRoot(): string {
  const workspace = process.env.GITHUB_WORKSPACE || process.env.CI_PROJECT_DIR;
  return workspace && `${process.cwd()}${sep}`.startsWith(`${workspace}${sep}`) ? workspace : process.cwd();
}
