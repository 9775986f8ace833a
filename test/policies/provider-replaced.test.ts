import { CouldNotTell } from "../../src/model/could-not-tell";
import { defaultProvider, provider, resource, runStack, secret, unknown, urnOf } from "../harness/mock-stack";
import { KUBERNETES_ANSWERS, KUBECONFIG_FILES } from "../harness/plugin-answers";
import { policyNamed } from "./support";

const NAME = "provider-replaced";
const policies = ["provider-target-changed", NAME, "unchecked-state"].map(policyNamed);

const on = (used) => ["a", "b"].map((name) => resource("vault:index/policy:Policy", name, {}, { provider: used }));
const vault = (props, name = "main", more = {}) => provider("vault", name, { version: "7.0.0", ...props }, more);

/** The plugin replaces for another address. */
async function run(before, after, mock = {}) {
  const askPlugin = jest.fn(async ({ olds, news }) => (olds.address === news.address ? [] : ["address"]));
  const result = await runStack({
    policies,
    deployed: on(before),
    resources: on(after),
    ...mock,
    host: { askPlugin, ...mock.host },
  });
  return { ...result, questions: askPlugin.mock.calls.map(([question]) => question) };
}

const allowing = ({ violations }) => ({
  "safe-providers:allowMove": /allowMove "(.*)"/.exec(violations[0].message)[1],
});

describe.each([false, true])("update: %s", (update) => {
  test("a replacement is one finding that names the setting, and no value", async () => {
    const { violations, questions } = await run(vault({ address: "old-host" }), vault({ address: "new-host" }), {
      update,
    });
    expect(violations).toMatchObject([{ policy: NAME, level: "mandatory", name: "a" }]);
    expect(violations[0].message).toMatch(
      /changes address on the vault provider "main"[^]*2 deployed resources: "a", "b"/,
    );
    expect(violations[0].message).not.toMatch(/-host/);
    expect(questions).toMatchObject([{ package: "vault", version: "7.0.0" }]);
  });

  test("an unchanged run asks no plugin, even with secrets and the engine's own keys in state", async () => {
    const props = { address: "a", token: secret("t"), auth: { role: secret("r") } };
    const stored = vault({ ...props, auth: { ...props.auth, __defaults: [] }, __internal: {} });
    expect(await run(stored, vault(props), { update })).toMatchObject({ violations: [], questions: [], stderr: "" });
  });

  test("the printed entry allows that change, and no later one", async () => {
    const [before, after] = [vault({ address: secret("a") }), vault({ address: secret("b") })];
    const config = allowing(await run(before, after));
    expect((await run(before, after, { config, update })).violations).toEqual([]);
    expect((await run(before, vault({ address: secret("c") }), { config, update })).violations).toHaveLength(1);
  });

  test("an exemption for one resource does not excuse the other", async () => {
    const before = vault({ address: "a" });
    const policyConfig = { [NAME]: { exemptions: [{ urn: urnOf(on(before)[0]), reason: "r" }] } };
    expect((await run(before, vault({ address: "b" }), { policyConfig, update })).violations).toMatchObject([
      { name: "b" },
    ]);
  });
});

test("a change that the plugin makes in place passes", async () => {
  const result = await run(vault({ address: "a", token: secret("1") }), vault({ address: "a", token: secret("2") }));
  expect(result).toMatchObject({
    violations: [],
    stderr: "",
    questions: [{ olds: { token: "1" }, news: { token: "2" } }],
  });
});

test("an unknown input waits for the update, and hides no known one", async () => {
  const before = vault({ address: "a", token: "1" });
  expect(await run(before, vault({ address: unknown, token: "1" }))).toMatchObject({ violations: [], questions: [] });
  expect((await run(before, vault({ address: "b", token: unknown }))).violations).toHaveLength(1);
});

test("a default provider's fix is a command, where it needs no value", async () => {
  const { violations } = await run(defaultProvider("vault"), defaultProvider("vault", { address: "b" }));
  expect(violations[0].message).toContain("Fix: to replace nothing, run: pulumi config rm vault:address --stack dev");
});

test("a parameterized provider is asked through its base plugin, but not about a new version alone", async () => {
  const __internal = { name: "terraform-provider", version: "1.0.1", parameterization: "e30=" };
  const before = vault({ address: "a", __internal });
  expect((await run(before, vault({ address: "b", version: "7.1.0" }))).questions).toMatchObject([
    { version: "7.0.0", parameterization: { plugin: "terraform-provider", version: "1.0.1", value: "e30=" } },
  ]);
  const upgrade = await run(before, vault({ address: "a", version: "7.1.0" }));
  expect(upgrade).toMatchObject({ questions: [], stderr: expect.stringContaining("parameters of a new version") });
});

test("a move that also replaces is provider-target-changed's alone, and its entry allows both", async () => {
  const [before, after] = ["us-east-1", "us-west-2"].map((region) => provider("aws", "main", { region }));
  const host = { askPlugin: async () => ["region"] };
  const result = await run(before, after, { host });
  expect(result.violations).toMatchObject([{ policy: "provider-target-changed" }]);
  expect((await run(before, after, { host, config: allowing(result), update: true })).violations).toEqual([]);
});

test.each([
  ["v3.125.0", {}, 1],
  ["v3.151.0", {}, 0],
  ["v3.125.0", { aliasOf: vault({}, "old") }, 0],
])("under CLI %s, a renamed provider with %j gives %i findings", async (version, more, count) => {
  const { violations } = await run(vault({}, "old"), vault({}, "new", more), {
    host: { cliVersion: async () => version },
  });
  expect(violations.map(({ message }) => message)).toEqual(Array(count).fill(expect.stringContaining("before 3.151")));
});

describe("where the plugin cannot be asked", () => {
  const host = { askPlugin: async () => new CouldNotTell("it crashed") };

  test("a note says so, once", async () => {
    const { violations, stderr } = await run(vault({ address: "a" }), vault({ address: "b" }), { host });
    expect([violations, stderr.match(/could not be asked.*it crashed/g)]).toEqual([[], [expect.any(String)]]);
  });

  test.each(KUBERNETES_ANSWERS)(
    "the table agrees with the Kubernetes plugin on %s",
    async (_name, olds, news, keys) => {
      const [before, after] = [olds, news].map((props) => provider("kubernetes", "main", props));
      const { violations } = await run(before, after, { host, files: KUBECONFIG_FILES });
      expect(violations.some(({ message }) => /Pulumi would (?:replace|create new)/.test(message))).toBe(
        keys.length > 0,
      );
    },
  );
});
