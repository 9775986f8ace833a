import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createProject, run, scratchFolder } from "../harness/engine";
import { BIN } from "../cli/command";
import { paste } from "./moves";
import { command, example, messageOf, nameOf, program, REGION } from "./support";

const why = (project, args: string[] = [], env = {}) =>
  command(["why", ...args], project.dir, { ...project.env, ...env });
const firstLine = ({ output }) => output.split("\n")[0];

async function deployed(options, env?) {
  const project = await createProject(options);
  await project.must(["up", "--yes", "--skip-preview"], { env });
  return project;
}

describe("the lost-region incident", () => {
  let project;
  beforeAll(async () => {
    project = await deployed({ from: example("incidents/lost-region") }, { AWS_REGION: "us-east-1" });
  });

  test("is named in the first line, from any folder", async () => {
    const temporary = scratchFolder();
    const args = ["why", "--stack", "dev", "--", "--cwd", "project"];
    expect(await command(args, project.scratch, { ...project.env, TMPDIR: temporary })).toMatchObject({
      code: 1,
      output: `2 resources are replaced because the default aws provider lost its region (it was us-east-1).
  aws:s3/bucket:Bucket "invoices"    project/index.ts:4  holds data
  aws:s3/bucket:Bucket "audit-logs"  project/index.ts:5  holds data
  Fix: pulumi config set aws:region us-east-1 --stack dev
`,
    });
    expect(readdirSync(temporary).filter((name) => name.startsWith("safe-providers"))).toEqual([]);
  });

  test("passes with the entry that the pack prints for it", async () => {
    await paste(project, messageOf(await project.preview(), "provider-target-changed"), "To move on purpose");
    expect(await why(project)).toMatchObject({ code: 0, output: expect.stringContaining("allowed by allowMove") });
  });

  test("is gone after the fix", async () => {
    await project.must("config set aws:region us-east-1 --stack dev".split(" "));
    expect(await why(project)).toMatchObject({ code: 0, output: "This preview replaces and deletes no resource.\n" });
  });
});

