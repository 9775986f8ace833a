// What src/pack/sdk.ts assumes of @pulumi/policy, against the SDK's real code.
import { Server } from "@grpc/grpc-js";
import { version as installed } from "@pulumi/policy/package.json";
import * as proxy from "@pulumi/policy/proxy";
import { AnalyzerService } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import { ConfigureAnalyzerRequest, EnforcementLevel, PolicyConfig } from "@pulumi/pulumi/proto/analyzer_pb";
import { dependencies } from "../../package.json";
import { UNKNOWN } from "../../src/model/resource";
import {
  isSecretInput,
  offerWhile,
  onConfigure,
  onlyFor,
  plainProperties,
  reportAdvisory,
  watchSecrets,
} from "../../src/pack/sdk";
import { startEngine } from "../harness/mock-engine";
import { secret } from "../harness/mock-stack";

const bucket = { urn: "u", type: "aws:s3/bucket:Bucket", name: "b", props: {} };
const engineWith = (checks) => startEngine([{ name: "p", description: "d", enforcementLevel: "mandatory", ...checks }]);

test("the SDK is pinned to the release that src/pack/sdk.ts was read against", () => {
  expect([dependencies["@pulumi/policy"], installed]).toEqual(["1.21.0", "v1.21.0"]);
});

test("every mark of an unknown value is read from behind the proxy", () => {
  const marks = Object.entries(proxy).filter(([name]) => /^unknown\w+Value$/.test(name));
  const props = proxy.unknownCheckingProxy(Object.fromEntries(marks));
  expect(() => props.unknownStringValue).toThrow();
  expect(Object.values(plainProperties(props))).toEqual(Array(7).fill(UNKNOWN));
});

test("a marked validation is skipped for a stack without the type, until the mark is lifted", async () => {
  const validateStack = onlyFor("aws:sqs/queue:Queue", (_args, report) => report("Seen."));
  const engine = await engineWith({ validateStack });
  expect((await engine.analyzeStack([bucket])).violations).toEqual([]);
  onlyFor(undefined, validateStack);
  expect((await engine.analyzeStack([bucket])).violations).toHaveLength(1);
});

test("a validation is looked up for each request, and a policy without one is passed over", async () => {
  let validate = (_args, report) => report("Seen.");
  const policy = { name: "p", description: "d" };
  offerWhile(policy, "validateResource", () => validate);
  const engine = await startEngine([policy]);
  expect((await engine.analyze(bucket)).violations).toHaveLength(1);
  validate = undefined;
  expect(await engine.analyze(bucket)).toEqual({ violations: [], notApplicable: [] });
});

test("secrets are noted when a request is decoded, and what was never seen counts as secret", async () => {
  watchSecrets();
  const props = { plain: "a", top: secret("b"), deep: [{ key: secret("c") }] };
  await (await engineWith({ validateResource() {} })).analyze({ ...bucket, provider: { ...bucket, urn: "p", props } });
  expect(Object.keys(props).map((key) => isSecretInput("p", key))).toEqual([false, true, true]);
  expect(isSecretInput("another", "plain")).toBe(true);
});

test("a mandatory policy can report an advisory", async () => {
  const engine = await engineWith({ validateResource: (_args, report) => reportAdvisory(report, "Oops.") });
  expect((await engine.analyze(bucket)).violations).toMatchObject([{ level: "advisory", message: "Oops." }]);
});

test("an advisory is still readable under an SDK that takes only text", () => {
  const report = jest.fn();
  reportAdvisory(report, "Oops.");
  expect(`${report.mock.calls[0][0]}`).toBe("Oops.");
});

test.each([
  [undefined, null],
  ["Stop.", expect.objectContaining({ details: "Stop." })],
])("the engine's settings are heard, and it waits for the refusal %j", async (refusal, error) => {
  const request = new ConfigureAnalyzerRequest();
  for (const level of ["ADVISORY", "MANDATORY", "DISABLED"]) {
    request.getPolicyconfigMap().set(level, new PolicyConfig().setEnforcementlevel(EnforcementLevel[level]));
  }
  const addService = jest.spyOn(Server.prototype, "addService").mockImplementation(() => undefined);
  const listener = jest.fn(async () => refusal);
  onConfigure(listener);
  new Server().addService(AnalyzerService, { analyze() {}, configure: (_call, answer) => answer(null) });
  const [[, { configure }]] = addService.mock.calls;
  addService.mockRestore();
  expect(await new Promise((resolve) => configure({ request }, resolve))).toEqual(error);
  const levels = ["ADVISORY", "MANDATORY", "DISABLED", "none"].map((name) => listener.mock.calls[0][0](name).level);
  expect(levels).toEqual(["advisory", "mandatory", "disabled", "disabled"]);
});
