import { defaultProvider, resource } from "../harness/mock-stack";
import { harnessFor, locked } from "../policies/support";
import { load, projectFile } from "../project/load";

const plugin = (version = "4.9.0") => ({
  name: "terraform-provider",
  version: "1.1.0",
  parameterization: { name: "tls", version },
});
const PLUGIN = JSON.stringify(plugin());
const nodeSdk = (version?: string) => ({ "sdks/tls/package.json": JSON.stringify({ pulumi: plugin(version) }) });
const UTILITIES = 'registerPackage(\n// Base provider name\n"terraform-provider",\n// Package name\n"tls",';
const packages = (spec: string, runtime = "nodejs") => projectFile(runtime, `packages:\n  tls: ${spec}\n`);

test.each([
  ["nodejs", "app/sdks/tls/package.json", JSON.stringify({ pulumi: plugin() }), "4.9.0"],
  ["python", "app/sdks/tls/pulumi_tls/pulumi-plugin.json", PLUGIN, "4.9.0"],
  ["go", "sdks/tls/tls/pulumi-plugin.json", PLUGIN, "4.9.0"],
  ["dotnet", "app/sdks/tls/pulumi-plugin.json", PLUGIN, "4.9.0"],
  ["java", "app/sdks/tls/src/main/java/com/pulumi/tls/Utilities.java", UTILITIES, "*"],
  ["java", "app/src/main/java/com/pulumi/tls/Utilities.java", UTILITIES, "*"],
  [
    "yaml",
    "app/sdks/tls/tls-4.9.0.yaml",
    "name: terraform-provider\nparameterization: {name: tls, version: 4.9.0}",
    "4.9.0",
  ],
])("a %s SDK says in %s that it is parameterized", async (runtime, file, text, version) => {
  const { pins, problems } = await load({ "app/Pulumi.yaml": projectFile(runtime), [file]: text }, "app");
  expect([pins, problems]).toEqual([[`tls upstream ${version} ${file}:1`], []]);
});

test.each([
  ["{source: terraform-provider, version: 1.1.0, parameters: [hashicorp/tls, 4.9.0]}", ["tls upstream 4.9.0"]],
  ["{source: terraform-provider, version: 4.9.0, parameters: [hashicorp/tls]}", ["tls upstream *"]],
  ["opentofu/hashicorp/tls@4.9.0", ["tls upstream 4.9.0"]],
  ["tls@4.9.0", ["tls 4.9.0"]],
  ["{source: pulumi/pulumi/tls, version: v4.9.0}", ["tls 4.9.0"]],
  ["github.com/acme/tls@4.9.0", []],
  ["tls", []],
])("`packages` has %s", async (spec, pins) => {
  expect((await load({ "Pulumi.yaml": packages(spec) })).pins).toEqual(pins.map((pin) => `${pin} Pulumi.yaml:4`));
});

test("a broken SDK is an error only for the project that holds it", async () => {
  const files = {
    "app/Pulumi.yaml": projectFile("nodejs"),
    "app/sdks/a/package.json": "{",
    "sdks/b/package.json": "{",
  };
  expect((await load(files, "app")).problems).toEqual([expect.stringMatching(/^app\/sdks\/a\/package.json:1/)]);
});

describe("an advisory", () => {
  const { check, preview } = harnessFor("provider-known-bad-version");
  const KEY = "tls:index/privateKey:PrivateKey";
  const options = {
    advisories: [{ package: "tls", range: ">=4.9.0 <4.10.0", harm: "It is ours.", recovery: "Upgrade." }],
  };
  const ours = (findings) => findings.filter(({ message }) => message.includes("It is ours."));
  const program = {
    "index.ts": 'import * as tls from "@pulumi/tls";\nnew tls.PrivateKey("key");',
    ...locked({ "@pulumi/tls": "4.9.0" }),
  };
  const BRIDGED = "{source: terraform-provider, parameters: [hashicorp/tls]}";

  test.each([
    ["matches Pulumi's provider", {}, 1],
    ["spares one that the project file calls parameterized", { "Pulumi.yaml": packages(BRIDGED) }, 0],
    ["spares one whose SDK says so", nodeSdk(), 0],
    ["matches beside a leftover SDK of another version", nodeSdk("4.0.6"), 1],
  ])("%s, in files and in a preview", async (_name, more, count) => {
    const files = { ...program, ...more };
    const resources = [resource(KEY, "key", {}, { provider: defaultProvider("tls", { version: "4.9.0" }) })];
    expect(ours((await check(files, options)).findings)).toHaveLength(count);
    const policyConfig = { "provider-known-bad-version": options };
    expect(ours(await preview({ files, resources, policyConfig }))).toHaveLength(count);
  });

  test.each([
    ["tls@4.9.0", "", 1],
    ["tls@4.9.0", "version: 5.0.0", 0],
    [BRIDGED, "version: 4.9.0", 0],
  ])("in a YAML program with the package %s and the options {%s}", async (spec, option, count) => {
    const text = `${packages(spec, "yaml")}resources:\n  key: {type: "tls:PrivateKey", options: {${option}}}\n`;
    expect(ours((await check({ "Pulumi.yaml": text }, options)).findings)).toHaveLength(count);
  });
});
