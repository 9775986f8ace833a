import { spawnSync } from "node:child_process";
import { join } from "node:path";

export const ROOT = join(__dirname, "..", "..");
export const BIN = join(ROOT, "dist", "src", "cli", "main.js");

interface RunOptions {
  env?: Record<string, string>;
  nodeFlags?: string[];
}

/** Runs the built command. It gets nothing of this shell's environment, whose proxies would change the results. */
export function run(cwd: string, args: string[], { env, nodeFlags = [] }: RunOptions = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, BIN, ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 100_000,
  });
  return { status, stdout, stderr };
}

export function checkJson(cwd: string, args: string[] = [], options?: RunOptions) {
  const result = run(cwd, ["check", "--format", "json", ...args], options);
  return { ...result, report: JSON.parse(result.stdout) };
}

export function places(findings: { policy: string; file: string; line: number }[]) {
  return findings.map(({ policy, file, line }) => `${policy} ${file}:${line}`);
}

export const STACK_TRACE = /^\s+at .*:\d+:\d+/m;

export const PREAMBLE = `import * as aws from "@pulumi/aws";
const logs = new aws.s3.Bucket("logs");
`;

/** Has one resource-in-apply finding, at 3:9. */
export const UNSAFE = `${PREAMBLE}logs.id.apply((id) => new aws.s3.BucketPolicy("read", { bucket: id }));\n`;

/** The files of a Node.js project in `dir`, which is empty or ends in a slash. */
export function project(dir: string, program: string, name = dir.replace(/\W/g, "") || "shop") {
  return {
    [`${dir}Pulumi.yaml`]: `name: ${name}\nruntime: nodejs\n`,
    [`${dir}Pulumi.dev.yaml`]: "config:\n  aws:region: eu-west-1\n",
    [`${dir}index.ts`]: program,
  };
}
