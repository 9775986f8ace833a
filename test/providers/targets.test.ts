import { provider, resource, secret, unknown } from "../harness/mock-stack";
import { outcome, run } from "./support";

/** One resource, as `[the provider's inputs, its own inputs, its outputs]`. */
function stack(type, [settings, inputs = {}, outputs = {}], more = {}) {
  const used = provider(type.split(":")[0], "main", settings);
  return [resource(type, "it", inputs, { provider: used, outputs, ...more })];
}

const [east, west] = [{ region: "us-east-1" }, { region: "us-west-2" }];
const [aws6, aws7] = [{ version: "6.66.0" }, { version: "7.48.0" }];
const terraform = { version: "6.5.0", __internal: { name: "terraform-provider", parameterization: "e30=" } };
const [iowa, ohio] = [
  { region: "us-central1", zone: "us-central1-a" },
  { region: "us-east5", zone: "us-east5-a" },
];
const STACK_SET = "aws:cloudformation/stackSetInstance:StackSetInstance";
const VM = "gcp:compute/instance:Instance";
const GROUP = "azure:core/resourceGroup:ResourceGroup";
const MONITOR = "datadog:index/monitor:Monitor";
const APP = "azuread:index/application:Application";
const oidc = (account) => ({ assumeRoleWithOidc: JSON.stringify({ roleArn: `acs:ram::${account}:role/ci` }) });

