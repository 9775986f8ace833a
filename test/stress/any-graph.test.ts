import * as sentinels from "@pulumi/policy/proxy";
import fc from "fast-check";
import { ADVISORIES } from "../../src/knowledge/advisories";
import { REGIONS } from "../../src/providers";
import { runStack, secret } from "../harness/mock-stack";

const SECRET = "hunter2";
const unknowns = Object.entries(sentinels).flatMap(([name, value]) => (/^unknown\w+Value$/.test(name) ? [value] : []));
const packages = [
  ...new Set([...REGIONS, ...ADVISORIES].map((fact) => fact.package)),
  "azure",
  "azure-native",
  "pulumi",
];
const providerTypes = packages.map((name) => `pulumi:providers:${name}`);
const types = [
  ...ADVISORIES.flatMap(({ resources = [] }) => resources),
  ..."aws:s3/bucket:Bucket aws:elasticbeanstalk/environment:Environment pulumi:pulumi:StackReference".split(" "),
  ..."pulumi:pulumi:Stack my:index:Component pulumi:providers: odd".split(" "),
];
/** Those that policies look into most deeply. */
const busyTypes = [
  ..."time:index/rotating:Rotating aws:elasticbeanstalk/environment:Environment".split(" "),
  ..."pulumi:providers:aws pulumi:providers:kubernetes".split(" "),
];
const keys = [
  ...ADVISORIES.flatMap(({ inputs = [] }) => inputs),
  ..."region version project subscriptionId kubeconfig context clusterIdentifier renderYamlToDirectory".split(" "),
  ..."rotationDays rotationHours rotationRfc3339 settings namespace name value templateName toString".split(" "),
];

const key = fc.constantFrom(...keys);
const { value } = fc.letrec((self) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, 0, 1.5, "", "us-east-1", "0.0.16", "6.8.0", "aws:autoscaling:launchconfiguration"),
    fc.constantFrom(...unknowns),
    fc.constantFrom(secret(SECRET), secret(`6.8.0-${SECRET}`), secret({ [SECRET]: SECRET })),
    self("value").map(secret),
    fc.array(self("value"), { maxLength: 3 }),
    fc.dictionary(key, self("value"), { maxKeys: 4 }),
  ),
}));
const version = fc.oneof(fc.constantFrom("0.0.16", "6.8.0", "7.12.0", "4.17.0"), value);
const props = fc
  .tuple(fc.dictionary(key, value, { maxKeys: 12 }), version)
  .map(([rest, version]) => ({ ...rest, version }));
const name = fc.oneof(
  fc.constantFrom(
    "default",
    "default_6_8_0",
    "east",
    "Calling [toString] on an [Output<T>] is not supported.",
    "{0xc000}",
  ),
  fc.string({ unit: "grapheme", maxLength: 120 }),
);
const node = fc.record({
  type: fc.oneof(...[providerTypes, types, busyTypes].map((list) => fc.constantFrom(...list))),
  name,
  props,
  outputs: props,
  provider: fc.option(fc.record({ type: fc.constantFrom(...providerTypes), name, props }), { nil: undefined }),
  edges: fc.dictionary(fc.constantFrom("region", "kubeconfig", "name"), fc.array(fc.nat(), { maxLength: 3 })),
});

/** Edges may lead anywhere, so there are cycles. Most resources get a provider of their own package. */
function link(nodes) {
  const resources = nodes.map((item) => ({ ...item }));
  for (const [index, item] of resources.entries()) {
    const edges = Object.entries(item.edges).map(([input, to]) => [input, to.map((n) => resources[n % nodes.length])]);
    item.dependencies = Object.fromEntries(edges);
    if (item.provider && index % 4)
      item.provider = { ...item.provider, type: `pulumi:providers:${item.type.split(":")[0]}` };
  }
  return resources;
}

test("no resource graph makes a policy throw, give up or print a secret", async () => {
  const fired = new Set();
  const config = fc.dictionary(
    fc.constantFrom("aws:region", "gcp:project", "pulumi:disable-default-providers"),
    fc.constantFrom(SECRET, "", "[", '["*"]'),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(node, { maxLength: 8 }), config, fc.boolean(), async (nodes, config, audit) => {
      const env = { AWS_REGION: SECRET, KUBECONFIG: SECRET };
      const { violations, notApplicable, stderr } = await runStack({
        resources: link(nodes),
        config,
        env,
        audit,
        policyConfig: { all: "mandatory" },
      });
      expect(JSON.stringify([violations, notApplicable, stderr])).not.toMatch(
        /hunter2|can't run|internal error|Symbol\(/,
      );
      for (const { policy } of violations) fired.add(policy);
    }),
    { seed: 1, numRuns: 100 },
  );
  // The graphs must get past the policies' early returns.
  expect(fired.size).toBeGreaterThanOrEqual(10);
});
