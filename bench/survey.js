const path = require("node:path");
const { createProject, writeFiles } = require("../test/harness/engine");
const { node } = require("./jobs");
const { range } = require("./languages/layout");
const { ensure, sideBySide } = require("./measure");

const PARALLEL = "8";
/** The resources in each of a project's stacks. */
const STACKS = { dev: 10, test: 40, staging: 100, prod: 250 };
const PROJECTS = range(50).map((index) => `project${index}`);

/** As a file backend stores it, with about 1.5 KB for each resource. */
function checkpoint(project, stack) {
  const urn = (type, name) => `urn:pulumi:${stack}::${project}::${type}::${name}`;
  const root = { urn: urn("pulumi:pulumi:Stack", `${project}-${stack}`), type: "pulumi:pulumi:Stack" };
  const inputs = { region: "us-east-1", version: "6.83.0" };
  const type = "pulumi:providers:aws";
  const provider = { urn: urn(type, "default_6_83_0"), type, custom: true, id: "1", inputs, outputs: inputs };
  const queues = range(STACKS[stack]).map((index) => {
    const name = `queue${index}`;
    const arn = `arn:aws:sqs:us-east-1:111111111111:${name}`;
    const Statement = [
      { Effect: "Allow", Principal: { Service: "sns.amazonaws.com" }, Action: "sqs:*", Resource: arn },
    ];
    const tags = { project, stack, team: "platform" };
    const given = { name, tags, delaySeconds: 0, fifoQueue: false, policy: JSON.stringify({ Statement }) };
    return {
      urn: urn("aws:sqs/queue:Queue", name),
      type: "aws:sqs/queue:Queue",
      custom: true,
      id: name,
      parent: root.urn,
      provider: `${provider.urn}::1`,
      inputs: given,
      outputs: { ...given, arn, id: name, tagsAll: tags, maxMessageSize: 262144, visibilityTimeoutSeconds: 30 },
    };
  });
  const manifest = { time: "2026-01-01T00:00:00Z", magic: "", version: "" };
  const latest = { manifest, resources: [root, provider, ...queues] };
  return { version: 3, checkpoint: { stack: `organization/${project}/${stack}`, latest } };
}

async function fleetOf(projects) {
  const fleet = await createProject({ useSdks: false });
  const names = projects.flatMap((project) => Object.keys(STACKS).map((stack) => `${project}/${stack}`));
  for (const name of names) {
    const [project, stack] = name.split("/");
    fleet.write({ [`${project}/Pulumi.yaml`]: `name: ${project}\nruntime: nodejs\n` });
    fleet.write({ [`${project}/Pulumi.${stack}.yaml`]: `config:\n  ${project}:size: small\n` });
    writeFiles(path.join(fleet.scratch, "state/.pulumi/stacks"), { [`${name}.json`]: checkpoint(project, stack) });
  }
  const job = (args, expected) => async (env) => {
    const result = await node(args, fleet.dir, { ...fleet.env, ...env });
    ensure(result.stdout.includes(expected), expected, result);
    return result;
  };
  return {
    survey: (command) => job([command, "survey", "--parallel", PARALLEL, ...projects], `: ${names.length} unpinned.`),
    exports: job([require.resolve("./only-export"), PARALLEL, ...names], `${names.length}\n`),
  };
}

async function survey({ command }, rounds) {
  const [all, fifth] = [await fleetOf(PROJECTS), await fleetOf(PROJECTS.slice(0, 10))];
  const times = await sideBySide(
    { ours: all.survey(command), exports: all.exports, few: fifth.survey(command) },
    rounds,
  );
  const work = "survey, 200 stacks";
  return [
    { work, beside: "only exporting them", most: 1.3, pair: [times.ours, times.exports] },
    { work, beside: "only exporting them", cpu: true, most: 1.3, pair: [times.ours, times.exports] },
    {
      work,
      beside: "40 stacks",
      cpu: true,
      most: 6,
      mostMegabytes: 150,
      pair: [times.ours, times.few],
    },
  ];
}

module.exports = { survey };
