// Jobs for `sideBySide` that run the command, or what it is measured beside.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { run, scratchFolder, writeFiles } = require("../test/harness/engine");
const { ensure } = require("./measure");

/**
 * Runs Node, and adds `cpuSeconds` to the result: the user and system time of all its threads and children. The shell
 * tells that, since V8's compiler threads go on after a process's last line of JavaScript.
 */
async function node(args, cwd, env) {
  const file = path.join(scratchFolder(), "times");
  const script = 'file=$1; shift; "$@"; code=$?; times >"$file"; exit $code';
  const options = { cwd, env: { ...process.env, ...env }, timeoutMs: 900_000 };
  const result = await run("sh", ["-c", script, "sh", file, process.execPath, ...args], options);
  const ofChildren = fs.readFileSync(file, "utf8").split("\n")[1].replaceAll(",", ".");
  const [user, system] = Array.from(ofChildren.matchAll(/(\d+)m([\d.]+)s/g), ([, min, sec]) => min * 60 + Number(sec));
  return { ...result, cpuSeconds: user + system };
}

/** A new repository with these files. */
function written(files) {
  const dir = scratchFolder();
  writeFiles(dir, files);
  execFileSync("git", ["init", "--quiet"], { cwd: dir });
  return dir;
}

/** The run must have this many mandatory findings and, if that is given, this many advisory ones. */
function check(command, cwd, { mandatory = 0, advisory, paths = [] }) {
  return async (env) => {
    const result = await node([command, "check", ...paths], cwd, env);
    const counts = /\b([\d,]+) mandatory, ([\d,]+) advisory/.exec(result.stdout) ?? [];
    const [blocking, others] = counts.slice(1).map((count) => Number(count.replaceAll(",", "")));
    ensure(
      result.code === (mandatory > 0 ? 1 : 0) && blocking === mandatory,
      `${mandatory} mandatory findings`,
      result,
    );
    ensure(advisory === undefined || others === advisory, `${advisory} advisory findings`, result);
    return result;
  };
}

function onlyParse({ grammar, extension }, cwd, count) {
  return async (env) => {
    const result = await node([require.resolve("./only-parse"), grammar, extension], cwd, env);
    ensure(result.stdout === `${count}\n`, `${count} parsed files`, result);
    return result;
  };
}

module.exports = { check, node, onlyParse, written };
