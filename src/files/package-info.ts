import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const ABOVE_SRC = join(__dirname, "..", "..");
/** The package's own folder, which is also the policy pack's. */
export const ROOT = basename(ABOVE_SRC) === "dist" ? dirname(ABOVE_SRC) : ABOVE_SRC;

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string }).version;
}

export function policyPageFile(policyName: string): string {
  return join(ROOT, "docs", "policies", `${policyName}.md`);
}
