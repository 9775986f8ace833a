const fs = require("node:fs");
const path = require("node:path");
const { scratchFolder } = require("../test/harness/engine");

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Runs some jobs in turn, round after round, so that a change in the machine's load falls on all alike. The first round
 * only warms caches. A job is given the variables that record its memory. Gives `{ seconds, megabytes }` for each.
 */
async function sideBySide(jobs, rounds) {
  const file = path.join(scratchFolder(), "memory");
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(require.resolve("./peak-memory"))}`,
    BENCH_MEMORY_FILE: file,
    // Node reads these certificates at every start, which would pad both sides of each ratio.
    NODE_EXTRA_CA_CERTS: undefined,
  };
  const samples = Object.entries(jobs).map(([name, job]) => ({ name, job, seconds: [], kilobytes: [] }));
  for (let round = 0; round <= rounds; round++) {
    for (const { job, seconds, kilobytes } of samples) {
      fs.writeFileSync(file, "");
      const start = performance.now();
      await job(env);
      if (round === 0) continue;
      seconds.push((performance.now() - start) / 1000);
      kilobytes.push(...fs.readFileSync(file, "utf8").split("\n").map(Number));
    }
  }
  return Object.fromEntries(
    samples.map(({ name, seconds, kilobytes }) => [
      name,
      { seconds: median(seconds), megabytes: kilobytes.reduce((a, b) => Math.max(a, b)) / 1024 },
    ]),
  );
}

/** A fast run that did not do the work proves nothing, so every job checks its own result. */
function ensure(condition, what, { output }) {
  if (!condition) throw new Error(`Expected ${what}, but got:\n${output.slice(-3000)}`);
}

module.exports = { ensure, sideBySide };
