const fs = require("node:fs");
const path = require("node:path");
const { scratchFolder } = require("../test/harness/engine");

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * Runs some jobs in turn, round after round, so that a change in the machine's load falls on all alike. A first round
 * only warms caches, unless there is to be just one. A job is given the variables that record its memory, and may
 * return its `cpuSeconds`. Gives `{ seconds, cpuSeconds, megabytes }` for each: the median times, and the peak.
 */
async function sideBySide(jobs, rounds) {
  const file = path.join(scratchFolder(), "memory");
  const env = {
    NODE_OPTIONS: `--require ${JSON.stringify(require.resolve("./peak-memory"))}`,
    BENCH_MEMORY_FILE: file,
    // Node reads these certificates at every start, which would pad both sides of each ratio.
    NODE_EXTRA_CA_CERTS: undefined,
  };
  const samples = Object.entries(jobs).map(([name, job]) => ({ name, job, seconds: [], cpu: [], kilobytes: [] }));
  for (let round = rounds === 1 ? 1 : 0; round <= rounds; round++) {
    for (const { job, seconds, cpu, kilobytes } of samples) {
      fs.writeFileSync(file, "");
      const start = performance.now();
      const result = await job(env);
      if (round === 0) continue;
      seconds.push((performance.now() - start) / 1000);
      cpu.push(result?.cpuSeconds);
      kilobytes.push(...fs.readFileSync(file, "utf8").split("\n").map(Number));
    }
  }
  return Object.fromEntries(
    samples.map(({ name, seconds, cpu, kilobytes }) => [
      name,
      {
        seconds: median(seconds),
        cpuSeconds: median(cpu),
        megabytes: kilobytes.reduce((a, b) => Math.max(a, b)) / 1024,
      },
    ]),
  );
}

/** A fast run that did not do the work proves nothing, so every job checks its own result. */
function ensure(condition, what, { output }) {
  if (!condition) throw new Error(`Expected ${what}, but got:\n${output.slice(-3000)}`);
}

module.exports = { ensure, sideBySide };
