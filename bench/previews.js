const { createProject } = require("../test/harness/engine");
const { installAwsGuard } = require("./install");
const { ensure, sideBySide } = require("./measure");

/** A program that loads no provider's SDK, so that its own time hides little of the pack's. */
function lightProgram(count, version) {
  return {
    "index.js": `const pulumi = require("@pulumi/pulumi");

for (let n = 0; n < ${count}; n++) {
  const inputs = { delaySeconds: 5, tags: { name: "jobs-" + n, team: "web", stage: "dev" } };
  new pulumi.CustomResource("aws:sqs/queue:Queue", "jobs-" + n, inputs, { version: "${version}" });
}`,
  };
}

const timeoutMs = 900_000;

/** A project with `count` resources deployed on that release of the aws provider. */
async function deployedProject(count, version = "7.48.0") {
  const project = await createProject({ files: lightProgram(count, version), config: { "aws:region": "eu-west-1" } });
  // A file backend would write the whole state again after each resource.
  const once = { PULUMI_EXPERIMENTAL: "true", PULUMI_SKIP_CHECKPOINTS: "true" };
  const deployment = await project.up({ pack: null, env: once, timeoutMs });
  ensure(deployment.code === 0, "a deployment", deployment);
  return project;
}

/** Gives a function that makes a job: a preview, with a pack, of a stack on which `count` resources are deployed. */
async function previewsOf(count) {
  const project = await deployedProject(count);
  return (pack, { mayFind = false } = {}) =>
    async (env) => {
      const result = await project.preview({ pack, env: { ...env, BENCH_MEMORY_OF: "policy" }, timeoutMs });
      ensure(result.code === 0 && result.output.includes(`${count + 1} unchanged`), `${count} resources`, result);
      // Had the pack not read the source or the state, unchecked-source or unchecked-state would have said so.
      ensure(mayFind || result.violations.length === 0, "no findings", result);
    };
}

const work = (count) => `preview, ${count.toLocaleString("en")} deployed resources`;

async function smallStack({ pack, emptyPack }, rounds) {
  const preview = await previewsOf(10);
  const awsGuard = preview(await installAwsGuard(), { mayFind: true });
  const times = await sideBySide({ ours: preview(pack), empty: preview(emptyPack), awsGuard }, rounds);
  return [
    { work: work(10), beside: "one empty policy", most: 1.25, pair: [times.ours, times.empty] },
    { work: work(10), beside: "@pulumi/awsguard", most: 1, pair: [times.ours, times.awsGuard] },
  ];
}

const stackOf =
  (count) =>
  async ({ pack, emptyPack }, rounds) => {
    const preview = await previewsOf(count);
    const times = await sideBySide({ ours: preview(pack), empty: preview(emptyPack) }, rounds);
    return [{ work: work(count), beside: "one empty policy", most: 1.15, pair: [times.ours, times.empty] }];
  };

module.exports = { deployedProject, hugeStack: stackOf(10_000), largeStack: stackOf(1000), smallStack };
