// A preview whose export is huge. The engine's own state is empty, and a stand-in for `pulumi stack export` prints a file.
const fs = require("node:fs");
const path = require("node:path");
const { createProject } = require("../test/harness/engine");
const { exportWith } = require("../test/harness/engine/other-cli");
const { ensure, sideBySide } = require("./measure");

const urnOf = (type, name) => `urn:pulumi:dev::app::${type}::${name}`;
const QUEUE = "aws:sqs/queue:Queue";
const PROVIDER = { urn: urnOf("pulumi:providers:aws", "default"), type: "pulumi:providers:aws", id: "p", custom: true };

function identityOf(n) {
  return { urn: urnOf(QUEUE, `jobs-${n}`), type: QUEUE, id: `${n}`, custom: true, provider: `${PROVIDER.urn}::p` };
}

/** About 10 kB, half in one long text and half in small values. */
function queue(n) {
  const statements = Array.from({ length: 30 }, (_, k) => ({ Sid: `s${k}`, Action: "sqs:SendMessage", Resource: n }));
  const rules = Array.from({ length: 10 }, (_, k) => ({ id: `rule-${n}-${k}`, enabled: true, days: k }));
  const inputs = { policy: JSON.stringify(statements), rules, tags: { name: `jobs-${n}` } };
  const outputs = { ...inputs, arn: `arn:aws:sqs:us-east-1:111111111111:jobs-${n}` };
  return { ...identityOf(n), inputs, outputs };
}

/** About 2 kB, so that 500 MB are some 270,000 of them. */
function smallQueue(n) {
  const inputs = { name: `jobs-${n}`, delaySeconds: n % 900, fifoQueue: false, tags: { team: "shop" } };
  const outputs = { ...inputs, arn: `arn:aws:sqs:us-east-1:111111111111:jobs-${n}`, note: "x".repeat(1000) };
  return { ...identityOf(n), inputs, outputs };
}

function writeExport(file, megabytes, resourceOf) {
  const descriptor = fs.openSync(file, "w");
  const indented = (resource) => JSON.stringify(resource, null, 4).replace(/^/gm, " ".repeat(12));
  let bytes = fs.writeSync(descriptor, `{"version": 3, "deployment": {"resources": [\n${indented(PROVIDER)}`);
  for (let n = 0; bytes < megabytes * 2 ** 20; n++) bytes += fs.writeSync(descriptor, `,\n${indented(resourceOf(n))}`);
  fs.writeSync(descriptor, "\n]}}\n");
  fs.closeSync(descriptor);
}

async function previewWithExportOf(megabytes, pack, resourceOf = queue) {
  const files = { "index.js": `new (require("@pulumi/pulumi").CustomResource)("${QUEUE}", "jobs-0", {});` };
  const project = await createProject({ files, config: { "aws:region": "eu-west-1" } });
  const file = path.join(project.scratch, "export.json");
  writeExport(file, megabytes, resourceOf);
  exportWith(project, `exec cat '${file}'`);
  return async (env) => {
    const result = await project.preview({ pack, env: { ...env, BENCH_MEMORY_OF: "policy" }, timeoutMs: 900_000 });
    ensure(result.output.includes("from us-east-1 to eu-west-1"), "a move", result);
  };
}

async function largeState({ pack }, rounds) {
  const jobs = { large: await previewWithExportOf(500, pack), small: await previewWithExportOf(50, pack) };
  const { large, small } = await sideBySide(jobs, rounds);
  return [
    { work: "preview, a 500 MB export", beside: "a 50 MB export", most: 11, mostMegabytes: 300, pair: [large, small] },
  ];
}

/** Memory grows with the number of resources, not with their size. */
async function manyResources({ pack }, rounds) {
  const jobs = {
    large: await previewWithExportOf(500, pack, smallQueue),
    small: await previewWithExportOf(50, pack, smallQueue),
  };
  const { large, small } = await sideBySide(jobs, rounds);
  const work = "preview, a 500 MB export of 270,000 resources";
  return [{ work, beside: "a tenth of it", most: 11, mostMegabytes: 600, pair: [large, small] }];
}

module.exports = { largeState, manyResources };
