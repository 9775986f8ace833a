// usage: npm run bench -- [--rounds N] [PART...]
// Prints each time beside its yardstick, and exits with 1 if any is past its bound. docs/performance.md has the method.
const os = require("node:os");
const { parseArgs } = require("node:util");
const { cleanUp } = require("../test/harness/engine");
const { installOurs } = require("./install");
const PARTS = require("./parts");

function readArguments() {
  const { values, positionals } = parseArgs({ options: { rounds: { type: "string" } }, allowPositionals: true });
  const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new Error(`There is no part ${unknown}. The parts are ${Object.keys(PARTS).join(", ")}.`);
  if (!/^[1-9]\d*$/.test(values.rounds ?? "1")) throw new Error("--rounds takes a whole number, 1 or more.");
  return {
    names: positionals.length > 0 ? positionals : Object.keys(PARTS),
    rounds: values.rounds && Number(values.rounds),
  };
}

/**
 * `pair` is two results of `sideBySide`: ours, then the yardstick's. `most` bounds the ratio of their wall times, or
 * with `cpu` that of their CPU times. `mostAdded` bounds their difference, in seconds. `mostMegabytes` bounds
 * our memory.
 */
function printRow({ work, beside, pair: [ours, theirs], cpu = false, ...limits }) {
  const { most = Infinity, mostAdded = Infinity, mostMegabytes = Infinity } = limits;
  const time = ({ seconds, cpuSeconds }) => (cpu ? cpuSeconds : seconds);
  const memory = ({ megabytes }) => (megabytes > 0 ? `, ${megabytes.toFixed(0)} MB` : "");
  const cost = (side) => `${time(side).toFixed(2)} s${cpu ? " CPU" : ""}${memory(side)}`;
  const ratio = time(ours) / time(theirs);
  const holds = ratio <= most && time(ours) - time(theirs) <= mostAdded && ours.megabytes <= mostMegabytes;
  const bounds = [`${most}×`, `+${mostAdded} s`, `${mostMegabytes} MB`].filter((text) => !text.includes("Infinity"));
  const bound = `${bounds.join(", ")}${holds ? "" : " MISSED"}`;
  const cells = [work, cost(ours), beside, cost(theirs), `${ratio.toFixed(ratio < 0.1 ? 3 : 2)}×`, bound];
  console.log(`| ${cells.join(" | ")} |`);
  if (!holds) process.exitCode = 1;
}

async function bench() {
  const { names, rounds } = readArguments();
  const installed = await installOurs();
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}\n`);
  console.log("| Work | Ours | Beside | Theirs | Ratio | At most |\n|---|---|---|---|---|---|");
  for (const name of names) {
    const part = PARTS[name];
    for (const row of await part.measure(installed, rounds ?? part.rounds)) printRow(row);
  }
}

bench()
  .catch((error) => {
    console.error(error.message);
    process.exitCode = 2;
  })
  .finally(cleanUp);
