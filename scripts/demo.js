// Previews an unsafe example and its corrected twin with the pack, on the real Pulumi CLI and without a cloud account.
// It exits with 1 unless the first is blocked by exactly the four policies, and the second gets no finding.
const path = require("node:path");
const { cleanUp, createProject, ROOT } = require("../test/harness/engine");

const BLOCKERS = ["default-provider-region", "provider-urn-from-output", "resource-in-apply", "time-provider-version"];

async function preview(example) {
  const project = await createProject({ from: path.join(ROOT, example) });
  console.log(`\n$ cd ${example} && pulumi preview --policy-pack ${path.relative(path.join(ROOT, example), ROOT)}\n`);
  const result = await project.preview();
  console.log(tidy(result.output));
  return result;
}

/** Without a terminal Pulumi prints a line for each step. This keeps its report, less its notices about the stand-ins. */
function tidy(output) {
  const report = output.slice(Math.max(output.search(/^Policies:/m), 0));
  return report
    .replace(/^ *warning: using pulumi-\S+ from \$PATH.*\n/gm, "")
    .replace(/^Diagnostics:\n {2}\S.*:\n\n/m, "")
    .trimEnd();
}

async function demo() {
  console.log("This runs the real Pulumi CLI on a temporary file backend. The provider plugins are stand-ins.");

  const unsafe = await preview("examples/typescript/unsafe");
  const blockers = unsafe.violations.filter(({ level }) => level === "mandatory").map(({ policy }) => policy);
  if (unsafe.code === 0 || blockers.sort().join() !== BLOCKERS.join()) {
    throw new Error(`The unsafe example should have been blocked by ${BLOCKERS.join(", ")}.`);
  }
  console.log(`\nBlocked by ${blockers.join(", ")}.`);

  const corrected = await preview("examples/typescript/corrected");
  if (corrected.code !== 0 || corrected.violations.length > 0) {
    throw new Error("The corrected example should have passed without a finding.");
  }
  console.log("\nThe corrected example passes.");
}

demo()
  .catch((error) => {
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  })
  .finally(cleanUp);
