const path = require("node:path");
const { installEslint } = require("./install");
const { check, node } = require("./jobs");
const { typescript } = require("./languages");
const { range } = require("./languages/layout");
const { ensure, sideBySide } = require("./measure");

async function smallProject({ command }, rounds) {
  const dir = await installEslint(typescript.project(range(3)));
  const eslint = async (env) => {
    const result = await node([path.join("node_modules", "eslint", "bin", "eslint.js"), "**/*.ts"], dir, env);
    ensure(result.code === 0, "ESLint to pass", result);
  };
  const times = await sideBySide({ ours: check(command, dir, { mandatory: 1 }), eslint }, rounds);
  const pair = [times.ours, times.eslint];
  return [{ work: "check, 5 files", beside: "ESLint with @pulumi/eslint-plugin", most: 0.05, pair }];
}

module.exports = { smallProject };
