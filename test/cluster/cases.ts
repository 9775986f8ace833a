// The guard's cases on real API servers. They run with the stand-in plugin here, and with the real one in test/real/.
import * as path from "node:path";
import { ROOT } from "../harness/engine";
import { BOTH, ClusterStack, expectPassed, stopOf } from "./stack";

const MOVED = "provider-target-changed";
const REPLACED = "provider-replaced";
const SWITCHED = { staging: "staging", prod: "prod" };
const PINNED = { config: { context: "prod" } };

/** A kubeconfig given to an explicit provider. */
const given = (clusters, name, options = {}, more = {}) => ({
  provider: { kubeconfig: clusters.kubeconfig({ main: name }, options), ...more },
});
const withCrlf = ({ provider }) => ({ provider: { kubeconfig: provider.kubeconfig.replaceAll("\n", "\r\n") } });
const bothCas = ({ servers }) => Buffer.from(servers.prod.ca + servers.staging.ca).toString("base64");

/**
 * Each is deployed with `before` and run with `after`. A case with `pastes` is cured by the command in its message, and
 * any other by doing what `fix` says, which is to go back to `before`.
 */
const STOPS = {
  "the current context is switched, and the run refreshes": (c) => ({
    after: { shell: c.kubeconfig(SWITCHED) },
    run: { args: ["--refresh"] },
    pastes: "kubectl config use-context prod",
  }),
  "the current context is switched, under strict.json": (c) => ({
    after: { shell: c.kubeconfig(SWITCHED) },
    run: { args: ["--refresh"], policyConfig: path.join(ROOT, "configs/strict.json") },
    pastes: "kubectl config use-context prod",
  }),
  "the current context is switched, with no refresh": (c) => ({
    after: { shell: c.kubeconfig(SWITCHED) },
    pastes: "kubectl config use-context prod",
  }),
  "the first pin names the other cluster": () => ({
    after: { config: { context: "staging" } },
    pastes: "pulumi config set kubernetes:context prod",
  }),
  "the pinned context comes to mean another server": (c) => ({
    before: { ...PINNED, shell: c.kubeconfig(BOTH) },
    after: { shell: c.kubeconfig({ prod: "staging" }) },
    fix: "make the context of that name in the kubeconfig lead to the cluster that they are in",
  }),
  "a namespace is set": () => ({
    before: PINNED,
    after: { config: { namespace: "other" } },
    pastes: "pulumi config set kubernetes:namespace default",
  }),
  "the context gets a namespace": (c) => ({
    before: PINNED,
    after: { shell: c.kubeconfig(BOTH, { namespace: "other" }) },
    pastes: "pulumi config set kubernetes:namespace default",
  }),
  "the kubeconfig's path changes": () => ({
    before: { config: { kubeconfig: "prod.yaml" } },
    after: { config: { kubeconfig: "staging.yaml" } },
    pastes: "pulumi config set kubernetes:kubeconfig prod.yaml",
  }),
  "a secret kubeconfig changes": (c) => ({
    before: { ...given(c, "prod"), secret: true },
    after: { ...given(c, "staging"), secret: true },
    fix: 'give the provider "main" its old kubeconfig',
  }),
  "a kubeconfig with CRLF line ends changes": (c) => ({
    before: withCrlf(given(c, "prod")),
    after: withCrlf(given(c, "staging")),
    fix: 'give the provider "main" its old kubeconfig',
  }),
  "the kubeconfig changes under one clusterIdentifier": (c) => ({
    before: given(c, "prod", {}, { clusterIdentifier: "prod" }),
    after: given(c, "staging", {}, { clusterIdentifier: "prod" }),
    fix: 'give the provider "main" its old kubeconfig',
  }),
  "the kubeconfig gets a second CA": (c) => ({
    before: given(c, "prod"),
    after: given(c, "prod", { cluster: { "certificate-authority-data": bothCas(c) } }),
    policy: REPLACED,
    fix: 'give the provider "main" its old kubeconfig',
  }),
  "the kubeconfig gets a proxy": (c) => ({
    before: given(c, "prod"),
    after: given(c, "prod", { cluster: { "proxy-url": "http://127.0.0.1:1" } }),
    policy: REPLACED,
    fix: 'give the provider "main" its old kubeconfig',
  }),
};

