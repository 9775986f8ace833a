import { createProject } from "../harness/engine";
import { expectQuiet, MOVED, paste, STRICT } from "./moves";
import { findings, messageOf, program, verdict } from "./support";

const HELPERS = `
const kubeconfig = (server, token) => JSON.stringify({
  "current-context": "main",
  contexts: [{ name: "main", context: { cluster: "main", user: "ci" } }],
  clusters: [{ name: "main", cluster: { server } }],
  users: [{ name: "ci", user: { token } }],
});
const on = (type, name, inputs, version, props = {}, options = {}) => {
  const provider = new Provider(type.split(":")[0], name, inputs, { version });
  return new Resource(type, name, props, { provider, version, ...options });
};
const QUEUE = "aws:sqs/queue:Queue", NAMESPACE = "kubernetes:core/v1:Namespace";
const later = (value) => new Resource("random:index/randomId:RandomId", "later-" + value, {}).id.apply(() => value);
`;

describe("changes that move nothing", () => {
  const stack = (after) =>
    program(`${HELPERS}const pick = (old, now) => (${after} ? now : old);
new Resource(QUEUE, "upgraded", {}, { version: pick("6.66.0", "7.48.0") });
const renamed = new Provider("aws", pick("west", "oregon"), { region: "us-west-2" }, { version: "7.48.0", aliases: [{ name: "west" }] });
new Resource(QUEUE, "renamed-provider", {}, { provider: renamed });
on(QUEUE, "own-region", { region: pick("us-west-2", "eu-west-1") }, "7.48.0", { region: "ap-south-1" });
on(QUEUE, "rotated-keys", { region: "us-west-2", accessKey: pulumi.secret(pick("AKIA1", "AKIA2")) }, "7.48.0");
on(QUEUE, "other-profile", { region: "us-west-2", profile: pick("old", "new"), allowedAccountIds: '["111111111111"]' }, "7.48.0");
new Resource(QUEUE, pick("old-name", "new-name"), {}, { provider: renamed, aliases: [{ name: "old-name" }] });
on("gcp:storage/bucket:Bucket", "own-project", { project: pick("shop", "lab") }, "9.10.0", pick({}, { project: "shop" }));
on(NAMESPACE, "same-server", { kubeconfig: kubeconfig("https://a.example", pick("one", "two")) }, "4.32.0");
on(NAMESPACE, "secret-kubeconfig", { kubeconfig: pulumi.secret(kubeconfig("https://a.example", pick("one", "two"))) }, "4.32.0");
on("gcp:storage/bucket:Bucket", "secret-project", { project: pulumi.secret("shop") }, "9.10.0", { labels: pick("a", "b") });
if (${after}) on(QUEUE, "new", { region: "sa-east-1" }, "7.48.0", { delaySeconds: 5 });`);

  test("a first deployment, and then upgrades, renames, new credentials and new resources, pass under strict", async () => {
    const project = await createProject({ files: stack(false), config: { "aws:region": "us-east-1" } });
    expectQuiet(await project.up(STRICT));
    project.write(stack(true));
    const update = await project.up(STRICT);
    expect([verdict(update), update.violations]).toEqual(["passed", []]);
  });
});

