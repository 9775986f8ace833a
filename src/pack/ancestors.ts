import { execFile } from "node:child_process";
import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import type { Environment } from "../model/policy";

/** An ancestor of the pack's process. */
export interface Ancestor {
  /** The executable's name, which Linux cuts to 15 characters. */
  readonly command: string;
  readonly cwd: string;
  /** Its absolute path, where that is known and the file is still there. */
  readonly executable?: string;
  /** Its arguments. Outside Linux they are known only for Pulumi, and one that holds a space counts as several. */
  readonly args?: readonly string[];
  /** The environment that it was started with. It is known only for Pulumi, and only on Linux. */
  readonly env?: Environment;
}

interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly command: string;
  readonly path?: string;
}

const MOST_ANCESTORS = 16;
const TOOL_TIMEOUT_MS = 5000;

/** A process and those above it, nearest first, less any whose working folder cannot be read. It never rejects. */
export async function ancestorsOf(pid: number, platform: NodeJS.Platform): Promise<Ancestor[]> {
  if (platform === "win32") return [];
  return platform === "linux" ? fromProc(pid) : fromTools(pid);
}

export function engineAmong<Process extends { command: string }>(ancestors: readonly Process[]): Process | undefined {
  return ancestors.find(({ command }) => command === "pulumi");
}

/** The engine's arguments, also where it was started through a link of another name. */
export function engineArguments(ancestors: readonly Ancestor[]): readonly string[] | undefined {
  return (engineAmong(ancestors) ?? ancestors.find(({ executable = "" }) => basename(executable) === "pulumi"))?.args;
}

function existing(path: string | undefined): string | undefined {
  return path !== undefined && isAbsolute(path) && existsSync(path) ? path : undefined;
}

function lineage(pid: number, lookUp: (pid: number) => ProcessEntry | undefined): ProcessEntry[] {
  const entries: ProcessEntry[] = [];
  for (let entry = lookUp(pid); entry && entries.length < MOST_ANCESTORS; entry = lookUp(entry.parent)) {
    entries.push(entry);
    if (entry.parent === 0) break;
  }
  return entries;
}

function fromProc(pid: number): Ancestor[] {
  return lineage(pid, readStat).flatMap(({ pid, command }) => {
    const cwd = ifReadable(() => readlinkSync(`/proc/${pid}/cwd`));
    const executable = existing(ifReadable(() => readlinkSync(`/proc/${pid}/exe`)));
    const args = ifReadable(() => readFileSync(`/proc/${pid}/cmdline`, "utf8"))
      ?.split("\0")
      .slice(1, -1);
    const env = engineAmong([{ command }]) && readEnvironment(pid);
    return cwd === undefined ? [] : [{ command, cwd, executable, args, env }];
  });
}

function readEnvironment(pid: number): Environment | undefined {
  const entries = ifReadable(() => readFileSync(`/proc/${pid}/environ`, "utf8"))?.matchAll(/([^=\0]+)=([^\0]*)\0/g);
  return entries && Object.fromEntries([...entries].map(([, name = "", value]) => [name, value]));
}

function readStat(pid: number): ProcessEntry | undefined {
  // The line reads `pid (command) state parent …`, and the command may itself hold spaces and brackets.
  const match = /^\d+ \((.*)\) \S (\d+) /s.exec(ifReadable(() => readFileSync(`/proc/${pid}/stat`, "utf8")) ?? "");
  return match ? { pid, command: match[1] ?? "", parent: Number(match[2]) } : undefined;
}

/** Another user's process cannot be read, and any process may end while we look. */
function ifReadable(read: () => string): string | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

async function fromTools(pid: number): Promise<Ancestor[]> {
  const table = parseProcessTable(await outputOf("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "comm="]));
  const entries = lineage(pid, (id) => table.get(id));
  if (entries.length === 0) return [];
  const pids = entries.map((entry) => entry.pid).join(",");
  const engine = engineAmong(entries);
  const [listing, args] = await Promise.all([
    outputOf("lsof", ["-a", "-d", "cwd", "-p", pids, "-Fpn", "-n", "-P", "-w"]),
    engine && argumentsOfEngine(engine.pid),
  ]);
  const folders = parseWorkingFolders(listing);
  return entries.flatMap(({ pid, command, path }) => {
    const cwd = folders.get(pid);
    return cwd === undefined
      ? []
      : [{ command, cwd, executable: existing(path), args: pid === engine?.pid ? args : undefined }];
  });
}

/** `ps` joins the program and its arguments with spaces, and the program's folder may hold some too. */
async function argumentsOfEngine(pid: number): Promise<string[] | undefined> {
  const line = await outputOf("ps", ["-ww", "-o", "args=", "-p", String(pid)]);
  return /(?:^|\/)pulumi (.*)/.exec(line)?.[1]?.split(" ");
}

/** Whatever a tool printed. `lsof` fails when it cannot read one of the processes, and still prints the others. */
function outputOf(tool: string, args: readonly string[]): Promise<string> {
  // macOS keeps lsof in /usr/sbin, which CI jobs and editors often leave off the PATH.
  const env = { PATH: "/usr/sbin:/usr/bin:/bin:/usr/local/sbin:/usr/local/bin", LC_ALL: "C" };
  return new Promise((resolve) => {
    execFile(tool, args, { env, timeout: TOOL_TIMEOUT_MS, maxBuffer: 2 ** 24 }, (_error, stdout) => resolve(stdout));
  });
}

function parseProcessTable(output: string): Map<number, ProcessEntry> {
  const rows = [...output.matchAll(/^ *(\d+) +(\d+) +(.*)$/gm)];
  return new Map(
    rows.map(([, pid, parent, path = ""]) => [
      Number(pid),
      { pid: Number(pid), parent: Number(parent), command: basename(path.trim()), path: path.trim() },
    ]),
  );
}

function parseWorkingFolders(output: string): Map<number, string> {
  const folders = new Map<number, string>();
  let pid = 0;
  for (const line of output.split("\n")) {
    if (line.startsWith("p")) pid = Number(line.slice(1));
    if (line.startsWith("n")) folders.set(pid, unescapeBytes(line.slice(1)));
  }
  return folders;
}

/** In the C locale, `lsof` writes each byte outside ASCII as `\xNN`. */
function unescapeBytes(path: string): string {
  return path.replace(/(?:\\x[0-9a-f]{2})+/g, (bytes) => Buffer.from(bytes.replaceAll("\\x", ""), "hex").toString());
}
