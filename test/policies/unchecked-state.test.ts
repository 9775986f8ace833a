import { tmpdir } from "node:os";
import { CouldNotTell } from "../../src/model/could-not-tell";
import { deployedStack, provider, resource, runStack, secret } from "../harness/mock-stack";
import { harnessFor, kubeconfig, policyNamed } from "./support";

const { policy, preview } = harnessFor("unchecked-state");
const on = (props, ...names) => {
  const used = provider("kubernetes", "main", props);
  return names.map((name) => resource("kubernetes:core/v1:Namespace", name, {}, { provider: used }));
};
const allowing = ([{ message }]) => ({ "safe-providers:allowMove": /allowMove "(.*)"/.exec(message)[1] });
const unreadable = { readState: async () => new CouldNotTell("no `pulumi` was found") };

test("state that cannot be read is one finding with the cause, and no other policy passes or blocks", async () => {
  const { violations, notApplicable } = await runStack({ resources: on({ context: "a" }, "web"), host: unreadable });
  expect(violations).toMatchObject([
    {
      policy: policy.name,
      level: "mandatory",
      name: "app-dev",
      message: expect.stringContaining("no `pulumi` was found"),
    },
  ]);
  expect(notApplicable).toContainEqual(expect.objectContaining({ policy: "provider-target-changed" }));
});

test("the entry for unreadable state ends with the day, and with an edit of a target", async () => {
  const mock = (region, day, config?) => ({
    host: { ...unreadable, now: () => new Date(`2027-01-0${day}T12:00:00Z`) },
    files: { "Pulumi.dev.yaml": `config:\n  aws:region: ${region}\n` },
    config,
  });
  const config = allowing(await preview(mock("us-east-1", 1)));
  expect(await preview(mock("us-east-1", 1, config))).toEqual([]);
  expect(await preview(mock("us-east-1", 2, config))).toHaveLength(1);
  expect(await preview(mock("us-west-2", 1, config))).toHaveLength(1);
});

test.each(["checkResource", "checkStack"])(
  "a bug in the %s of a policy that reads state blocks, once",
  async (check) => {
    const broken = { ...policyNamed("provider-downgraded"), [check]: () => JSON.parse("hunter2") };
    const mock = { policies: [broken, policy], resources: on({ context: "a" }, "web", "jobs") };
    const { violations } = await runStack(mock);
    const message = expect.stringMatching(/^(?!.*hunter2).*provider-downgraded stopped on an internal error/s);
    expect(violations).toMatchObject([{ policy: policy.name, level: "mandatory", message }]);
    expect((await runStack({ ...mock, config: allowing(violations) })).violations).toEqual([]);
  },
);

test("a bug in the reading is a finding, and does not end the run", async () => {
  const readState = () => Promise.reject(new TypeError("hunter2"));
  const { violations } = await runStack({ host: { readState } });
  expect(violations).toMatchObject([
    { policy: policy.name, message: expect.stringMatching(/^(?!.*hunter2).*TypeError/s) },
  ]);
});

test("without the project's folder, as on Windows, the stack is exported by its full name", async () => {
  const readState = jest.fn(async () => deployedStack({}));
  const host = { platform: "win32", ancestors: async () => [], readState };
  const mock = { files: null, env: { PULUMI_BACKEND_URL: undefined, PULUMI_NODEJS_ORGANIZATION: "acme" } };
  expect(await preview({ ...mock, host })).toEqual([]);
  expect(readState.mock.calls).toMatchObject([[{ cwd: tmpdir() }, "acme/app/dev"]]);
  expect(await preview({ ...mock, host: { ...host, ...unreadable } })).toMatchObject([
    { message: expect.stringContaining("SAFE_PROVIDERS_PROJECT_DIR") },
  ]);
});

test.each([
  ["the engine's, where its environment is known", { PULUMI_ACCESS_TOKEN: "engine" }, "engine"],
  ["none, and so the stored one, where it is not", undefined, undefined],
])("the export's token is %s", async (_name, env, token) => {
  const readState = jest.fn(async () => deployedStack({}));
  const ancestors = async () => [{ command: "pulumi", cwd: tmpdir(), env }];
  await preview({ env: { PULUMI_ACCESS_TOKEN: "from ESC" }, host: { ancestors, readState } });
  expect(readState.mock.calls.map(([pulumi]) => pulumi.env.PULUMI_ACCESS_TOKEN)).toEqual([token]);
});

test("does not apply in an audit", async () => {
  const result = await runStack({ policies: [policy], audit: true, host: unreadable });
  expect(result).toMatchObject({ violations: [], notApplicable: [{ policy: policy.name }] });
});

describe("secrets in state", () => {
  const deployed = on({ kubeconfig: secret(kubeconfig("hunter2", "prod")), context: "prod" }, "web", "jobs");
  const locked = (stack) => ({
    readState: async (_pulumi, _stack, options) =>
      options?.showSecrets ? new CouldNotTell("passphrase must be set") : deployedStack({ deployed: stack }),
  });

  test("are decrypted to be compared, so that an unchanged run is quiet", async () => {
    const result = await runStack({ policies: [policy], deployed, resources: deployed });
    expect(result).toMatchObject({ violations: [], stderr: "" });
  });

  test("that cannot be decrypted are one finding for a target, which the command in it answers", async () => {
    const mock = { resources: deployed, host: locked(deployed) };
    const violations = await preview(mock);
    expect(violations).toMatchObject([{ message: expect.stringMatching(/^(?!.*hunter2).*passphrase must be set/s) }]);
    expect(await preview({ ...mock, config: allowing(violations) })).toEqual([]);
  });

  test.each([
    ["vault", "token", expect.stringContaining("were not compared with state")],
    ["aws", "secretKey", ""],
  ])("that cannot be decrypted block nothing for %s's %s", async (name, key, stderr) => {
    const resources = [
      resource(`${name}:a/b:B`, "b", {}, { provider: provider(name, "main", { [key]: secret("x") }) }),
    ];
    const result = await runStack({ policies: [policy], resources, host: locked(resources) });
    expect(result).toMatchObject({ violations: [], stderr });
  });
});

test("a resource whose provider state lacks is not passed", async () => {
  const resources = on({ context: "a" }, "web");
  const deployed = [{ ...resources[0], stored: { provider: "urn::gone" } }];
  expect(await preview({ deployed, resources })).toMatchObject([
    { message: expect.stringContaining("lacks its provider") },
  ]);
});

test.each([
  ["6.83.0", 1],
  ["7.48.0", 0],
])("pinning a profile's region under aws %s gives %i findings on a global resource", async (version, count) => {
  const role = (props) => [
    resource("aws:iam/role:Role", "deploy", {}, { provider: provider("aws", "main", { version, ...props }) }),
  ];
  expect(await preview({ deployed: role({}), resources: role({ region: "eu-west-1" }) })).toHaveLength(count);
});
