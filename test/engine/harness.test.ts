import { run, scrubbedEnvironment } from "../harness/engine";

test("no region, credential, proxy or Pulumi setting passes from the caller's shell", () => {
  const names = ["AWS_REGION", "AWS_SECRET_ACCESS_KEY", "https_proxy", "PULUMI_ACCESS_TOKEN", "KUBECONFIG"];
  jest.replaceProperty(process, "env", { ...process.env, ...Object.fromEntries(names.map((name) => [name, "set"])) });
  expect(names.filter((name) => name in scrubbedEnvironment())).toEqual([]);
  jest.restoreAllMocks();
});

test("a command that hangs is ended, and its test fails", async () => {
  const hanging = run(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { timeoutMs: 200 });
  await expect(hanging).rejects.toThrow("did not end within 0.2 s");
});
