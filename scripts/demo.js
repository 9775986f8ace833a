// Shows the pack at work, on the real Pulumi CLI and without a cloud account: it explains and stops a changed region on a
// deployed stack, and previews an unsafe example and its corrected twin. It exits with 1 if any step ends otherwise than
// it should.
const path = require("node:path");
const { cleanUp, createProject, ROOT, run } = require("../test/harness/engine");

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

/** Runs a step as a user would type it, and gives its result. */
async function step(command, perform) {
  console.log(`\n$ ${command}`);
  const result = await perform();
  if (result.violations) console.log(`\n${tidy(result.output)}`);
  return result;
}

async function changedRegion() {
  const project = await createProject({ from: path.join(ROOT, "examples/incidents/lost-region") });
  const type = (command) => step(command, () => project.must(command.split(" ").slice(1)));
  const up = () => step("pulumi up --skip-preview --policy-pack <this clone>", () => project.up());

  console.log("\nA stack is deployed in us-east-1.");
  await type("pulumi config set aws:region us-east-1");
  if ((await up()).code !== 0) throw new Error("The first deployment should have passed.");

  console.log("\nSomeone changes its region.");
  await type("pulumi config set aws:region us-west-2");

  console.log("\nA preview would now replace both buckets. This tells why.");
  const why = [path.join(ROOT, "dist/src/cli/main.js"), "why"];
  const explained = await step("safe-providers why", () =>
    run(process.execPath, why, { cwd: project.dir, env: project.env }),
  );
  console.log(`\n${explained.output.trimEnd()}`);
  if (!explained.stdout.includes("provider changed its region")) throw new Error("`why` should have named the region.");

  console.log("\nThe pack stops the update.");
  const blocked = await up();
  const move = blocked.violations.find(({ policy }) => policy === "provider-target-changed");
  if (blocked.code === 0 || !move) throw new Error("The changed region should have been blocked.");

  console.log("\nNothing was touched. The way back is in the message.");
  await type(/pulumi config set aws:region .*/.exec(move.message)[0]);
  const restored = await up();
  if (restored.code !== 0 || !restored.output.includes("3 unchanged"))
    throw new Error("Going back should change nothing.");
}

async function demo() {
  console.log("This runs the real Pulumi CLI on a temporary file backend. The provider plugins are stand-ins.");
  await changedRegion();

  console.log("\nOther mistakes are stopped before the first deployment.");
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
