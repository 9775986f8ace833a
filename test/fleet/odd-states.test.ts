import { policies } from "../../policies";
import { resolveConfig } from "../../src/config/config";
import { render as json } from "../../src/report/fleet/json";
import { render as text } from "../../src/report/fleet/text";
import { enabledPolicies } from "../../src/runner/check-unit";
import { runPin } from "../../src/runner/fleet/pin";
import { runSurvey } from "../../src/runner/fleet/survey";
import * as reducer from "../../src/state/reducer";
import { arn, exportOf, fleet, inRegion, on, SECRET } from "../harness/fleet";

const enabled = enabledPolicies(policies, resolveConfig({}, policies));
const survey = ({ request }) => runSurvey({ ...request, policies: enabled });
const report = async (all) => JSON.parse(json(await survey(all)));
const stackFile = (config) => ({ "app/Pulumi.dev.yaml": JSON.stringify({ config }) });
const EAST = stackFile({ "aws:region": "us-east-1" });

function edited(parts, edit) {
  const state = JSON.parse(exportOf("app", "dev", parts));
  state.deployment.resources = edit(state.deployment.resources);
  return JSON.stringify(state);
}

async function pins(parts, config = {}) {
  const { files } = await runPin({ ...fleet({ "app/dev": parts }, stackFile(config)).request, accounts: true });
  return { values: Object.fromEntries(files[0]?.values ?? []), left: files[0]?.left ?? [] };
}

describe("a state that lacks a provider", () => {
  const broken = edited([inRegion("us-east-1", 2), on("gcp", { project: "shop" })], (all) =>
    all.filter(({ type }) => type !== "pulumi:providers:aws"),
  );

  test("is broken, comes first, and has the steps to repair it", async () => {
    const all = fleet({ "app/a": [inRegion("us-east-1", 9)], "app/dev": broken }, EAST);
    expect((await report(all)).stacks).toMatchObject([
      {
        verdict: "broken",
        cause: 'state lacks the aws provider "default_6_0_0" with the ID "1", which 2 resources name',
      },
      { verdict: "unpinned" },
    ]);
    expect(text(await survey(all))).toContain("pulumi stack import --stack STACK --file state.json");
  });

  test("is not pinned", async () => {
    expect(await pins(broken)).toEqual({ values: {}, left: [expect.stringContaining("the state is broken")] });
  });

  test.each(["delete", "external"])("is broken for an entry with %s, too", async (flag) => {
    const state = edited([on("aws", {}, 1, { [flag]: true })], ([root, , resource]) => [root, resource]);
    expect((await report(fleet({ "app/dev": state }))).stacks).toMatchObject([{ verdict: "broken" }]);
  });
});

test.each([
  [
    "an explicit provider beside a pinned default one",
    [inRegion("us-east-1"), on("aws", { region: "eu-west-1", profile: "eu" }, 2, {}, "europe")],
    "uncompared",
    [{ package: "aws", provider: "europe", resources: 2, deployed: { "aws:region": "eu-west-1" } }],
  ],
  [
    "resources that name their account",
    [on("cloudflare", {}, 1, { inputs: { accountId: "a" } })],
    "uncompared",
    [{ package: "cloudflare", resources: 1, deployed: {} }],
  ],
  ["a package without targets", [on("random", {}, 1, {}, "mine")], "pinned", undefined],
  ["an unused explicit provider", [inRegion("us-east-1"), on("aws", {}, 0, {}, "spare")], "pinned", undefined],
])("%s", async (_name, parts, verdict, uncompared) => {
  const [stack] = (await report(fleet({ "app/dev": parts }, EAST))).stacks;
  expect([stack.verdict, stack.uncompared]).toEqual([verdict, uncompared]);
});

