import { join } from "node:path";
import { accountOfKey } from "../../src/providers/aws/access-key";
import { readSharedFile } from "../../src/providers/aws/shared-file";
import { accessKeyOf } from "../harness/access-key";
import { defaultProvider, provider, resource, secret } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";
import { outcome, run } from "./support";

const [OURS, OTHER] = ["111111111111", "022222222222"];
const MOVE = [`${OURS} -> ${OTHER}`];
const roleOf = (account) => `arn:aws:iam::${account}:role/ci`;
const keys = (account) => ({ AWS_ACCESS_KEY_ID: accessKeyOf(account), AWS_SECRET_ACCESS_KEY: "s" });
const webIdentity = (account) => ({ AWS_ROLE_ARN: roleOf(account), AWS_WEB_IDENTITY_TOKEN_FILE: "/token" });

const HOME = writeTree({
  ".aws/config": [
    `[profile ours]\nsso_account_id = ${OURS}`,
    `[profile alike]\nrole_arn = ${roleOf(OURS)}`,
    `[profile other]\nsso_account_id = ${OTHER}`,
    "[profile process]\ncredential_process = vault",
  ].join("\n"),
  ".aws/credentials": `[role]\nrole_arn = ${roleOf(OTHER)}\n[keys]\naws_access_key_id = ${accessKeyOf(OTHER)}\n`,
  elsewhere: `[default]\nrole_arn = ${roleOf(OTHER)}\n`,
});

function queue(props, name = "aws", outputs = { arn: `arn:aws:sqs:us-east-1:${OURS}:jobs` }) {
  const used = provider(name, "main", { region: "us-east-1", version: "6.66.0", ...props });
  return [resource(`${name}:sqs/queue:Queue`, "jobs", {}, { provider: used, outputs })];
}

test.each([
  // The example that published decoders are tested with.
  [`ASIA${"Y34FZKBOKMUTVV7A"}`, "609629065308"],
  [accessKeyOf(OTHER, "ASIA"), OTHER],
  ["AKIAIOSFODNN7EXAMPLE", undefined],
  ["AKIA7777777777777777", undefined],
  ["test", undefined],
])("the key %s is of the account %s", (key, account) => {
  expect(accountOfKey(key)).toBe(account);
});

