const fs = require("node:fs");
const path = require("node:path");

/**
 * Runs a project's real CLI under another name, so that the pack takes `pulumi` from PATH, and puts a shell script
 * there as a stand-in. Without a script there is no `pulumi` to be found.
 */
function exportWith(project, script) {
  const folder = path.join(project.scratch, "other-cli");
  const [renamed, standIn] = ["engine", "pulumi"].map((name) => path.join(folder, name));
  if (project.cli !== renamed) {
    fs.mkdirSync(folder);
    fs.symlinkSync(project.cli, renamed);
    project.cli = renamed;
    const others = project.env.PATH.split(path.delimiter).filter((each) => !fs.existsSync(path.join(each, "pulumi")));
    project.env.PATH = [folder, ...others].join(path.delimiter);
    // Node may have stood beside the CLI.
    fs.symlinkSync(process.execPath, path.join(folder, "node"));
  }
  fs.rmSync(standIn, { force: true });
  if (script !== undefined) fs.writeFileSync(standIn, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

module.exports = { exportWith };
