import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { runCommand } from "../../src/cli/dispatch";

export const ROOT = join(__dirname, "..", "..");
export const BIN = join(ROOT, "dist", "src", "cli", "main.js");

interface RunOptions {
  env?: Record<string, string>;
  /** Whether the output is a terminal. */
  isTTY?: boolean;
  /** With these, even if there are none, the built command runs in a process of its own, which takes half a second. */
  nodeFlags?: string[];
}

/** Runs the command. It gets nothing of this shell's environment, whose proxies would change the results. */
export async function run(cwd: string, args: string[], { env, isTTY, nodeFlags }: RunOptions = {}) {
  const environment = { PATH: process.env.PATH, ...env };
  return nodeFlags ? runBuilt(cwd, [...nodeFlags, BIN, ...args], environment) : runHere(cwd, args, environment, isTTY);
}

function runBuilt(cwd: string, args: string[], env: NodeJS.ProcessEnv) {
  const options = { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 100_000 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { status, stdout, stderr };
}

async function runHere(cwd: string, args: string[], env: NodeJS.ProcessEnv, isTTY?: boolean) {
  const output = { stdout: "", stderr: "" };
  const replaced = [
    jest.replaceProperty(process, "env", env).restore,
    ...["stdout", "stderr"].map((name) => {
      const stream = { isTTY, write: (text: string) => (output[name] += text) };
      return jest.spyOn(process, name, "get").mockReturnValue(stream).mockRestore;
    }),
  ];
  process.chdir(cwd);
  try {
    return { status: await runCommand(args), ...output };
  } finally {
    process.chdir(ROOT);
    for (const restore of replaced) restore();
  }
}

export async function checkJson(cwd: string, args: string[] = [], options?: RunOptions) {
  const result = await run(cwd, ["check", "--format", "json", ...args], options);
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
