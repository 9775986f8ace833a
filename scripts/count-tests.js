// Prints one line for several runs of the same suite, from the files that `jest --json` wrote.
// A test counts once, and as passed only if every run passed it. A test file that could not run counts as a failure.
const fs = require("node:fs");

const outcomes = new Map();
const record = (key, passed) => outcomes.set(key, passed && outcomes.get(key) !== false);

for (const file of process.argv.slice(2)) {
  if (!fs.existsSync(file)) {
    console.error(`A test run left no results in ${file}.`);
    record(file, false);
    continue;
  }
  for (const { name, status, assertionResults } of JSON.parse(fs.readFileSync(file, "utf8")).testResults) {
    assertionResults.forEach((test, index) => record(`${name} ${index}`, test.status === "passed"));
    if (status === "failed" && assertionResults.every((test) => test.status === "passed")) record(name, false);
  }
}

const passed = [...outcomes.values()].filter(Boolean).length;
const failed = outcomes.size - passed;
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
