const { createProject, scratchFolder } = require("../test/harness/engine");
const { startClusters } = require("../test/harness/engine/clusters");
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
  return deploy(await createProject({ files: lightProgram(count, version), config: { "aws:region": "eu-west-1" } }));
}

async function deploy(project) {
  // A file backend would write the whole state again after each resource.
  const once = { PULUMI_EXPERIMENTAL: "true", PULUMI_SKIP_CHECKPOINTS: "true" };
  const deployment = await project.up({ pack: null, env: once, timeoutMs });
  ensure(deployment.code === 0, "a deployment", deployment);
  return project;
}

/** Gives a function that makes a job: a preview, with a pack, of a stack on which `count` resources are deployed. */
function previewsOf(project, count) {
  return (pack, { mayFind = false } = {}) =>
    async (env) => {
      const result = await project.preview({ pack, env: { ...env, BENCH_MEMORY_OF: "policy" }, timeoutMs });
      ensure(result.code === 0 && result.output.includes(`${count + 1} unchanged`), `${count} resources`, result);
      // Had the pack not read the source or the state, unchecked-source or unchecked-state would have said so.
      ensure(mayFind || result.violations.length === 0, "no findings", result);
      ensure(!result.output.includes("safe-providers: "), "no note, such as of a cluster without an answer", result);
    };
}

const work = (count) => `preview, ${count.toLocaleString("en")} deployed resources`;

async function smallStack({ pack, emptyPack }, rounds) {
  const preview = previewsOf(await deployedProject(10), 10);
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
    const preview = previewsOf(await deployedProject(count), count);
    const times = await sideBySide({ ours: preview(pack), empty: preview(emptyPack) }, rounds);
    return [{ work: work(count), beside: "one empty policy", most: 1.15, pair: [times.ours, times.empty] }];
  };

/** ConfigMaps in a real API server. The context is pinned and the kubeconfig is the shell's, so each run asks kubectl. */
async function kubernetesStack({ pack, emptyPack }, rounds) {
  const count = 1000;
  const files = {
    "index.js": `const pulumi = require("@pulumi/pulumi");

for (let n = 0; n < ${count}; n++) {
  const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "app-" + n }, data: { team: "web" } };
  new pulumi.CustomResource("kubernetes:core/v1:ConfigMap", "app-" + n, object, { version: "4.32.0" });
}`,
  };
  const clusters = await startClusters(scratchFolder(), ["prod"]);
  try {
    const project = await createProject({ files, config: { "kubernetes:context": "prod" } });
    clusters.connect(project, clusters.kubeconfig({ prod: "prod" }));
    const preview = previewsOf(await deploy(project), count);
    const times = await sideBySide({ ours: preview(pack), empty: preview(emptyPack) }, rounds);
    const pair = [times.ours, times.empty];
    return [{ work: "preview, 1,000 deployed Kubernetes objects", beside: "one empty policy", most: 1.15, pair }];
  } finally {
    await clusters.stop();
  }
}

module.exports = {
  deployedProject,
  kubernetesStack,
  hugeStack: stackOf(10_000),
  largeStack: stackOf(1000),
  smallStack,
};