// The steps share one deployed stack, in this order.
describe("every kind of target", () => {
  const SUBSCRIPTIONS = ["1", "2"].map((digit) => "00000000-0000-0000-0000-".padEnd(36, digit));
  const stack = (...changed) =>
    program(`${HELPERS}const pick = (name, old, now) => (${JSON.stringify(changed)}.includes(name) ? now : old);
on(QUEUE, "aws7", { region: pick("aws7", "us-east-1", "us-west-2") }, "7.48.0");
on(QUEUE, pick("alias", "jobs", "tasks"), { region: pick("alias", "ca-central-1", "ca-west-1") }, "7.48.0", {}, { aliases: pick("alias", [], [{ name: "jobs" }]) });
on(QUEUE, "secret", { region: pick("secret", "eu-west-3", pulumi.secret("hush-1")) }, "6.66.0");
on(QUEUE, "late", { region: pick("late", "eu-west-2", undefined) ?? later("eu-south-1") }, "6.66.0");
on(QUEUE, "downgraded", { region: "us-east-2" }, pick("version", "7.48.0", "6.66.0"));
on("gcp:storage/bucket:Bucket", "gcp", { project: pick("gcp", "shop", "lab") }, "9.10.0");
on("azure-native:resources:ResourceGroup", "azure", { subscriptionId: pick("azure", ...${JSON.stringify(SUBSCRIPTIONS)}) }, "3.28.0");
on(NAMESPACE, "context", { context: pick("context", "prod", "staging") }, "4.32.0");
on(NAMESPACE, "server", { kubeconfig: kubeconfig(pick("server", "https://a.example", "https://b.example")) }, "4.32.0");
on(NAMESPACE, "encrypted", { kubeconfig: pulumi.secret(kubeconfig("https://a.example")) }, "4.32.0");
on("gcp:storage/bucket:Bucket", "hidden", { project: pulumi.secret(pick("hidden", "hush-2", "hush-3")) }, "9.10.0");
on("github:index/repository:Repository", "github", { owner: pick("github", "acme", "mallory") }, "6.8.0");`);
  // The region that is unknown in a preview is another policy's finding too.
  const policyConfig = { "provider-region-from-output": "disabled" };
  let project;

  beforeAll(async () => {
    project = await createProject({ files: stack() });
    expect(verdict(await project.up({ pack: null }))).toBe("passed");
  });

  test("a preview reports each move once, prints no secret, and leaves an unknown value to the update", async () => {
    project.write(
      stack("aws7", "alias", "secret", "late", "version", "gcp", "azure", "context", "server", "github", "hidden"),
    );
    const preview = await project.preview({ policyConfig });
    expect(findings(preview)).toEqual([
      "provider-downgraded: downgraded",
      ...["aws7", "azure", "context", "gcp", "github", "hidden", "secret", "server", "tasks"].map(
        (name) => `${MOVED}: ${name}`,
      ),
    ]);
    const messages = preview.violations.map(({ message }) => message).join("\n");
    expect(messages).toContain("from eu-west-3 to [secret]");
    expect(messages).not.toMatch(/hush|\.example/);

    // Each command repeats those before it, so the last allows them all.
    const commands = messages.split("\n").filter((line) => line.includes("allowMove"));
    await paste(project, commands.sort((a, b) => b.length - a.length)[0], "");
    expect(findings(await project.preview({ policyConfig }))).toEqual(["provider-downgraded: downgraded"]);
    await project.must(["config", "rm", "safe-providers:allowMove"]);
  });

  test("an update judges the value that the preview did not know", async () => {
    project.write(stack("late"));
    expect(messageOf(await project.up({ policyConfig }), MOVED)).toContain("from eu-west-2 to eu-south-1");
  });

  test.each([
    ["aws7", "from us-east-1 to us-west-2"],
    ["gcp", "from shop to lab"],
  ])("a second update is stopped too, though the first has changed the %s provider in state", async (name, words) => {
    project.write(stack(name));
    const [first, second] = [await project.up({ policyConfig }), await project.up({ policyConfig })];
    expect([messageOf(first, MOVED), messageOf(second, MOVED)]).toEqual(Array(2).fill(expect.stringContaining(words)));
  });

  test("going back passes, and replaces nothing", async () => {
    project.write(stack());
    const update = await project.up({ policyConfig });
    expect([verdict(update), findings(update)]).toEqual(["passed", []]);
    expect(update.output).not.toMatch(/\d+ replaced/);
  });
});

test("an old backend with no project in its stack names passes unchanged, and stops a move", async () => {
  const env = { PULUMI_DIY_BACKEND_LEGACY_LAYOUT: "true", PULUMI_DIY_BACKEND_IGNORE_DEPRECATION_ERROR: "true" };
  const files = program('new Resource("aws:sqs/queue:Queue", "jobs", {}, { version: "6.66.0" });');
  const project = await createProject({ files, env, config: { "aws:region": "us-east-1" } });
  expectQuiet(await project.up());
  expect(findings(await project.up({ args: ["-c", "aws:region=us-west-2"] }))).toEqual([`${MOVED}: default aws`]);
});
