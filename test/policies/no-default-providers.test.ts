import { defaultProvider, provider, resource } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { policy, preview } = harnessFor("no-default-providers");
const aws = defaultProvider("aws", { version: "7.48.0" });
const resources = [
  resource("aws:s3/bucket:Bucket", "logs", {}, { provider: aws }),
  resource("aws:s3/bucket:Bucket", "site", {}, { provider: aws }),
  resource("aws:s3/bucket:Bucket", "explicit", {}, { provider: provider("aws", "default-east") }),
  resource("random:index/randomPet:RandomPet", "pet", {}, { provider: defaultProvider("random") }),
  resource("pulumi-nodejs:dynamic:Resource", "dynamic", {}, { provider: defaultProvider("pulumi-nodejs") }),
  resource("pulumi:pulumi:StackReference", "network", {}, { provider: defaultProvider("pulumi") }),
  resource("acme:index:Site", "component"),
];

test.each([
  ["is off by default", {}, []],
  ["reports each resource that is placed", { enforcementLevel: "advisory" }, ["logs", "site"]],
  ["takes a list in place of the default one", { enforcementLevel: "advisory", allow: ["aws"] }, ["pet"]],
  ["always allows what cannot be explicit", { enforcementLevel: "advisory", allow: [] }, ["logs", "site", "pet"]],
])("%s", async (_, settings, names) => {
  const violations = await preview({ resources, policyConfig: { [policy.name]: settings } });
  expect(violations.map(({ name }) => name)).toEqual(names);
});
