const { spawn } = require("node:child_process");
const { stripVTControlCharacters } = require("node:util");

const TIMEOUT_MS = 120_000;
/** Node cannot open a pseudo-terminal, and Python's standard library can. The exit code is as a shell gives it. */
const IN_PTY = `
import os, pty, sys
status = pty.spawn(["sh", "-c", 'stty rows 50 cols 160; exec "$@"', "sh", *sys.argv[1:]])
sys.exit(128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))`;

/**
 * Runs a program in a real terminal. `replies` is a list of `[pattern, keys]`: each waits for the screen to show its
 * pattern, and then types. Gives `{ code, screen, raw }`, the latter with the terminal's control sequences.
 */
function runInTerminal(command, args, { cwd, env, replies = [] }) {
  return new Promise((resolve, reject) => {
    const child = spawn("python3", ["-c", IN_PTY, command, ...args], { cwd, env: { ...env, TERM: "xterm" } });
    const waiting = [...replies];
    let raw = "";
    let answered = 0;
    const show = (text) => {
      raw += text;
      if (!waiting[0]?.[0].test(stripVTControlCharacters(raw.slice(answered)))) return;
      answered = raw.length;
      child.stdin.write(waiting.shift()[1]);
    };
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", show);
    // Closing the terminal hangs up on all that runs in it.
    const timer = setTimeout(() => child.kill("SIGKILL"), TIMEOUT_MS);
    child.on("error", reject).on("close", (code) => {
      clearTimeout(timer);
      const screen = stripVTControlCharacters(raw);
      if (code !== null && waiting.length === 0) resolve({ code, screen, raw });
      else reject(new Error(`The terminal never showed ${waiting[0]?.[0] ?? "the program's end"}:\n${screen}`));
    });
  });
}

module.exports = { runInTerminal };
