// Stringified inputs, foreign providers, stray children and awaited Outputs, each beside its look-alikes.
import { createProject } from "../harness/engine";
import { markedLines } from "../harness/source";
import { placed, program, REGION, verdict } from "./support";

const SECRET = "a-secret-that-must-not-be-printed";

const site = (options: string) => `
class Site extends pulumi.ComponentResource {
  constructor(name, opts) {
    super("acme:index:Site", name, {}, opts);
    new aws.sqs.Queue("stray", {}, ${options}); // FINDING
    new aws.sqs.Queue("child", {}, pulumi.mergeOptions({ parent: this }, { protect: false }));
    aws.getRegionOutput({}, { parent: this });
  }
}
new Site("site");`;

const COMMON = `
const aws = require("@pulumi/aws");
const home = new aws.Provider("home", { region: "eu-west-1" });
const queue = new aws.sqs.Queue("jobs", {}, { provider: home });
const valueOf = (output) => new Promise((resolve) => output.apply(resolve));
const tls = new Provider("tls", "tls");
new pulumi.ComponentResource("acme:index:Group", "group", {}, { provider: tls });
new aws.sqs.Queue("formatted", { policy: pulumi.jsonStringify({ Resource: pulumi.interpolate\`\${queue.arn}/*\` }) });
(async () => {
  await aws.getRegion();
  new aws.sns.Topic("known", { displayName: await valueOf(pulumi.output(pulumi.getStack())) });
})();`;

const MISTAKES = `
(async () => new aws.sns.Topic("late", { displayName: await valueOf(queue.arn) }))(); // FINDING
new aws.sqs.Queue("on-tls", {}, { provider: new (require("@pulumiverse/time").Provider)("time") }); // FINDING
new Resource("aws:sqs/queue:Queue", "unseen-in-source", {}, { provider: tls });
new aws.sqs.Queue("deep", { tags: { owner: pulumi.secret(\`${SECRET} \${queue.id}\`) } });
new aws.sqs.Queue("encoded", { policy: Buffer.from(JSON.stringify([queue.arn])).toString("base64") });`;

describe("a Node program", () => {
  const files = program(COMMON + site("{}") + MISTAKES);
  let project;

  beforeAll(async () => {
    project = await createProject({ files, config: REGION });
  });

  test("gets one finding for each mistake, and none for its look-alike", async () => {
    const [stray, late, foreign] = markedLines(files).map((place) => place.replace("./", ""));
    const preview = await project.preview();
    expect(placed(preview)).toEqual([
      `component-child-without-parent: ${stray}`,
      "input-from-stringified-output: deep",
      "input-from-stringified-output: encoded",
      `provider-package-mismatch: ${foreign}`,
      "provider-package-mismatch: unseen-in-source",
      `resource-after-awaited-output: ${late}`,
    ]);
    expect(verdict(preview)).toBe("passed");
    expect(preview.output).toContain('"tags.owner"');
    expect(preview.output).not.toContain(SECRET);
    // The harm: the preview has no such resource.
    expect(preview.output).toMatch(/Topic known create/);
    expect(preview.output).not.toMatch(/Topic late create/);
  });

  test("passes once corrected, and the alias that the finding prints keeps the deployed child", async () => {
    project.write(program(COMMON + site("{}")));
    const [{ message }] = (await project.up()).violations;
    const [, parent, alias] = /add (.*) to its options, and (.*)/.exec(message)!;
    project.write(program(COMMON + site(`{ ${parent}, ${alias} }`)));
    const preview = await project.preview({ policyConfig: { all: "mandatory", "no-default-providers": "disabled" } });
    expect(placed(preview)).toEqual([]);
    expect(verdict(preview)).toBe("passed");
    expect(preview.output).not.toMatch(/to (create|delete|replace)/);
  });
});
