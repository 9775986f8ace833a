// Which cluster is it? The answers here are a mock's. test/cluster/ has those of real API servers.
import { join } from "node:path";
import { CouldNotTell } from "../../src/model/could-not-tell";
import { provider, resource, runStack, secret } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";
import { kubeconfig, policyNamed } from "../policies/support";

const policies = ["provider-target-changed", "provider-replaced", "unchecked-state"].map(policyNamed);
const [MOVED, , UNCHECKED] = policies.map(({ name }) => name);

const entry = (name, server) => ({
  contexts: [{ name, context: { cluster: name } }],
  clusters: [{ name, cluster: { server: `https://${server}` } }],
});
const dir = writeTree({
  prod: JSON.stringify({ "current-context": "prod", ...entry("prod", "a") }),
  production: JSON.stringify(entry("production", "a")),
  staging: JSON.stringify({ "current-context": "staging", ...entry("staging", "b") }),
});
const shellWith = (...files) => ({ KUBECONFIG: files.map((file) => join(dir, file)).join(":") });

function stack(props, names = ["main"]) {
  return names.map((name) => {
    const outputs = { apiVersion: "v1", kind: "Namespace", metadata: { name, uid: `uid-${name}` } };
    return resource(
      "kubernetes:core/v1:Namespace",
      name,
      {},
      { provider: provider("kubernetes", name, props), outputs },
    );
  });
}

const ANSWERS = {
  holds: { uids: new Set(["uid-main", "uid-second"]) },
  lacks: { uids: new Set(["another"]) },
  "is silent": new CouldNotTell("the login failed"),
  "shows only others": { uids: new Set(["another"]), gap: new CouldNotTell("it refused") },
};

async function run(before, after, answer, mock = {}) {
  const lookUp = jest.fn(async () => ANSWERS[answer]);
  const host = { lookUp, askPlugin: async () => [] };
  const result = await runStack({ policies, deployed: stack(before), resources: stack(after), host, ...mock });
  return { ...result, lookups: lookUp.mock.calls, policies: result.violations.map(({ policy }) => policy) };
}

const [A, B] = [kubeconfig("a", "x"), kubeconfig("b", "x")];

test.each([
  [{ context: "prod" }, { context: "staging" }, ["prod", "staging"], "holds", []],
  [{ context: "prod" }, { context: "prod" }, ["prod"], "lacks", [MOVED]],
  [{ context: "prod" }, { context: "prod" }, ["prod", "staging"], "is silent", []],
  [{ context: "prod" }, { context: "prod" }, ["prod"], "shows only others", []],
  [{ context: "prod" }, { context: "staging" }, ["prod", "staging"], "is silent", [MOVED]],
  [{ context: "prod" }, { context: "production" }, ["prod", "production"], "is silent", []],
  [{ context: "prod" }, { context: "production" }, ["production"], "is silent", [MOVED]],
  [{}, {}, ["staging", "prod"], "holds", []],
  [{}, {}, ["staging", "prod"], "is silent", [UNCHECKED]],
  [{}, {}, ["prod", "production"], "is silent", []],
  [{}, { context: "prod" }, ["prod"], "is silent", []],
  [{}, { context: "prod" }, ["prod", "staging"], "is silent", [UNCHECKED]],
  [{ kubeconfig: join(dir, "prod") }, { kubeconfig: join(dir, "staging") }, [], "is silent", [MOVED]],
  [{ kubeconfig: A }, { kubeconfig: `\uFEFF${B.replaceAll("\n", "\r\n")}` }, [], "is silent", [MOVED]],
  [{ kubeconfig: A, clusterIdentifier: "1" }, { kubeconfig: B, clusterIdentifier: "1" }, [], "is silent", [UNCHECKED]],
  [{ kubeconfig: A, clusterIdentifier: "1" }, { kubeconfig: B, clusterIdentifier: "1" }, [], "holds", []],
  [{ kubeconfig: secret(A) }, { kubeconfig: secret(B) }, [], "is silent", [MOVED]],
])("from %j to %j, with the files %j and a cluster that %s", async (before, after, files, answer, expected) => {
  expect((await run(before, after, answer, { env: shellWith(...files) })).policies).toEqual(expected);
});

test("an unchanged kubeconfig in the inputs needs no lookup", async () => {
  const props = { kubeconfig: secret(A) };
  expect(await run(props, props, "lacks")).toMatchObject({ violations: [], lookups: [], stderr: "" });
});

test("providers that connect alike share one lookup", async () => {
  const both = stack({ context: "prod" }, ["main", "second"]);
  const { violations, lookups } = await run({}, {}, "holds", { deployed: both, resources: both });
  expect([violations, lookups.map(([, objects]) => objects.length)]).toEqual([[], [2]]);
});

test.each([
  [{}, "gave no answer: the login failed"],
  [{ SAFE_PROVIDERS_OFFLINE: "1" }, ""],
])("a cluster without an answer is noted, unless that was asked for: %j", async (env, note) => {
  const { stderr } = await run({ context: "prod" }, { context: "prod" }, "is silent", { env });
  expect(stderr).toEqual(note && expect.stringContaining(note));
});

test("the entry for an unpinned provider holds for one current context only", async () => {
  const { violations } = await run({}, {}, "is silent", { env: shellWith("prod", "staging") });
  const config = { "safe-providers:allowMove": /allowMove "(.*)"/.exec(violations[0].message)[1] };
  expect((await run({}, {}, "is silent", { env: shellWith("prod", "staging"), config })).policies).toEqual([]);
  expect((await run({}, {}, "is silent", { env: shellWith("staging", "prod"), config })).policies).toEqual([UNCHECKED]);
});

describe("a namespace", () => {
  const object = (type, props, namespace, more = {}) => {
    const own = type.endsWith(":Release") ? { namespace } : { metadata: { namespace } };
    return [
      resource(type, "web", own, { provider: provider("kubernetes", "main", { context: "prod", ...props }), ...more }),
    ];
  };
  const entries = async (deployed, resources) =>
    (await runStack({ policies, deployed, resources })).violations.map(
      ({ message }) => /allowMove "(.*)"/.exec(message)[1],
    );

  test.each([
    ["kubernetes:core/v1:Service", { namespace: "b" }, "b", ["kubernetes/main: a -> b"]],
    ["kubernetes:helm.sh/v3:Release", { namespace: "b" }, "b", ["kubernetes/main: a -> b"]],
    ["kubernetes:core/v1:Service", { namespace: "b" }, "a", []],
    ["kubernetes:core/v1:Service", {}, "b", ["kubernetes:core:Service/web: a -> b"]],
    ["kubernetes:core/v1:Service", { context: "staging", namespace: "b" }, "b", ["kubernetes/main: prod -> staging"]],
  ])("of a %s goes, under %j, to %s", async (type, props, namespace, expected) => {
    expect(await entries(object(type, {}, "a"), object(type, props, namespace))).toEqual(expected);
  });

  test("means nothing to an object of the whole cluster", async () => {
    const type = "kubernetes:rbac.authorization.k8s.io/v1:ClusterRole";
    const deployed = object(type, { namespace: "a" }, "a", { outputs: { metadata: {} } });
    expect(await entries(deployed, object(type, { namespace: "b" }, "b"))).toEqual([]);
  });
});