describe.each([false, true])("AWS credentials (update: %s)", (update) => {
  test.each([
    ["our keys", {}, keys(OURS), []],
    ["other keys", {}, keys(OTHER), MOVE],
    ["keys under their older name", {}, { AWS_ACCESS_KEY: accessKeyOf(OTHER) }, MOVE],
    ["keys that show no account", {}, { AWS_ACCESS_KEY_ID: "AKIAIOSFODNN7EXAMPLE", AWS_PROFILE: "other" }, []],
    ["keys, which win over AWS_PROFILE", {}, { ...keys(OURS), AWS_PROFILE: "other" }, []],
    ["a profile input, which wins over keys", { profile: "ours" }, keys(OTHER), []],
    ["a profile input of another account", { profile: "other" }, keys(OURS), MOVE],
    ["a key input", { accessKey: secret(accessKeyOf(OTHER)), profile: "ours" }, keys(OURS), MOVE],
    ["keys that only assume a role", { assumeRole: { roleArn: roleOf(OURS) } }, keys(OTHER), []],
    ["keys that assume a role we cannot read", { assumeRole: { roleArn: "odd" } }, keys(OTHER), []],
    ["a role that aws 7 ignores", { version: "7.1.0", assumeRole: { roleArn: roleOf(OURS) } }, keys(OTHER), MOVE],
    ["keys that allowedAccountIds overrules", { allowedAccountIds: [OURS, "3"] }, keys(OTHER), []],
    ["keys of another allowed account", { allowedAccountIds: [OURS, OTHER] }, keys(OTHER), MOVE],
    ["keys for an emulator", { endpoints: '[{"sqs":"http://localhost"}]' }, keys(OTHER), []],
    ["keys for an emulator in the shell", {}, { ...keys(OTHER), AWS_ENDPOINT_URL_SQS: "http://localhost" }, []],
    ["our web identity", {}, { ...webIdentity(OURS), AWS_PROFILE: "other" }, []],
    ["another web identity", {}, webIdentity(OTHER), MOVE],
    ["a role without a token", {}, { AWS_ROLE_ARN: roleOf(OTHER) }, []],
    ["AWS_DEFAULT_PROFILE", {}, { AWS_DEFAULT_PROFILE: "other" }, MOVE],
    ["AWS_PROFILE, which wins over it", {}, { AWS_PROFILE: "ours", AWS_DEFAULT_PROFILE: "other" }, []],
    ["a role in the credentials file", {}, { AWS_PROFILE: "role" }, MOVE],
    ["keys in the credentials file", {}, { AWS_PROFILE: "keys" }, MOVE],
    ["a credential process", {}, { AWS_PROFILE: "process" }, []],
    ["a file that an input names", { sharedCredentialsFiles: '["~/elsewhere"]' }, {}, MOVE],
    ["a file that a variable names", {}, { AWS_CONFIG_FILE: join(HOME, "elsewhere") }, MOVE],
  ])("%s", async (_name, props, env, expected) => {
    const deployed = queue("accessKey" in props || "profile" in props ? {} : props);
    const stored = deployed.map((each) => [each, { ...each, name: "logs" }]).flat();
    expect(await outcome({ deployed: stored, resources: queue(props), env: { HOME, ...env }, update })).toEqual(
      expected,
    );
  });

  test.each([
    ["a colleague's name for the account", "alice", "ours", []],
    ["a profile that shows no account", "alice", "process", []],
    ["no profile", "alice", undefined, []],
    ["a profile of another account", "alice", "other", MOVE],
  ])("aws-native, with %s", async (_name, before, profile, expected) => {
    const stacks = { deployed: queue({ profile: before }, "aws-native"), resources: queue({ profile }, "aws-native") };
    expect(await outcome({ ...stacks, env: { HOME, AWS_PROFILE: profile }, update })).toEqual(expected);
  });

  test.each([
    ["two profiles of one account", { profile: "ours" }, { profile: "alike" }, []],
    ["two profiles of two accounts", { profile: "ours" }, { profile: "other" }, ["ours -> other"]],
    ["a first allowedAccountIds", {}, { allowedAccountIds: [OURS] }, []],
  ])("where state shows no account: %s", async (_name, before, after, expected) => {
    const stacks = { deployed: queue(before, "aws", {}), resources: queue(after, "aws", {}) };
    expect(await outcome({ ...stacks, env: { HOME }, update })).toEqual(expected);
  });
});

test.each([
  [
    "executionArn",
    { arn: "arn:aws:apigateway:us-east-1::/a", executionArn: `arn:aws:execute-api:us-east-1:${OURS}:a` },
  ],
  ["ownerId", { ownerId: OURS }],
  ["an ARN named after the type", { queueArn: `arn:aws:sqs:us-east-1:${OURS}:a` }],
])("%s shows the account", async (_name, outputs) => {
  expect(await outcome({ deployed: queue({}, "aws", outputs), resources: queue({}), env: keys(OTHER) })).toEqual(MOVE);
});

test("a subscription to another account's topic does not show the account", async () => {
  const topic = `arn:aws:sns:us-east-1:${OTHER}:news`;
  const more = { provider: defaultProvider("aws"), outputs: { arn: `${topic}:1` } };
  const resources = [resource("aws:sns/topicSubscription:TopicSubscription", "news", { topic }, more)];
  expect(await outcome({ deployed: resources, resources, env: keys(OURS) })).toEqual([]);
});

test.each([
  [{}, keys(OTHER), "It now takes them from AWS_ACCESS_KEY_ID."],
  [{}, { AWS_DEFAULT_PROFILE: "other" }, "It now takes them from the profile in AWS_DEFAULT_PROFILE."],
  [{ profile: "other" }, {}, "It now takes them from the provider's profile, as this machine defines it."],
])("the fix for %j in the shell %j names where the credentials come from", async (props, env, words) => {
  const mock = { deployed: queue(props), resources: queue(props), env: { HOME, ...env } };
  const fix = `give this shell the credentials of account ${OURS}. ${words}`;
  expect((await run(mock)).violations[0].message).toContain(`Fix: to go back, ${fix}`);
  expect((await run({ ...mock, refresh: true })).refusal).toContain(`Fix: ${fix}`);
});

test("a changed profile that shows no account is offered allowedAccountIds", async () => {
  const { violations } = await run({ deployed: queue({ profile: "a" }), resources: queue({ profile: "b" }) });
  expect(violations[0].message).toContain('Fix: to go back, give the provider "main" profile: "a".');
  expect(violations[0].message).toContain(`give the provider allowedAccountIds: ["${OURS}"]`);
});

