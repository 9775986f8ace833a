const { createProject } = require("../test/harness/engine");
const { installAwsGuard } = require("./install");
const { ensure, sideBySide } = require("./measure");
const { previewProgram } = require("./programs");

/** Gives a function that makes a job: a preview of `count` resources with a pack. */
async function previewsOf(count) {
  const project = await createProject({ files: previewProgram(count), config: { "aws:region": "eu-west-1" } });
  return (pack, { mayFind = false } = {}) =>
    async (env) => {
      const result = await project.preview({ pack, env: { ...env, BENCH_MEMORY_OF: "policy" }, timeoutMs: 900_000 });
      ensure(result.code === 0 && result.output.includes(`${count + 1} to create`), `${count} resources`, result);
      // Had the pack not found and analysed the source, unchecked-source would have said so.
      ensure(mayFind || result.violations.length === 0, "no findings", result);
    };
}

async function smallStack({ pack, emptyPack }, rounds) {
  const preview = await previewsOf(10);
  const awsGuard = preview(await installAwsGuard(), { mayFind: true });
  const times = await sideBySide({ ours: preview(pack), empty: preview(emptyPack), awsGuard }, rounds);
  return [
    { work: "preview, 10 resources", beside: "one empty policy", most: 1.25, pair: [times.ours, times.empty] },
    { work: "preview, 10 resources", beside: "@pulumi/awsguard", most: 1, pair: [times.ours, times.awsGuard] },
  ];
}

async function largeStack({ pack, emptyPack }, rounds) {
  const [preview, huge] = [await previewsOf(1000), await previewsOf(10_000)];
  const times = await sideBySide({ ours: preview(pack), empty: preview(emptyPack), huge: huge(pack) }, rounds);
  return [
    { work: "preview, 1,000 resources", beside: "one empty policy", most: 1.25, pair: [times.ours, times.empty] },
    { work: "preview, 10,000 resources", beside: "1,000 resources", most: 11, pair: [times.huge, times.ours] },
  ];
}

module.exports = { largeStack, smallStack };