const PASSES = {
  "the pinned context is renamed": (c) => ({
    before: PINNED,
    after: { shell: c.kubeconfig({ staging: "staging", production: "prod" }), config: { context: "production" } },
  }),
  "the deployed context is pinned while another is current": (c) => ({
    after: { ...PINNED, shell: c.kubeconfig(SWITCHED) },
  }),
  "nothing changes, and the run refreshes": () => ({ after: {}, run: { args: ["--refresh"] } }),
  "a secret kubeconfig stays": (c) => ({ before: { ...given(c, "prod"), secret: true }, after: {} }),
  "a secret kubeconfig gets another token": (c) => ({
    before: { ...given(c, "prod"), secret: true },
    after: { ...given(c, "prod", { user: "other" }), secret: true },
  }),
};

/** `clusters` is from `useClusters`, and `projectOptions()` gives the options for `createProject`. */
export function testGuard(clusters, projectOptions) {
  async function prepare(describeCase) {
    const given = describeCase(clusters.current);
    const stack = await ClusterStack.deploy(clusters.current, await projectOptions(), given.before);
    const deployed = await stack.whereabouts();
    expect(deployed.live).toEqual([expect.stringMatching(/^prod\/default /)]);
    await stack.set(given.after);
    return { ...given, stack, deployed };
  }

  test.each(Object.entries(STOPS))("stops when %s", async (_name, describeCase) => {
    const { stack, deployed, before, run, policy = MOVED, pastes, fix } = await prepare(describeCase);
    const message = stopOf(await stack.project.up(run));
    expect(message).toMatch(new RegExp(`^${policy}: `));
    expect(message).toContain(pastes ?? fix);
    expect(message).not.toMatch(/127\.0\.0\.1|admin-token/);
    expect(stopOf(await stack.project.up(run))).toBe(message);
    expect(await stack.whereabouts()).toEqual(deployed);
    // The oracle: the message says "replace" exactly where the engine's own plan does.
    expect(/Pulumi would (?:replace|create new)/.test(message)).toBe(await stack.isReplacedInPlan());

    await (pastes ? stack.paste(message, "Fix") : stack.set(before));
    expectPassed(await stack.project.up({ args: run?.args }));
    expect(await stack.whereabouts()).toEqual(deployed);
  });

  test.each(Object.entries(PASSES))("passes when %s", async (_name, describeCase) => {
    const { stack, deployed, run } = await prepare(describeCase);
    expectPassed(await stack.project.up(run));
    expect(await stack.whereabouts()).toEqual(deployed);
  });

  test("a move that the preview stops is made by the update, once its entry is pasted", async () => {
    const { stack } = await prepare(STOPS["a secret kubeconfig changes"]);
    await stack.paste(stopOf(await stack.project.preview()), "To move on purpose");
    expect(await stack.project.up()).toMatchObject({ code: 0 });
    expect((await stack.whereabouts()).live).toEqual([expect.stringMatching(/^staging\/default /)]);
  });

  test("a second CA replaces nothing after the clusterIdentifier that the message advises", async () => {
    const { stack, deployed, before, after } = await prepare(STOPS["the kubeconfig gets a second CA"]);
    expect(stopOf(await stack.project.preview())).toContain("first give the provider a clusterIdentifier");
    for (const { provider } of [before, after]) {
      await stack.set({ provider: { ...provider, clusterIdentifier: "prod" } });
      expectPassed(await stack.project.up());
    }
    expect(await stack.whereabouts()).toEqual(deployed);
  });
}
