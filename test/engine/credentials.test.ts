import * as path from "node:path";
import { accessKeyOf } from "../harness/access-key";
import { createProject, scratchFolder, writeFiles } from "../harness/engine";
import { expectQuiet, expectStopped, MOVED } from "./moves";
import { findings, messageOf, program, REGION, verdict } from "./support";

/** The stand-in deploys to the first, unless a profile's name holds another. */
const [OURS, OTHER] = ["111111111111", "222222222222"];
const roleOf = (account) => `arn:aws:iam::${account}:role/ci`;
const keys = (account) => ({ AWS_ACCESS_KEY_ID: accessKeyOf(account), AWS_SECRET_ACCESS_KEY: "stand-in" });
const webIdentity = (account) => ({ AWS_ROLE_ARN: roleOf(account), AWS_WEB_IDENTITY_TOKEN_FILE: "token" });

function awsFiles() {
  const folder = scratchFolder();
  const sso = (name, account) => `[profile ${name}]\nsso_account_id = ${account}\n`;
  writeFiles(folder, {
    config: sso("alice", OURS) + sso("bob", OURS) + sso("lab", OTHER) + sso("default", OTHER),
    credentials: `[by-role]\nrole_arn = ${roleOf(OTHER)}\n`,
  });
  return {
    AWS_CONFIG_FILE: path.join(folder, "config"),
    AWS_SHARED_CREDENTIALS_FILE: path.join(folder, "credentials"),
  };
}

async function deployed(body, env, more = {}) {
  const project = await createProject({ files: program(body), config: REGION, env: awsFiles(), ...more });
  expect(verdict(await project.up({ pack: null, env }))).toBe("passed");
  return project;
}

describe("a stack whose AWS account is left to the shell", () => {
  let project;

  beforeAll(async () => {
    project = await deployed(`new Resource("aws:sqs/queue:Queue", "jobs", {}, { version: "7.48.0" });`);
  });

  test.each([
    ["keys", keys(OTHER), keys(OURS), "AWS_ACCESS_KEY_ID"],
    ["a web identity", webIdentity(OTHER), webIdentity(OURS), "AWS_ROLE_ARN"],
    ["AWS_DEFAULT_PROFILE", { AWS_DEFAULT_PROFILE: "by-role" }, { AWS_DEFAULT_PROFILE: "bob" }, "the profile in"],
  ])("is stopped by %s of another account, and passes with those of its own", async (_name, other, own, source) => {
    const message = await expectStopped(project, { env: other });
    expect(message).toContain(`from ${OURS} to ${OTHER}`);
    expect(message).toContain(`the credentials of account ${OURS}. It now takes them from ${source}`);
    expectQuiet(await project.up({ env: own }));
  });

  test("is stopped before `refresh: always` can empty its state", async () => {
    project.write({ "Pulumi.yaml": "name: app\nruntime: nodejs\noptions:\n  refresh: always\n" });
    const before = await project.state();
    for (const { code, output } of [
      await project.up({ env: { AWS_PROFILE: "lab" } }),
      await project.up({ env: { AWS_PROFILE: "lab" } }),
    ]) {
      expect(code).not.toBe(0);
      expect(output).toContain("stopped the run before it changed anything");
      expect(output).toContain(`in another account: ${OTHER}, not ${OURS}`);
    }
    expect(await project.state()).toEqual(before);
    expectQuiet(await project.up({ env: { AWS_PROFILE: "bob" } }));
  });
});

test("aws-native's copy of a colleague's profile passes for the same account alone", async () => {
  const project = await deployed(
    `const provider = new Provider("aws-native", "main", { region: "eu-west-1", profile: process.env.AWS_PROFILE });
new Resource("aws-native:sqs:Queue", "jobs", {}, { provider });`,
    { AWS_PROFILE: "alice" },
  );
  expect(await expectStopped(project, { env: { AWS_PROFILE: "lab" } })).toContain(`from ${OURS} to ${OTHER}`);
  expectQuiet(await project.up({ env: { AWS_PROFILE: "bob" } }));
});

test("a provider's envVarMappings choose its credentials", async () => {
  const mappings = { SHOP_PROFILE: "AWS_PROFILE" };
  const project = await deployed(
    `const provider = new Provider("aws", "main", { region: "eu-west-1" }, { envVarMappings: ${JSON.stringify(mappings)} });
new Resource("aws:sqs/queue:Queue", "jobs", {}, { provider });`,
  );
  // An old CLI ignores the option, so it gets the state that a current one writes.
  const state = JSON.parse((await project.must(["stack", "export"])).stdout);
  const { inputs } = state.deployment.resources.find(({ type }) => type === "pulumi:providers:aws");
  if (!inputs.__internal?.envVarMappings) {
    inputs.__internal = { envVarMappings: mappings };
    project.write({ "state.json": state });
    await project.must(["stack", "import", "--file", "state.json"]);
  }
  const moved = await project.preview({ env: { AWS_PROFILE: "alice", SHOP_PROFILE: "lab" } });
  expect(messageOf(moved, MOVED)).toContain(`from ${OURS} to ${OTHER}`);
  expectQuiet(await project.up({ env: { AWS_PROFILE: "lab", SHOP_PROFILE: "alice" } }));
});

test("the subscription of an `az` login is compared, also before a refresh", async () => {
  const [SHOP, LAB] = ["1", "2"].map((digit) => "00000000-0000-0000-0000-".padEnd(36, digit));
  const loggedInTo = (id) => {
    const folder = scratchFolder();
    writeFiles(folder, {
      "azureProfile.json": `\ufeff${JSON.stringify({ subscriptions: [{ id, isDefault: true }] })}`,
    });
    return { env: { AZURE_CONFIG_DIR: folder }, policyConfig: { "default-provider-target": "disabled" } };
  };
  const project = await deployed(`new Resource("azure-native:resources:ResourceGroup", "shop", {});`, {
    ARM_SUBSCRIPTION_ID: SHOP,
  });
  expect(findings(await project.up(loggedInTo(LAB)))).toEqual([`${MOVED}: default azure-native`]);
  const { output } = await project.up({ ...loggedInTo(LAB), args: ["--refresh"] });
  expect(output).toContain(`az account set --subscription ${SHOP}`);
  expectQuiet(await project.up({ ...loggedInTo(SHOP), args: ["--refresh"] }));
});
