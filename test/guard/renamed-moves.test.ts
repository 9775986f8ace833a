import { defaultProvider, provider, resource, runStack } from "../harness/mock-stack";

const BUCKET = "aws:s3/bucket:Bucket";
const [EAST, WEST] = ["us-east-1", "us-west-2"];
const UPDATED = { created: "2026-01-01T00:00:00Z", modified: "2026-02-01T00:00:00Z" };
const config = { "aws:region": WEST };

const main = (region, stored?) => ({ ...defaultProvider("aws", { region, version: "7.48.0" }), stored });
const named = (name, region) => provider("aws", name, { region, version: "7.48.0" });
/** aws 7 has copied the region into it. */
const bucket = (name, used, region = used.props.region) => resource(BUCKET, name, { region }, { provider: used });

async function blocks(mock) {
  const { violations } = await runStack({ config, ...mock });
  return violations.filter(({ level }) => level === "mandatory");
}

describe.each([
  ["a preview", false],
  ["an update", true],
])("in %s", (_name, update) => {
  test.each([
    ["names that hold the region", `invoices-${EAST}`, `invoices-${WEST}`, main(EAST)],
    ["unrelated names", "invoices", "bills", main(EAST)],
    ["the second try, after the provider was stored", `invoices-${EAST}`, `invoices-${WEST}`, main(WEST, UPDATED)],
  ])("a changed provider moves a renamed resource: %s", async (_case, oldName, newName, deployedProvider) => {
    const mock = {
      deployed: [bucket(oldName, deployedProvider, EAST)],
      resources: [bucket(newName, main(WEST))],
      update,
    };
    const found = await blocks(mock);
    expect(found).toMatchObject([{ policy: "provider-target-changed", name: newName }]);
    expect(found[0].message).toContain(`The new "${newName}" takes the place of "${oldName}"`);
    expect(found[0].message).toContain(`pulumi config set aws:region ${EAST}`);
    const entry = /allowMove "(.*)"/.exec(found[0].message)[1];
    expect(await blocks({ ...mock, config: { ...config, "safe-providers:allowMove": entry } })).toEqual([]);
  });

  test.each([
    ["on a second provider", () => bucket(`invoices-${WEST}`, named("replica", WEST)), main(EAST)],
    ["by its own region", (east) => bucket(`invoices-${WEST}`, east, WEST), main(EAST)],
    ["in the provider's own region", (west) => bucket(`invoices-${WEST}`, west), main(WEST)],
  ])("a replica %s is no move, even when it comes first", async (_case, replicaOn, used) => {
    const original = bucket(`invoices-${EAST}`, used, EAST);
    expect(await blocks({ deployed: [original], resources: [replicaOn(used), original], update })).toEqual([]);
  });
});

test.each([
  [EAST, WEST, 1],
  ["use1", "usw2", 1],
  ["East", "West", 1],
  ["logs", "thumbnails", 0],
])("a provider and a bucket go from the name %s to %s in another region: %i moves", async (from, to, count) => {
  const stack = (name, region) => [bucket(`files-${name}`, named(name, region))];
  const found = await blocks({ deployed: stack(from, EAST), resources: stack(to, WEST) });
  expect(found.map(({ policy }) => policy)).toEqual(Array(count).fill("provider-target-changed"));
});

test("an update that could not be stopped says what it has done", async () => {
  const stack = (region) => [bucket(`files-${region}`, named(region, region))];
  expect(await blocks({ deployed: stack(EAST), resources: stack(WEST), update: true })).toMatchObject([
    { message: expect.stringContaining("only a preview could have stopped it") },
  ]);
});

test("one tenant's namespace may leave as another's joins", async () => {
  const used = provider("kubernetes", "main", { context: "prod" });
  const tenant = (namespace) => [
    resource(
      "kubernetes:core/v1:Service",
      `web-${namespace}`,
      { metadata: { namespace, name: "web" } },
      { provider: used },
    ),
  ];
  expect(await blocks({ deployed: tenant("alice"), resources: tenant("bob") })).toEqual([]);
});
