import { defaultProvider, provider, unknown } from "../harness/mock-stack";
import { AWS, GCP, harnessFor } from "./support";

const { policy, preview, check } = harnessFor("explicit-provider-region");
const BARE = { "index.ts": `${AWS}new aws.Provider("audit", { profile: "audit" });` };
const SPREAD = { "index.ts": `${AWS}import { settings } from "acme";\nnew aws.Provider("audit", { ...settings });` };
const BARE_GCP = { "index.ts": `${GCP}new gcp.Provider("audit", { project: "p" });` };
const BARE_OCI = { "index.ts": 'import * as oci from "@pulumi/oci";\nnew oci.Provider("audit", {});' };
const YAML = {
  "Pulumi.yaml": "name: app\nruntime: yaml\nresources:\n  audit:\n    type: pulumi:providers:aws-native\n",
};
const env = { AWS_REGION: "eu-west-1" };
const filled = (pulumiPackage = "aws") => [provider(pulumiPackage, "audit", { region: "eu-west-1" })];
const empty = (pulumiPackage = "aws") => [provider(pulumiPackage, "audit")];

describe("in a preview", () => {
  test.each([
    ["no region anywhere", { resources: empty(), files: BARE }, ["audit"]],
    ["a region that the variable fills in", { resources: filled(), files: BARE, env }, ["app-dev"]],
    ["another package's variable", { resources: empty(), files: BARE, env: { GOOGLE_REGION: "x" } }, ["audit"]],
    ["an empty variable", { resources: empty(), files: BARE, env: { AWS_REGION: "" } }, ["audit"]],
    [
      "a variable that never shows in props",
      { resources: empty("oci"), files: BARE_OCI, env: { OCI_REGION: "x" } },
      ["audit"],
    ],
    ["a YAML program, with no SDK to fill it in", { resources: empty("aws-native"), files: YAML, env }, ["app-dev"]],
    ["a region only in stack config", { resources: empty(), config: { "aws:region": "x" } }, ["audit"]],
    ["spread arguments and no region", { resources: empty(), files: SPREAD }, ["audit"]],
    ["spread arguments and a region", { resources: filled(), files: SPREAD, env }, []],
    [
      "a variable that ESC may set",
      { resources: filled(), files: { ...BARE, "Pulumi.dev.yaml": "environment: [a]" }, env },
      [],
    ],
    [
      "ESC and no variable",
      { resources: empty(), files: { ...BARE, "Pulumi.dev.yaml": "environment: [a]" } },
      ["audit"],
    ],
    [
      "a default provider with a version from config",
      { resources: [provider("aws", "default", { version: "7.0.0" })], config: { "aws:version": "7.0.0" } },
      [],
    ],
    ["an unknown region", { resources: [provider("aws", "audit", { region: unknown })] }, []],
    ["gcp with no region", { resources: empty("gcp"), files: BARE_GCP, env }, []],
    ["gcp with its variable", { resources: filled("gcp"), files: BARE_GCP, env: { GOOGLE_REGION: "x" } }, ["app-dev"]],
    ["Azure with no location", { resources: empty("azure-native") }, []],
    ["a default provider", { resources: [defaultProvider("aws", { version: "7.0.0" })] }, []],
    ["a provider called default", { resources: [provider("aws", "default", { version: "7.0.0" })] }, ["default"]],
    ["an audit", { resources: empty(), audit: true, env }, ["audit"]],
  ])("%s", async (_, mock, names) => {
    const violations = await preview(mock);
    expect(violations.map(({ name }) => name)).toEqual(names);
    expect(JSON.stringify(violations)).not.toContain("eu-west-1");
  });

  test("lets a comment waive its own provider and no other", async () => {
    const code = `${AWS}// safe-providers-ignore ${policy.name} -- by profile\nnew aws.Provider("audit");\nmake();`;
    const resources = [...empty(), provider("aws", "from-a-package")];
    expect(await preview({ resources, files: { "index.ts": code } })).toMatchObject([{ name: "from-a-package" }]);
  });
});

test.each([
  ["arguments without a region", BARE, ["index.ts:2"]],
  ["no arguments", { "index.ts": `${AWS}new aws.Provider("audit");` }, ["index.ts:2"]],
  ["a YAML program", YAML, [expect.stringMatching(/^Pulumi\.yaml:/)]],
  ["a second provider for us-east-1", { "index.ts": `${AWS}new aws.Provider("east", { region: "us-east-1" });` }, []],
  ["spread arguments", SPREAD, []],
  ["gcp", BARE_GCP, []],
])("in files, %s", async (_, tree, places) => {
  expect((await check(tree)).places).toEqual(places);
});

test.each([
  ['if (process.env.X) args.region = "us-east-1";', 1],
  ['if (process.env.X) args.region = "us-east-1"; else args.region = "us-west-2";', 0],
])("in files, %s gives %i findings", async (code, count) => {
  const { findings } = await check({ "index.ts": `${AWS}const args = {};\n${code}\nnew aws.Provider("p", args);` });
  expect(findings).toMatchObject(Array(count).fill({ message: expect.stringContaining("only under a condition") }));
});
