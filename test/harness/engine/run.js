const { execFileSync, spawn } = require("node:child_process");

const DEFAULT_TIMEOUT_MS = 180_000;

/**
 * Runs a program to its end and gives `{ code, stdout, stderr, output }`. It rejects only when the program cannot start
 * or runs out of time, and then ends all that the program started: a hung engine must not outlive its test.
 */
function run(command, args, { cwd, env, timeoutMs = DEFAULT_TIMEOUT_MS, onStart } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    const result = { code: null, stdout: "", stderr: "", output: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        result[stream] += text;
        result.output += text;
      });
    }
    const timer = setTimeout(() => {
      endTree(child.pid);
      reject(new Error(`${[command, ...args].join(" ")} did not end within ${timeoutMs / 1000} s:\n${result.output}`));
    }, timeoutMs);
    child.on("spawn", () => onStart?.(child.pid));
    child.on("error", (error) => {
      clearTimeout(timer);
      reject(error);
    });
    child.on("close", (code) => {
      clearTimeout(timer);
      resolve({ ...result, code });
    });
  });
}

/** As `run`, for a step that has to succeed. */
async function mustRun(command, args, options) {
  const result = await run(command, args, options);
  if (result.code !== 0) {
    throw new Error(`${[command, ...args].join(" ")} exited with ${result.code}:\n${result.output}`);
  }
  return result;
}

/** Pulumi puts each plugin in a process group of its own, so only the parent links lead to them all. */
function endTree(root) {
  const table = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
  const pairs = table.map((row) => row.trim().split(/\s+/).map(Number));
  const tree = [root];
  for (const parent of tree) {
    tree.push(...pairs.filter(([, ppid]) => ppid === parent).map(([pid]) => pid));
  }
  for (const pid of tree) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It ended by itself in the meantime.
    }
  }
}

module.exports = { run, mustRun };