describe.each([false, true])("update: %s", (update) => {
  // prettier-ignore
  test.each([
    ["a global GCP resource", "gcp:compute/network:Network", [iowa], [ohio], undefined],
    ["a first GCP region", "gcp:compute/network:Network", [{}], [ohio], undefined],
    ["its own region", "gcp:compute/router:Router", [iowa, { region: "a" }, { region: "a" }], [ohio, { region: "a" }], undefined],
    ["its own location", "gcp:a/b:B", [iowa, { location: "a" }, iowa], [ohio, { location: "a" }], undefined],
    ["its provider's region", "gcp:a/b:B", [iowa, {}, { region: iowa.region }], [ohio], "us-central1 -> us-east5"],
    ["a region that it got elsewhere", "gcp:a/b:B", [iowa, {}, { region: "a" }], [iowa], undefined],
    ["the region that it has, now named", "gcp:a/b:B", [iowa, {}, { region: "a" }], [iowa, { region: "a" }], undefined],
    ["its provider's zone", VM, [iowa, {}, { zone: iowa.zone }], [ohio], "us-central1-a -> us-east5-a"],
    ["its own zone", VM, [{}, { zone: "a" }], [{}, { zone: "b" }], "a -> b"],
    ["its instance's zone", VM, [iowa, { instance: `p/zones/${iowa.zone}/i` }, { zone: iowa.zone }], [ohio], undefined],
    ["another location", "gcp:a/b:B", [{}, { location: "EU" }], [{}, { location: "US" }], "EU -> US"],
    ["a location in other letters", "gcp:a/b:B", [{}, { location: "EU" }], [{}, { location: "eu" }], undefined],
    ["a location that only an output showed", "gcp:a/b:B", [{}, {}, { location: "a" }], [{}, { location: "b" }], "a -> b"],
    ["a first project, for a folder", "gcp:organizations/folder:Folder", [{}], [{ project: "shop" }], undefined],
    ["Terraform's google", "google:index/b:B", [{ project: "a" }], [{ project: "b" }], "a -> b"],

    ["another Azure location", GROUP, [{}, { location: "West Europe" }], [{}, { location: "eastus" }], "westeurope -> eastus"],
    ["its other spelling", GROUP, [{}, { location: "West Europe" }], [{}, { location: "westeurope" }], undefined],
    ["a location that is not known yet", GROUP, [{}, { location: "eastus" }], [{}, { location: unknown }], undefined],
    ["a first location", GROUP, [{}], [{}, { location: "eastus" }], undefined],
    ["the provider's location alone", "azure-native:a:B", [{ location: "a" }, { location: "a" }], [{ location: "b" }, { location: "a" }], undefined],
    ["Terraform's azurerm", "azurerm:index/b:B", [{ subscriptionId: "a" }], [{ subscriptionId: "b" }], "a -> b"],
    ["another tenant", APP, [{ tenantId: "a" }], [{ tenantId: "b" }], "a -> b"],
    ["a first tenant", APP, [{}], [{ tenantId: "b" }], undefined],
    ["a tenant by its domain", APP, [{ tenantId: "a" }], [{ tenantId: "shop.onmicrosoft.com" }], undefined],

    ["DigitalOcean", "digitalocean:index/volume:Volume", [{}, { region: "ams3" }], [{}, { region: "fra1" }], "ams3 -> fra1"],
    ["Cloudflare", "cloudflare:index/list:List", [{}, { accountId: "a" }], [{}, { accountId: "b" }], "a -> b"],
    ["a secret account", "cloudflare:index/list:List", [{}, { accountId: secret("a") }], [{}, { accountId: secret("b") }], "# -> #"],
    ["the same secret account", "cloudflare:index/list:List", [{}, { accountId: secret("a") }], [{}, { accountId: secret("a") }], undefined],
    ["a zone in cloudflare 6", "cloudflare:index/zone:Zone", [{}, { accountId: "a" }], [{}, { account: { id: "b" } }], "a -> b"],
    ["another Datadog site", MONITOR, [{ apiUrl: "https://api.datadoghq.eu/" }], [{}], "https://api.datadoghq.eu -> https://api.datadoghq.com"],
    ["its other address", MONITOR, [{ apiUrl: "https://app.datadoghq.eu/" }], [{ apiUrl: "https://api.datadoghq.eu" }], undefined],
    ["a first pin of the default site", MONITOR, [{}], [{ apiUrl: "https://api.datadoghq.com/" }], undefined],
    ["a first site that is not the default", MONITOR, [{}], [{ apiUrl: "https://api.datadoghq.eu" }], "unchecked"],
    ["alicloud's OIDC role", "alicloud:a/b:B", [oidc(1)], [oidc(2)], "1 -> 2"],

    ["a stack set's upgrade", STACK_SET, [{ ...east, ...aws6 }, west, west], [{ ...east, ...aws7 }, west], undefined],
    ["its new input", STACK_SET, [{ ...east, ...aws7 }, west, west], [{ ...east, ...aws7 }, { stackSetInstanceRegion: "us-west-2" }], undefined],
    ["its output", STACK_SET, [aws7, { stackSetInstanceRegion: "us-west-2" }, west], [{ ...east, ...aws7 }], "unchecked"],
    ["its provider's region", STACK_SET, [{ ...east, ...aws7 }, west], [{ ...west, ...aws7 }, west], "us-east-1 -> us-west-2"],
    ["a role, from aws 6 to 7", "aws:iam/role:Role", [{ ...east, ...aws6 }], [{ ...west, ...aws7 }], undefined],
    ["a budget, from aws 6 to 7", "aws:budgets/budget:Budget", [{ ...east, ...aws6 }], [{ ...west, ...aws7 }], undefined],
    ["a resolver, from aws 6 to 7", "aws:route53/resolverRule:ResolverRule", [{ ...east, ...aws6 }], [{ ...west, ...aws7 }, west], "us-east-1 -> us-west-2"],
    ["an upgrade where state shows no region", "aws:a/b:B", [aws6], [aws7, east], undefined],
    ["Terraform's aws 6", "aws:index/sqsQueue:SqsQueue", [{ ...east, ...terraform }, east], [{ ...east, version: "6.5.0" }, west], "us-east-1 -> us-west-2"],
    ["its provider alone", "aws:index/sqsQueue:SqsQueue", [{ ...east, ...terraform }, east], [{ ...west, version: "6.5.0" }, east], undefined],
    ["one that follows it", "aws:index/sqsQueue:SqsQueue", [{ ...east, ...terraform }, {}, east], [{ ...west, version: "6.5.0" }], "us-east-1 -> us-west-2"],
  ])("%s (%s)", async (_name, type, before, after, expected) => {
    const mock = { deployed: stack(type, before), resources: stack(type, after), update };
    expect(await outcome(mock)).toEqual(expected ? [expected] : []);
  });

  test("a first pin of the site in DD_HOST passes", async () => {
    const apiUrl = "https://api.datadoghq.eu";
    const stacks = { deployed: stack(MONITOR, [{}]), resources: stack(MONITOR, [{ apiUrl }]) };
    expect(await outcome({ ...stacks, env: { DD_HOST: apiUrl }, update })).toEqual([]);
  });

  test("a resource that waits for its replacement is already gone", async () => {
    const topic = (project, stored) => stack("gcp:pubsub/topic:Topic", [{}, { project }], { stored });
    expect(
      await outcome({ deployed: topic("a", { pendingReplacement: true }), resources: topic("b"), update }),
    ).toEqual([]);
  });
});

test.each([
  [GROUP, "location", "westeurope", "eastus"],
  [VM, "zone", "us-east5-a", "us-east5-b"],
])("%s moves though its name follows its %s", async (type, key, from, to) => {
  const named = (place) => stack(type, [{}, { [key]: place }], { name: `web-${place}` });
  expect(await outcome({ deployed: named(from), resources: named(to) })).toEqual([`${from} -> ${to}`]);
  expect(await outcome({ deployed: named(from), resources: [...named(from), ...named(to)] })).toEqual([]);
});

test("the fix for a location is on the resource", async () => {
  const inLocation = (location) => stack("azure-native:a:B", [{ location }, { location }]);
  const { violations } = await run({ deployed: inLocation("westeurope"), resources: inLocation("eastus") });
  expect(violations[0].message).toContain('Fix: to go back, give the resource "it" location: "westeurope".');
});
