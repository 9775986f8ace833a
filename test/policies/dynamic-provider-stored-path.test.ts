import { defaultProvider, resource, secret } from "../harness/mock-stack";
import { harnessFor } from "./support";

const { preview } = harnessFor("dynamic-provider-stored-path");
const provider = defaultProvider("pulumi-nodejs");
const dynamic = (name, props = {}, more = {}) =>
  resource("pulumi-nodejs:dynamic/twilio:Phone", name, props, { provider, ...more });
const requiring = (path) => ({ __provider: `exports.handler = __f0;\nconst twilio = require("${path}");` });
const PNPM = ".pnpm/twilio@5.4.5/node_modules/twilio/lib/index.js";

test.each([
  [PNPM, true],
  [".pnpm/@pulumi+pulumi@3.23.0_typescript@5.0.0/node_modules/@pulumi/pulumi/log/index.js", true],
  [".aspect_rules_js/twilio@5.4.5/node_modules/twilio/lib/index.js", true],
  ["/cache/twilio-npm-5.4.5-0a1b2c.zip/node_modules/twilio/index.js", true],
  ["twilio/lib/rest/api/v2010/index.js", false],
  ["@pulumi/pulumi", false],
])("stored code that requires %s is reported: %s", async (path, isReported) => {
  const violations = await preview({ deployed: [dynamic("a", requiring(path))], resources: [dynamic("a")] });
  expect(violations.map(({ level }) => level)).toEqual(isReported ? ["advisory"] : []);
  expect(violations.some(({ message }) => message.includes("3.251.0"))).toBe(path.startsWith(".pnpm"));
});

test("the code in the outputs counts, since a refresh runs that, and one path is one finding", async () => {
  const deployed = ["a", "b"].map((name) => dynamic(name, requiring("twilio"), { outputs: requiring(PNPM) }));
  expect(await preview({ deployed, resources: [dynamic("a"), dynamic("b")] })).toMatchObject([{ name: "a" }]);
});

test("secret code is not read", async () => {
  const deployed = [dynamic("a", { __provider: secret(requiring(PNPM).__provider) })];
  expect(await preview({ deployed, resources: [dynamic("a")] })).toEqual([]);
});
