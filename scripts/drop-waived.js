// Removes the waived findings from a SARIF file, for action.yml. GitHub's code scanning ignores `suppressions`, and would
// open an alert for each: https://github.com/github/codeql-action/issues/1230
const fs = require("node:fs");

const file = process.argv[2];
const log = JSON.parse(fs.readFileSync(file, "utf8"));
for (const run of log.runs) run.results = run.results.filter(({ suppressions }) => suppressions.length === 0);
fs.writeFileSync(file, JSON.stringify(log));
