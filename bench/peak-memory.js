// Preloaded into the measured Node process, which is the command itself or the pack under Pulumi.
const fs = require("node:fs");

const { BENCH_MEMORY_FILE, BENCH_MEMORY_OF = "" } = process.env;

if (BENCH_MEMORY_FILE && process.argv.join(" ").includes(BENCH_MEMORY_OF)) {
  const record = () => fs.appendFileSync(BENCH_MEMORY_FILE, `${process.resourceUsage().maxRSS}\n`);
  process.on("exit", record);
  // Pulumi kills a pack when it is done with it.
  setInterval(record, 100).unref();
}
