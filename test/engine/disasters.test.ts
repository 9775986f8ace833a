import { createProject } from "../harness/engine";
import { expectQuiet, expectStopped, MOVED, paste, STRICT } from "./moves";
import { findings, messageOf, program, verdict } from "./support";

/** A bucket, a queue and a role on aws 6, whose provider is replaced when its region changes. */
const shop = (providerInputs = undefined) =>
  program(`
const version = "6.66.0";
const provider = ${providerInputs ? `new Provider("aws", "main", ${providerInputs}, { version })` : "undefined"};
for (const [type, name] of [["s3/bucket:Bucket", "logs"], ["sqs/queue:Queue", "jobs"], ["iam/role:Role", "worker"]]) {
  new Resource("aws:" + type, name, {}, { version, provider });
}`);

// The steps share one deployed stack, in this order.
describe("a stack that was deployed from a shell in us-east-1", () => {
  let project;

  beforeAll(async () => {
    project = await createProject({ files: shop() });
    expect(verdict(await project.up({ pack: null, env: { AWS_REGION: "us-east-1" } }))).toBe("passed");
  });

  test("is told to pin the deployed region, and not this shell's", async () => {
    const preview = await project.preview({ env: { AWS_REGION: "eu-north-1" } });
    expect(findings(preview)).toEqual(["default-provider-region: default aws", expect.stringContaining(MOVED)]);
    const message = messageOf(preview, "default-provider-region");
    expect(message).toContain("Fix: pulumi config set aws:region us-east-1 --stack dev");
    expect(message).not.toContain("eu-north-1");
  });

  test("is stopped when it is pinned to the wrong region, and passes with the one that the message gives", async () => {
    await project.must(["config", "set", "aws:region", "us-west-2"]);
    const message = await expectStopped(project);
    expect(message).toContain("from us-east-1 to us-west-2");
    expect(message).toContain('3 deployed resources are in us-east-1: "jobs", "logs", "worker".');
    await paste(project, message, "Fix:");
    expectQuiet(await project.up(STRICT));
  });

  test("is stopped when -c overrides its region, unless that very move is allowed", async () => {
    const message = await expectStopped(project, { args: ["-c", "aws:region=us-west-2"] });
    await paste(project, message, "To move on purpose:");
    const allowed = await project.preview(STRICT);
    expect([verdict(allowed), allowed.violations]).toEqual(["passed", []]);
    expect(allowed.output).toContain("1 finding waived (1 by stack config)");

    const other = await project.preview({ args: ["-c", "aws:region=eu-west-1"] });
    expect(messageOf(other, MOVED)).toContain(
      '"aws/default: us-east-1 -> us-west-2, aws/default: us-east-1 -> eu-west-1"',
    );
    expect(other.output).toContain('holds "aws/default: us-east-1 -> us-west-2", which matches no move');
    await paste(project, message, "Fix:");
    await project.must(["config", "rm", "safe-providers:allowMove"]);
  });

  test("is stopped on the way to an explicit provider in another region, and not in the same", async () => {
    project.write(shop('{ region: "us-west-2" }'));
    const message = await expectStopped(project);
    expect(message).toContain("Fix: to go back, leave them on the default provider");
    project.write(shop());
    expectQuiet(await project.preview(STRICT));

    project.write(
      shop(
        '{ region: process.env.AWS_REGION, profile: "shop-111111111111", allowedAccountIds: "[\\"111111111111\\"]" }',
      ),
    );
    const options = { ...STRICT, env: { AWS_REGION: "us-east-1" } };
    // Before CLI 3.151 the engine itself replaces what goes from a default provider to an explicit one.
    const plan = await project.preview({ env: options.env, pack: null });
    const preview = await project.preview(options);
    expect(preview.violations.map(({ policy }) => policy)).toEqual(
      /Queue jobs replace/.test(plan.output) ? ["provider-replaced"] : [],
    );
    if (preview.violations.length > 0) await paste(project, messageOf(preview, "provider-replaced"), "To replace them");
    const update = await project.up(options);
    expect([verdict(update), update.violations]).toEqual(["passed", []]);
    await project.must(["config", "rm", "safe-providers:allowMove"]);
  });

  test("is stopped in another shell when its provider reads AWS_REGION", async () => {
    expect(await expectStopped(project, { env: { AWS_REGION: "us-west-2" } })).toContain("from us-east-1 to us-west-2");
  });

  test.each([
    ["profile", '{ region: "us-east-1", profile: "lab-222222222222" }', "from shop-111111111111 to lab-222222222222"],
    [
      "role",
      '{ region: "us-east-1", assumeRole: JSON.stringify({ roleArn: "arn:aws:iam::222222222222:role/deploy" }) }',
      "from 111111111111 to 222222222222",
    ],
  ])("is stopped when its %s is another account's", async (_name, inputs, words) => {
    project.write(shop(inputs));
    expect(await expectStopped(project)).toContain(words);
  });

  test("passes with a role in its own account, and nothing was harmed by the stopped updates", async () => {
    project.write(
      shop('{ region: "us-east-1", assumeRole: JSON.stringify({ roleArn: "arn:aws:iam::111111111111:role/ci" }) }'),
    );
    expectQuiet(await project.up(STRICT));
  });
});

test("a resource that leaves apply under a new name is given the alias that keeps it", async () => {
  const queue = 'const queue = new Resource("aws:sqs/queue:Queue", "jobs");\n';
  const topic = (name, options = "") =>
    `new Resource("aws:sns/topic:Topic", ${name}, { displayName: queue.arn }, { ${options} })`;
  const files = program(`${queue}queue.id.apply((id) => ${topic('"alarms-" + id')});`);
  const project = await createProject({ files, config: { "aws:region": "us-east-1" } });
  expect(verdict(await project.up({ pack: null }))).toBe("passed");

  project.write(program(queue + topic('"alarms"')));
  const renamed = await project.preview(STRICT);
  expect([verdict(renamed), findings(renamed)]).toEqual(["blocked", ["renamed-without-alias: alarms"]]);
  const [alias] = /aliases: .*/.exec(messageOf(renamed, "renamed-without-alias"));
  expect(alias).toBe('aliases: [{ name: "alarms-jobs-id" }]');

  project.write(program(queue + topic('"alarms"', alias)));
  const repaired = await project.preview(STRICT);
  expectQuiet(repaired);
  expect(repaired.output).toContain("3 unchanged");
});
