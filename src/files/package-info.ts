import { readFileSync } from "node:fs";
import { join } from "node:path";

/** This file runs from dist/src/files. */
const ROOT = join(__dirname, "..", "..", "..");

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string }).version;
}

export function policyPageFile(policyName: string): string {
  return join(ROOT, "docs", "policies", `${policyName}.md`);
}
