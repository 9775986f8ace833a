import * as crossGuard from "@pulumi/policy/policy";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import ts from "typescript";
import { policies } from "../../policies";
import { defaultConfig } from "../../src/config/config";
import { safeProviderPolicies, startPolicyPack } from "../../src/index";
import { defaultProvider, runStack } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";

const compiled = join(__dirname, "../../dist/src/index");
const levelsOf = (list) => Object.fromEntries(list.map(({ name, enforcementLevel }) => [name, enforcementLevel]));

test("importing the package prints nothing, ends by itself, and loads neither gRPC nor a parser", () => {
  const script = `require(${JSON.stringify(compiled)});
    process.on("exit", () => console.log(Object.keys(require.cache).filter((file) => /@grpc|tree-sitter|@pulumi.(pulumi|aws)/.test(file))));`;
  const env = { PULUMI_NODEJS_STACK: "dev", PULUMI_NODEJS_PROJECT: "app" };
  expect(execFileSync(process.execPath, ["-e", script], { env, encoding: "utf8", timeout: 60_000 })).toBe("[]\n");
});

test("all and overrides set the policies' levels", () => {
  const levels = levelsOf(
    safeProviderPolicies({ all: "advisory", "resource-in-apply": { enforcementLevel: "mandatory" } }),
  );
  expect(levels).toMatchObject({ "default-provider-region": "advisory", "resource-in-apply": "mandatory" });
});

test("a fault in the config stops the pack from starting, and is named", () => {
  expect(() => safeProviderPolicies({ "resource-in-aply": "advisory" })).toThrow('Did you mean "resource-in-apply"?');
});

test("one call starts a pack, under our name or a team's", () => {
  const start = jest.spyOn(crossGuard, "PolicyPack").mockImplementation(() => ({}));
  const own = { name: "tagged", description: "Buckets are tagged.", validateResource() {} };
  startPolicyPack();
  startPolicyPack({}, { name: "acme", description: "Ours.", policies: [own] });
  expect(start.mock.calls).toMatchObject([
    ["safe-providers", { displayName: "Safe providers", readme: expect.stringContaining("`resource-in-apply`") }],
    ["acme", { description: "Ours.", policies: [...policies.map(({ name }) => ({ name })), own] }],
  ]);
});

test("options given in code hold until Pulumi's config replaces them", async () => {
  const packConfig = { "default-provider-region": { exemptions: [{ urn: "*", reason: "r" }] } };
  const run = async (options) =>
    (
      await runStack({
        resources: [defaultProvider("aws")],
        packConfig,
        policyConfig: { "default-provider-region": options },
      })
    ).violations;
  expect(await run("advisory")).toEqual([]);
  expect(await run({ exemptions: [] })).toMatchObject([{ level: "mandatory" }]);
});

test("the config's type has every policy and option, and nothing else", () => {
  const config = defaultConfig(policies);
  const names = ["all", ...policies.map(({ name }) => name)];
  const everything = Object.fromEntries(policies.map(({ name }) => [name, config.settings(name).options]));
  const file = join(writeTree({}), "pack.ts");
  ts.sys.writeFile(
    file,
    `import type { SafeProvidersConfig as Config } from ${JSON.stringify(join(compiled, "../pack/typed-config"))};
    export const everything: Config = ${JSON.stringify(everything)};
    export const noOthers = (name: keyof Config): ${names.map((name) => `"${name}"`).join(" | ")} => name;
    // @ts-expect-error
    export const foreignOption: Config = { "resource-in-apply": { allow: [] } };
    // @ts-expect-error
    export const noReason: Config = { "resource-in-apply": { exemptions: [{ urn: "*" }] } };`,
  );
  const program = ts.createProgram([file], { strict: true, skipLibCheck: true, types: [], lib: ["lib.es2022.d.ts"] });
  const errors = ts
    .getPreEmitDiagnostics(program)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"));
  expect(errors).toEqual([]);
});
