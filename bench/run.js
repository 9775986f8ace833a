// usage: npm run bench [-- small-stack large-stack small-project large-project]
// Prints each time beside its yardstick, and exits with 1 if any is past its bound. docs/performance.md has the method.
const os = require("node:os");
const { cleanUp } = require("../test/harness/engine");
const { largeProject, smallProject } = require("./checks");
const { installOurs } = require("./install");
const { largeStack, smallStack } = require("./previews");

/** Short runs are noisier, so they get more rounds. */
const SUITES = {
  "small-stack": { measure: smallStack, rounds: 11 },
  "large-stack": { measure: largeStack, rounds: 3 },
  "small-project": { measure: smallProject, rounds: 5 },
  "large-project": { measure: largeProject, rounds: 5 },
};

const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;

async function bench(names) {
  const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown) throw new Error(`There is no suite ${unknown}. The suites are ${Object.keys(SUITES).join(", ")}.`);
  const installed = await installOurs();
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}\n`);
  console.log("| Work | Ours | Beside | Theirs | Ratio | At most |\n|---|---|---|---|---|---|");
  for (const name of names) {
    const { measure, rounds } = SUITES[name];
    for (const { work, beside, most, mostMegabytes = Infinity, pair } of await measure(installed, rounds)) {
      const [ours, theirs] = pair;
      const ratio = ours.seconds / theirs.seconds;
      const holds = ratio <= most && ours.megabytes <= mostMegabytes;
      const bound = `${most}×${mostMegabytes < Infinity ? `, ${mostMegabytes} MB` : ""}${holds ? "" : " MISSED"}`;
      console.log(
        `| ${[work, cost(ours), beside, cost(theirs), `${ratio.toFixed(ratio < 0.1 ? 3 : 2)}×`, bound].join(" | ")} |`,
      );
      if (!holds) process.exitCode = 1;
    }
  }
}

bench(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES))
  .catch((error) => {
    console.error(error.message);
    process.exitCode = 2;
  })
  .finally(cleanUp);