test("the order of an export changes nothing", async () => {
  const parts = [
    on("aws", {}, 2, arn("us-west-2")),
    on("aws", { region: "eu-west-1" }, 1, arn("eu-west-1"), "default_5_0_0"),
    on("aws", {}, 1, {}, "bare"),
    on("time", { version: "0.0.16" }, 1, { type: "time:index/rotating:Rotating" }),
  ];
  const stackOf = async (edit) => ({
    ...(await report(fleet({ "app/dev": edited(parts, edit) }))).stacks[0],
    folder: "",
  });
  const usual = await stackOf((all) => all);
  expect(usual).toMatchObject({ verdict: "unpinned", targets: [{ deployed: "eu-west-1" }, { deployed: "us-west-2" }] });
  expect(await stackOf((all) => all.reverse())).toEqual(usual);
});

test("a property nested 50,000 deep is read", async () => {
  const deep = '{"a":['.repeat(25_000) + "]}".repeat(25_000);
  const parts = [
    on("aws", { region: "us-east-1", tags: "DEEP" }, 1, { inputs: { a: "DEEP" }, outputs: { a: "DEEP" } }),
  ];
  const state = exportOf("app", "dev", parts).replaceAll('"DEEP"', deep);
  expect(await report(fleet({ "app/dev": state }, EAST))).toMatchObject({
    errors: [],
    stacks: [{ verdict: "pinned" }],
  });
});

test("a bug on one state leaves the others surveyed", async () => {
  const finish = jest.spyOn(reducer.Reducer.prototype, "finish").mockImplementationOnce(() => {
    throw new TypeError("odd");
  });
  const { stacks, errors } = await report(
    fleet({ "app/a": [inRegion("us-east-1")], "app/b": [inRegion("us-east-1")] }),
  );
  finish.mockRestore();
  expect(stacks.map(({ verdict }) => verdict)).toEqual(["unpinned", "unread"]);
  expect(errors).toMatchObject([{ message: expect.stringContaining("internal error") }]);
});

describe("pin", () => {
  const SUBSCRIPTION = "0b1f6471-1bf0-4dda-aec3-cb9272f09590";
  const inGroup = { id: `/subscriptions/${SUBSCRIPTION}/resourceGroups/a`, inputs: { location: "West Europe" } };
  const gcp = (...each) => on("gcp", { project: "shop", region: "us-east4", zone: "us-east4-a" }, each.length, each);
  const own = (place) => ({ inputs: place, outputs: place });
  const role = { type: "aws:iam/role:Role", outputs: { arn: "arn:aws:iam::111111111111:role/a" } };
  const ACCOUNT = { "aws:allowedAccountIds": ["111111111111"] };

  test.each([
    [
      "no GCP region or zone that nothing uses",
      [gcp({}, own({ region: "europe-west4" }), own({ location: "EU" }), own({ zone: "us-east4-b" }))],
      { "gcp:project": "shop" },
    ],
    [
      "those that a resource took from the provider",
      [gcp({}, { outputs: { region: "us-east4" } }, { outputs: { zone: "us-east4-a" } })],
      { "gcp:project": "shop", "gcp:region": "us-east4", "gcp:zone": "us-east4-a" },
    ],
    [
      "azure's subscription",
      [on("azure", { subscriptionId: SECRET }, 1, inGroup)],
      { "azure:subscriptionId": SUBSCRIPTION },
    ],
    [
      "the account and the region that only another version's provider shows",
      [on("aws", {}, 1, role), on("aws", {}, 1, { outputs: { region: "eu-west-1" } }, "default_5_0_0")],
      { "aws:region": "eu-west-1", ...ACCOUNT },
    ],
  ])("gives %s", async (_name, parts, values) => {
    expect(await pins(parts)).toEqual({ values, left: [] });
  });

  test("takes no account from a provider with another profile, and no subscription that the user hid", async () => {
    const parts = [
      on("aws", { region: "us-east-1" }),
      on("aws", { profile: "other" }, 1, role, "other"),
      on("azure-native", { subscriptionId: SECRET }, 1, inGroup),
    ];
    expect((await pins(parts)).values).toEqual({ "aws:region": "us-east-1" });
  });
});
