import fc from "fast-check";
import { ADVISORIES } from "../../src/knowledge/advisories";
import { OFFSET_UNITS, ROTATION_UNITS } from "../../src/knowledge/time";
import { REGIONS, TARGETS } from "../../src/providers";
import { defaultProvider, provider, resource, runStack, secret, unknown } from "../harness/mock-stack";
import { AWS, NODE_TEXT, ROTATING } from "./support";

const bucket = resource("aws:s3/bucket:Bucket", "b", {}, { provider: provider("aws", "main", { region: "x" }) });

test.each([
  ["a default provider with no region", { resources: [defaultProvider("aws")] }, ["default-provider-region"]],
  ["an explicit one", { resources: [provider("aws", "default-east")] }, ["explicit-provider-region"]],
  [
    "a region from a resource",
    { resources: [provider("aws", "p", { region: unknown }, { dependencies: { region: [bucket] } })] },
    ["provider-region-from-output"],
  ],
  [
    "a provider named from an Output",
    { resources: [provider("aws", NODE_TEXT, { region: "x" })] },
    ["provider-urn-from-output"],
  ],
  [
    "a Rotating on 0.0.16",
    { resources: [resource(ROTATING, "key", {}, { provider: defaultProvider("time", { version: "0.0.16" }) })] },
    ["time-provider-version"],
  ],
  [
    "a provider both created and named in apply",
    {
      files: { "index.ts": `${AWS}new aws.iam.Role("r", {}).id.apply((id) => new aws.Provider(id, { region: "x" }));` },
    },
    ["provider-urn-from-output", "resource-in-apply"],
  ],
])("each mistake gives one finding: %s", async (_, mock, expected) => {
  expect((await runStack(mock)).violations.map(({ policy }) => policy)).toEqual(expected);
});

test("no value in any input that a policy reads makes it throw or print a secret", async () => {
  const SECRET = "hunter2";
  const packages = [...new Set([...REGIONS, ...TARGETS, ...ADVISORIES].map((entry) => entry.package))];
  const types = [
    ...ADVISORIES.flatMap(({ resources }) => resources ?? []),
    "aws:elasticbeanstalk/environment:Environment",
    "aws:s3/bucket:Bucket",
  ];
  const key = fc.constantFrom(
    ...ADVISORIES.flatMap(({ inputs }) => inputs ?? []),
    ...ROTATION_UNITS,
    ...OFFSET_UNITS,
    ..."region version project context kubeconfig settings templateName namespace name value".split(" "),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(unknown, SECRET, secret(SECRET), `0.0.16+${SECRET}`, "6.8.0", "4.17.0", "", 0, 1, false, null),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    ),
  }));
  const props = fc.dictionary(key, value, { minKeys: 8, maxKeys: 16 });
  const name = fc.constantFrom("default", "default_1_2_3", "mine", NODE_TEXT, "__proto__", "a\nb");
  const anyProvider = fc.tuple(fc.constantFrom(...packages), name, props).map((parts) => provider(...parts));
  const anyResource = fc
    .tuple(fc.constantFrom(...types), name, props, anyProvider)
    .map(([type, name, props, used]) =>
      resource(type, name, props, { provider: used, dependencies: { region: [bucket], kubeconfig: [used] } }),
    );

  await fc.assert(
    fc.asyncProperty(
      fc.array(anyResource, { minLength: 10, maxLength: 20 }),
      fc.boolean(),
      async (resources, audit) => {
        const { violations, stderr } = await runStack({
          resources,
          audit,
          env: { AWS_REGION: SECRET, KUBECONFIG: SECRET },
          config: { "kubernetes:kubeconfig": SECRET },
          policyConfig: { all: "mandatory" },
        });
        const printed = [stderr, ...violations.map(({ message }) => message)].join("\n");
        expect(printed).not.toMatch(/hunter2|can't run policy|internal error/i);
      },
    ),
    { seed: 1, numRuns: 12 },
  );
});
