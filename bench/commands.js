// The commands that start `pulumi`, each beside `pulumi` alone.
const { createProject, run } = require("../test/harness/engine");
const { ensure, sideBySide } = require("./measure");
const { deployedProject } = require("./previews");

/** A job whose output must hold `expected`. Only the command's own memory is recorded. */
function job(project, [program, ...args], expected) {
  return async (variables) => {
    const env = { ...project.env, ...variables, BENCH_MEMORY_OF: "cli/main.js" };
    const result = await run(program, args, { cwd: project.dir, env, timeoutMs: 900_000 });
    ensure(result.output.includes(expected), expected, result);
  };
}

/** Compares the two on a stack that is unchanged, and then on one in which a changed region replaces everything. */
async function whyOn(count, command, rounds) {
  const project = await deployedProject(count, "6.80.0");
  const compare = async (ofWhy, ofPreview) => {
    const ours = job(project, [process.execPath, command, "why"], ofWhy);
    const bare = job(project, [project.cli, "preview"], ofPreview);
    const times = await sideBySide({ ours, bare }, rounds);
    return { beside: "pulumi preview", pair: [times.ours, times.bare] };
  };
  const work = `why, ${count.toLocaleString("en")} resources`;
  const unchanged = await compare("replaces and deletes no resource", `${count + 1} unchanged`);
  await project.must(["config", "set", "aws:region", "us-west-2"]);
  const replaced = await compare(
    `${count} resources are replaced because the default aws provider changed`,
    `${count} to replace`,
  );
  return [
    { work: `${work}, unchanged`, ...unchanged },
    { work: `${work}, all replaced`, ...replaced },
  ];
}

const whyWithin =
  (count, bounds) =>
  async ({ command }, rounds) =>
    (await whyOn(count, command, rounds)).map((row) => ({ ...row, ...bounds }));

async function passThrough({ command }, rounds) {
  const project = await createProject();
  const ours = job(project, [process.execPath, command, "run", "version"], "3.");
  const times = await sideBySide({ ours, bare: job(project, [project.cli, "version"], "3.") }, rounds);
  return [{ work: "run version", beside: "pulumi version", mostAdded: 0.1, pair: [times.ours, times.bare] }];
}

module.exports = {
  passThrough,
  whyHuge: whyWithin(10_000, { mostMegabytes: 300 }),
  whyLarge: whyWithin(1000, { most: 1.1 }),
};