test("the left-over import of the attachments incident is named in the first line", async () => {
  const source = readFileSync(example("incidents/attachments-in-apply/index.ts"), "utf8");
  // As after `pulumi import`, state has the provider's own ID and no record of the option.
  const files = { "index.ts": source.replace(/\{ import: .*/, "") };
  const project = await deployed({ from: example("incidents/attachments-in-apply"), files });
  project.write({ "index.ts": source });
  const result = await why(project);
  expect(firstLine(result)).toBe(
    '1 resource is replaced because the `import` option is left on RolePolicyAttachment "worker-reads-queues", with another ID than the one in state.',
  );
  expect(result.output).toContain("Fix: remove the option at index.ts:17");
});

describe("a preview with every kind of cause", () => {
  const files = (next: boolean) =>
    program(`
const aws = require("@pulumi/aws"), next = ${next};
const east = new Provider("aws", "east", { region: next ? "us-east-2" : "us-east-1" }, { version: "6.80.0" });
new aws.sns.Topic("on-east", {}, { provider: east });
const db = new aws.rds.Instance("db", { instanceClass: "small", dbName: next ? "new-value" : "old-value" }, { replaceOnChanges: ["dbName"] });
new aws.sns.Topic("follower", { displayName: db.id }, { replaceOnChanges: ["displayName"] });
db.id.apply((id) => new aws.sqs.Queue("hidden", { tags: { id } }));
new aws.s3.Bucket(next ? "journal" : "logs", { tags: { team: "web" } });
if (!next) new aws.dynamodb.Table("gone", { hashKey: "id" });
new aws.sns.Topic("asked");
new aws.sns.Topic("adopted", {}, next ? { import: "another-id" } : {});
class Site extends pulumi.ComponentResource {
  constructor(name) {
    super("acme:index:Site", name);
    new aws.efs.FileSystem(name + "-files", {}, { parent: this });
  }
}
new Site(next ? "web" : "site");
new aws.sns.Topic("private", { displayName: pulumi.secret(next ? "new-value" : "old-value") }, { replaceOnChanges: ["*"] });`);
  const REPLACE = ["--replace", "urn:pulumi:dev::app::aws:sns/topic:Topic::asked"];
  const summary = ({ stdout }) =>
    JSON.parse(stdout)
      .causes.map(({ kind, urn, resources }) => `${kind} ${nameOf(urn)}: ${resources.map((each) => nameOf(each.urn))}`)
      .sort();
  const CAUSES = [
    "apply hidden: hidden",
    "import adopted: adopted",
    "property db: db,follower",
    "property private: private",
    "provider east: on-east",
    "removed gone: gone",
    "rename logs: logs",
    "rename site: site-files",
    "requested asked: asked",
  ];
  let project;
  beforeAll(async () => {
    project = await deployed({ files: files(false), config: REGION });
    project.write(files(true));
  });

  test("run by the command", async () => {
    const result = await why(project, ["--format", "json", "--", ...REPLACE]);
    expect(summary(result)).toEqual(CAUSES);
    expect(result.code).toBe(1);
    expect(result.output).not.toContain("-value");
    const { resources } = JSON.parse(result.stdout).causes.find(({ urn }) => urn.endsWith("::db"));
    expect(resources[0]).toMatchObject({ op: "replace", holdsData: true, file: "index.js", line: 5 });
  });

  test("saved in either form", async () => {
    const { stdout } = await project.must(["preview", "--json", "--event-log", "events.jsonl", ...REPLACE]);
    project.write({ "preview.json": stdout });
    expect(summary(await why(project, ["--input", "preview.json", "--format", "json"]))).toEqual(CAUSES);
    // An event log has no dependencies.
    const apart = [...CAUSES.map((cause) => cause.replace(",follower", "")), "property follower: follower"].sort();
    expect(summary(await why(project, ["--input", "events.jsonl", "--format", "json"]))).toEqual(apart);
  });

  test("passes what the pack's own entries allow, and nothing else", async () => {
    // Each finding's command holds the entries of those before it.
    const commands = (await project.preview()).output.match(/pulumi config set safe-providers:allowMove.*/g);
    await paste(project, commands.sort((a, b) => b.length - a.length)[0], "pulumi");
    const { code, stdout } = await why(project, ["--format", "json"]);
    const resources = JSON.parse(stdout).causes.flatMap((cause) => cause.resources);
    const allowed = resources.filter((each) => each.allowed).map(({ urn }) => nameOf(urn));
    expect([code, allowed.sort()]).toEqual([1, ["logs", "on-east", "site-files"]]);
  });
});

describe("a preview that does not finish", () => {
  let project;
  beforeAll(async () => {
    const body = `
new Resource("random:index/randomPet:RandomPet", "pet");
if (process.env.FAIL) throw new Error("the program's own words");
new Resource("random:index/randomPet:RandomPet", "slow", { prefix: new Promise((done) => setTimeout(done, 8000, "p")) });`;
    project = await createProject({ files: program(body) });
  });

  test("gives the program's error", async () => {
    expect(await why(project, [], { FAIL: "1" })).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("the program's own words"),
    });
  });

  test("gives Pulumi's error", async () => {
    expect(await why(project, ["--stack", "prod"])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(/^error: no stack named/),
    });
  });

  test("keeps the log in a folder that only the user can enter, until SIGTERM", async () => {
    const env = { ...project.env, TMPDIR: scratchFolder() };
    const folders = () => readdirSync(env.TMPDIR).filter((name) => name.startsWith("safe-providers"));
    let mode;
    const onStart = (pid) => {
      const timer = setInterval(() => {
        if (folders().length === 0) return;
        clearInterval(timer);
        mode = statSync(join(env.TMPDIR, folders()[0])).mode & 0o777;
        process.kill(pid, "SIGTERM");
      }, 200).unref();
    };
    const { code } = await run(process.execPath, [BIN, "why"], { cwd: project.dir, env, onStart });
    expect([code, mode, folders()]).toEqual([143, 0o700, []]);
  });
});
