import { createProject, mustRun, ROOT } from "../harness/engine";
import { expectQuiet } from "./moves";
import { findings, nameOf, program, REGION, verdict } from "./support";

const VAULT = "azure-native:keyvault/v20230701:Vault";
const DEPLOYED = {
  bucket: '"logs", {}',
  archive: '"archive", { acl: "private" }, { retainOnDelete: true }',
  vault: `"${VAULT}", "keys", {}`,
  policy: '"read", { bucket: "site", policy: "{}" }',
  binding: '"viewers", { project: "shop", role: "roles/viewer", members: ["user:ann@example.com"] }',
  list: ["a", "b", "c"],
  equal: ["a", "a"],
  more: "",
};
const RENAMED = {
  bucket: DEPLOYED.bucket.replace("logs", "access-logs"),
  archive: DEPLOYED.archive.replace("archive", "cold"),
  vault: DEPLOYED.vault.replace("/v20230701", ""),
  policy: DEPLOYED.policy.replace("read", "public-read"),
  binding: DEPLOYED.binding.replace("viewers", "readers"),
};

function shop(changes = {}) {
  const { bucket, archive, vault, policy, binding, list, equal, more } = { ...DEPLOYED, ...changes };
  return program(`
new Resource("aws:s3/bucket:Bucket", ${bucket});
new Resource("aws:s3/bucket:Bucket", ${archive});
new Resource(${vault});
new Resource("aws:s3/bucketPolicy:BucketPolicy", ${policy});
new Resource("gcp:projects/iAMBinding:IAMBinding", ${binding});
// In order, so that a stopped update has always got equally far.
let last;
const attach = (name, role, policyArn, options) =>
  (last = new Resource("aws:iam/rolePolicyAttachment:RolePolicyAttachment", name, { role, policyArn }, { dependsOn: last, ...options }));
${JSON.stringify(list)}.forEach((arn, index) => attach("app-" + index, "app", arn));
${JSON.stringify(equal)}.forEach((arn, index) => attach("job-" + index, "job", arn, { dependsOn: [] }));
${more}`);
}

let project, blocked;
const messageOn = (name) => blocked.violations.find(({ urn }) => nameOf(urn) === name).message;
const paste = (command) => mustRun("sh", ["-c", command], { cwd: project.dir, env: project.env });
const config = {
  ...REGION,
  "gcp:project": "shop",
  "gcp:region": "us-east1",
  "azure-native:location": "westus",
  "azure-native:subscriptionId": "00000000-0000-0000-0000-000000000001",
};
/** The other policies have advice on the stand-ins' settings, which is not under test. */
const OURS = { policyConfig: { "default-provider-target": "disabled" } };

beforeAll(async () => {
  project = await createProject({ files: shop(), config });
  expectQuiet(await project.up(OURS));
  project.write(shop({ ...RENAMED, list: ["b", "c"], equal: ["a"] }));
  blocked = await project.preview(OURS);
});

test("a preview stops each rename and shift, with one finding for each", () => {
  expect(verdict(blocked)).toBe("blocked");
  expect(findings(blocked)).toEqual([
    "object-owned-twice: app-1",
    "object-owned-twice: job-0",
    "object-owned-twice: public-read",
    "object-owned-twice: readers",
    "rename-deletes-data: access-logs",
    "rename-deletes-data: keys",
    "renamed-without-alias: cold",
  ]);
});

test("`pulumi up` stops at its preview, and changes nothing", async () => {
  const before = await project.state();
  const { code } = await project.pulumi(["up", "--yes", "--policy-pack", ROOT]);
  expect(code).not.toBe(0);
  expect(await project.state()).toEqual(before);
});

test("a run whose --target leaves them all out passes", async () => {
  expectQuiet(await project.preview({ ...OURS, args: ["--target", "**::job-0"] }));
});

test("the printed allowMove entries let that preview pass", async () => {
  const commands = blocked.violations.flatMap(
    ({ message }) => /pulumi config set safe-providers.*/.exec(message) ?? [],
  );
  await paste(commands.sort((a, b) => b.length - a.length)[0]);
  const allowed = await project.preview(OURS);
  await project.must(["config", "rm", "safe-providers:allowMove"]);
  expect([verdict(allowed), findings(allowed)]).toEqual(["passed", ["renamed-without-alias: cold"]]);
});

test("the advice keeps every resource", async () => {
  const aliased = (key, name) => `${RENAMED[key]}, { ${/aliases: .*/.exec(messageOn(name))[0]} }`;
  await paste(`${/pulumi state delete .*/.exec(messageOn("job-0"))[0]} --yes`);
  const more =
    'attach("app-b", "app", "b", { aliases: [{ name: "app-1" }] }); attach("app-c", "app", "c", { aliases: [{ name: "app-2" }] });';
  const names = { bucket: "access-logs", vault: "keys", policy: "public-read", binding: "readers" };
  const fixed = Object.fromEntries(Object.entries(names).map(([key, name]) => [key, aliased(key, name)]));
  project.write(shop({ ...fixed, list: [], equal: ["a"], more }));
  const repaired = await project.preview(OURS);
  expectQuiet(repaired);
  expect(repaired.output).toContain("1 to delete");
  expect(repaired.output).not.toContain("to create");
});

test("a list that only loses its last passes", async () => {
  project.write(shop({ list: ["a", "b"], equal: ["a", "a"] }));
  expectQuiet(await project.preview(OURS));
});

test("without a preview, a list that loses its first stops before a policy that is still wanted is detached", async () => {
  project.write(shop({ list: ["b", "c"], equal: ["a"] }));
  for (const run of [await project.up(OURS), await project.up(OURS)]) {
    expect([verdict(run), findings(run)]).toEqual(["blocked", ["object-owned-twice: app-1"]]);
  }
  const attached = (await project.state()).filter(({ inputs }) => inputs?.role === "app");
  expect(attached.map(({ urn, inputs }) => `${nameOf(urn)} ${inputs.policyArn}`)).toEqual(
    expect.arrayContaining(["app-1 b", "app-2 c"]),
  );
});
