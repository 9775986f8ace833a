import { defaultProvider, resource, runStack } from "../harness/mock-stack";
import { harnessFor, locked, ROTATING, TIME } from "./support";

const { policy, preview, check } = harnessFor("time-rotation-needs-refresh");
const CODE = { "index.ts": `${TIME}new time.Rotating("key", { rotationDays: 30 });` };
const REFRESH = { "Pulumi.yaml": "name: app\nruntime: nodejs\noptions:\n  refresh: always\n" };
const rotating = (version: string) => resource(ROTATING, "key", {}, { provider: defaultProvider("time", { version }) });

test.each([
  ["no refresh", "0.1.1", {}, 1],
  ["refresh: always", "0.1.1", REFRESH, 0],
  ["0.0.16, where a refresh is what breaks", "0.0.16", {}, 0],
])("the preview and the files agree on %s", async (_, version, more, count) => {
  const files = { ...CODE, ...locked({ "@pulumiverse/time": version }), ...more };
  expect((await preview({ resources: [rotating(version)], files })).map(({ name }) => name)).toEqual(
    Array(count).fill("key"),
  );
  expect((await check(files)).places).toEqual(Array(count).fill("index.ts:2"));
});

test("lets a comment waive the engine's finding", async () => {
  const code = `${TIME}// safe-providers-ignore ${policy.name} -- refreshed nightly\nnew time.Rotating("key", {});`;
  expect(await preview({ resources: [rotating("0.1.1")], files: { "index.ts": code } })).toEqual([]);
});

test.each([{ audit: true }, { files: null }])("does not apply without the project file: %j", async (mock) => {
  const result = await runStack({ policies: [policy], resources: [rotating("0.1.1")], ...mock });
  expect(result.violations).toEqual([]);
  expect(result.notApplicable).toContainEqual(expect.objectContaining({ urn: expect.stringMatching(/::key$/) }));
});

test.each([
  ["a library", { ...CODE, "Pulumi.yaml": null }],
  ["a Sleep", { "index.ts": `${TIME}new time.Sleep("nap", {});` }],
])("in files, passes %s", async (_, tree) => {
  expect((await check(tree)).findings).toEqual([]);
});
