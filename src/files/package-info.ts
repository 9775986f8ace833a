import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { upwards } from "./folders";

const ROOT = [...upwards(__dirname)].find((dir) => existsSync(join(dir, "package.json"))) ?? __dirname;

export function packageVersion(): string {
  return (JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string }).version;
}

export function policyPageFile(policyName: string): string {
  return join(ROOT, "docs", "policies", `${policyName}.md`);
}