test("envVarMappings choose a provider's keys", async () => {
  const deployed = queue({ __internal: { envVarMappings: { SHOP_KEY: "AWS_ACCESS_KEY_ID" } } });
  const inShell = (own, shop) => ({
    deployed,
    resources: queue({}),
    env: { ...keys(own), SHOP_KEY: accessKeyOf(shop) },
  });
  expect(await outcome(inShell(OTHER, OURS))).toEqual([]);
  expect(await outcome(inShell(OURS, OTHER))).toEqual(MOVE);
});

test.each([
  ["a comment after the section", "[profile shop] # ours\nregion = a"],
  ["a comment that touches the section", "[profile shop];ours\nregion = a ; here"],
  ["spaces in the section", "  [ profile \t shop ]\nregion=a"],
  ["a quoted name", "[profile \"shop\"]\nregion = 'a'"],
  ["capitals", "[profile shop]\nRegion = a"],
  ["a colon", "[profile shop]\nregion: a"],
  ["indented keys", "[profile shop]\n  output = json\n  region = a"],
  ["a service's own settings", "[profile shop]\nregion = a\ns3 =\n  region = b"],
  ["a section that comes twice", "[profile shop]\nregion = b\n[profile shop]\nregion = a\n[profile shop]"],
  [
    "a byte order mark, CRLF and stray lines",
    "\ufeffstray\r\n[profile shop]\r\n???\r\nregion = a\r\n[shop]\r\nregion = b",
  ],
])("an AWS config file with %s", (_name, config) => {
  const profiles = readSharedFile(join(writeTree({ config }), "config"), "config");
  expect(profiles.get("shop")?.get("region")).toBe("a");
});

describe("the Azure login", () => {
  const [SHOP, LAB] = ["0000aaaa-0000-0000-0000-000000000001", "0000bbbb-0000-0000-0000-000000000002"];
  const loggedInTo = (id) => {
    const subscriptions = [SHOP, LAB].map((each) => ({ id: each, tenantId: each, isDefault: each === id }));
    return writeTree({ ".azure/azureProfile.json": `\ufeff${JSON.stringify({ subscriptions })}` });
  };
  const group = (name, props = {}) => {
    const more = { provider: defaultProvider(name, props), stored: { id: `/subscriptions/${SHOP}/resourceGroups/a` } };
    return [resource(`${name}:resources:ResourceGroup`, "a", {}, more)];
  };

  test.each([
    ["azure-native", {}, { HOME: loggedInTo(SHOP) }, []],
    ["azure-native", {}, { HOME: loggedInTo(LAB) }, [`${SHOP} -> ${LAB}`]],
    ["azure", { subscriptionId: "" }, { AZURE_CONFIG_DIR: join(loggedInTo(LAB), ".azure") }, [`${SHOP} -> ${LAB}`]],
    ["azure-native", { subscriptionId: SHOP }, { HOME: loggedInTo(LAB) }, []],
    ["azure-native", {}, { HOME: loggedInTo(LAB), ARM_SUBSCRIPTION_ID: SHOP }, []],
    ["azure-native", {}, { HOME: loggedInTo(LAB), ARM_USE_MSI: "true" }, []],
    ["azure-native", {}, { HOME: writeTree({ ".azure/azureProfile.json": "{" }) }, []],
  ])("%s with %j (%#)", async (name, props, env, expected) => {
    expect(await outcome({ deployed: group(name, props), resources: group(name, props), env })).toEqual(expected);
  });

  test("is named in the fix", async () => {
    const { refusal } = await run({ deployed: group("azure-native"), env: { HOME: loggedInTo(LAB) }, refresh: true });
    expect(refusal).toContain(`Fix: az account set --subscription ${SHOP}`);
  });

  test("gives azuread its tenant", async () => {
    const stacks = { deployed: group("azuread", { tenantId: SHOP }), resources: group("azuread") };
    expect(await outcome({ ...stacks, env: { HOME: loggedInTo(SHOP) } })).toEqual([]);
    expect(await outcome({ ...stacks, env: { HOME: loggedInTo(LAB) } })).toEqual([`${SHOP} -> ${LAB}`]);
  });
});
