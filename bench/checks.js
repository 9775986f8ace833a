const path = require("node:path");
const { run, scratchFolder, writeFiles } = require("../test/harness/engine");
const { installEslint } = require("./install");
const { ensure, sideBySide } = require("./measure");
const { sourceProject } = require("./programs");

const node = (args, cwd, env) => run(process.execPath, args, { cwd, env: { ...process.env, ...env } });

function check(command, cwd, { unsafeApplies }) {
  return async (env) => {
    const result = await node([command, "check"], cwd, env);
    const found = Number(/(\d+) mandatory, 0 advisory/.exec(result.stdout)?.[1]);
    ensure(result.code === 1 && found === unsafeApplies, `${unsafeApplies} findings`, result);
  };
}

function written(project) {
  const dir = scratchFolder();
  writeFiles(dir, project.files);
  return dir;
}

async function smallProject({ command }, rounds) {
  const project = sourceProject(5);
  const dir = await installEslint(project.files);
  const eslint = async (env) => {
    const result = await node([path.join("node_modules", "eslint", "bin", "eslint.js"), "**/*.ts"], dir, env);
    ensure(result.code === 0, "ESLint to pass", result);
  };
  const times = await sideBySide({ ours: check(command, dir, project), eslint }, rounds);
  return [
    {
      work: "check, 5 files",
      beside: "ESLint with @pulumi/eslint-plugin",
      most: 0.05,
      pair: [times.ours, times.eslint],
    },
  ];
}

async function largeProject({ command }, rounds) {
  const [small, large] = [sourceProject(200), sourceProject(2000)];
  const dir = written(large);
  const parse = async (env) => {
    const result = await node([require.resolve("./only-parse")], dir, env);
    ensure(result.stdout === "2000\n", "2000 parsed files", result);
  };
  const jobs = { large: check(command, dir, large), small: check(command, written(small), small), parse };
  const times = await sideBySide(jobs, rounds);
  const lines = Object.values(large.files).join("").split("\n").length.toLocaleString("en");
  return [
    {
      work: `check, 2,000 files (${lines} lines)`,
      beside: "only parsing them",
      most: 2,
      mostMegabytes: 400,
      pair: [times.large, times.parse],
    },
    { work: "check, 2,000 files", beside: "200 files", most: 11, pair: [times.large, times.small] },
  ];
}

module.exports = { largeProject, smallProject };
