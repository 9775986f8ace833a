import { CouldNotTell } from "../../src/model/could-not-tell";
import { provider, resource, runStack, secret } from "../harness/mock-stack";
import { harnessFor, kubeconfig } from "./support";

const { policy, preview } = harnessFor("unchecked-state");
const on = (props, ...names) => {
  const used = provider("kubernetes", "main", props);
  return names.map((name) => resource("kubernetes:core/v1:Namespace", name, {}, { provider: used }));
};
const unreadable = { readState: async () => new CouldNotTell("no `pulumi` was found") };

test("state that cannot be read is one finding with the cause, and no other policy passes or blocks", async () => {
  const { violations, notApplicable } = await runStack({ resources: on({ context: "a" }, "web"), host: unreadable });
  expect(violations).toMatchObject([
    {
      policy: policy.name,
      level: "advisory",
      name: "app-dev",
      message: expect.stringContaining("no `pulumi` was found"),
    },
  ]);
  expect(notApplicable).toContainEqual(expect.objectContaining({ policy: "provider-target-changed" }));
});

test("fails closed when it is mandatory", async () => {
  const policyConfig = { [policy.name]: "mandatory" };
  expect(await preview({ host: unreadable, policyConfig })).toMatchObject([{ level: "mandatory" }]);
});

test("a bug in the reading is a finding, and does not end the run", async () => {
  const readState = () => Promise.reject(new TypeError("hunter2"));
  const { violations } = await runStack({ host: { readState } });
  expect(violations).toMatchObject([
    { policy: policy.name, message: expect.stringMatching(/^(?!.*hunter2).*TypeError/s) },
  ]);
});

test("without the project's folder or a backend in the environment, no other backend is asked", async () => {
  const violations = await preview({ files: null, env: { PULUMI_BACKEND_URL: undefined } });
  expect(violations).toMatchObject([{ message: expect.stringContaining("SAFE_PROVIDERS_PROJECT_DIR") }]);
});

test("does not apply in an audit", async () => {
  const result = await runStack({ policies: [policy], audit: true, host: unreadable });
  expect(result).toMatchObject({ violations: [], notApplicable: [{ policy: policy.name }] });
});

describe("a kubeconfig that state holds as a secret", () => {
  const inputs = { kubeconfig: secret(kubeconfig("hunter2", "prod")), context: "prod" };
  const deployed = on(inputs, "web", "jobs");

  test("is one finding for the provider, which the command in it answers", async () => {
    const [{ message }, ...more] = await preview({ deployed, resources: deployed });
    expect([message, more]).toEqual([expect.stringMatching(/^(?!.*hunter2).*clusterIdentifier/s), []]);
    const config = { "safe-providers:allowMove": /allowMove "(.*)"/.exec(message)[1] };
    expect(await preview({ deployed, resources: deployed, config })).toEqual([]);
  });

  test("is a note in the run that adds a clusterIdentifier, and nothing after it", async () => {
    const resources = on({ ...inputs, clusterIdentifier: "prod" }, "web", "jobs");
    const run = (before) => runStack({ policies: [policy], deployed: before, resources });
    expect(await run(deployed)).toMatchObject({ violations: [], stderr: expect.stringContaining("was not compared") });
    expect(await run(resources)).toMatchObject({ violations: [], stderr: "" });
  });
});

test("a resource whose provider state lacks is not passed", async () => {
  const resources = on({ context: "a" }, "web");
  const deployed = [{ ...resources[0], stored: { provider: "urn::gone" } }];
  expect(await preview({ deployed, resources })).toMatchObject([
    { message: expect.stringContaining("lacks their provider") },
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
