import * as fs from "node:fs";
import * as path from "node:path";
import { holdsAny, lookUp } from "../../src/state/kubectl";
import { command } from "../engine/support";
import { survivors } from "../harness/processes";
import { NODE_FILES } from "./programs";
import { BOTH, ClusterStack, expectPassed, stopOf, useClusters } from "./stack";

const clusters = useClusters();

// The steps share one stack, in this order. It was deployed in prod, with no context set.
describe("survey and pin", () => {
  let stack;
  const ours = (args, env = {}) => command(args, stack.project.dir, { ...stack.project.env, ...env });
  const useContexts = (contexts, options?) => stack.set({ shell: clusters.current.kubeconfig(contexts, options) });

  async function survey(args = [], env = {}) {
    const [{ verdict, targets }] = JSON.parse((await ours(["survey", "--format", "json", ...args], env)).stdout).stacks;
    return [verdict, targets[0].deployed];
  }

  beforeAll(async () => {
    stack = await ClusterStack.deploy(clusters.current, { files: NODE_FILES });
  });

  test("find the deployed context where it is the current one, unless they are offline", async () => {
    expect(await survey()).toEqual(["unpinned", "prod"]);
    expect(await survey([], { SAFE_PROVIDERS_OFFLINE: "1" })).toEqual(["unpinned", null]);
  });

  test("contact no other context without --all-contexts", async () => {
    await useContexts({ staging: "staging", prod: "prod" });
    expect(await survey()).toEqual(["unpinned", null]);
    expect(await ours(["pin"])).toMatchObject({ code: 1, stdout: expect.stringContaining("--all-contexts") });
    expect(await survey(["--all-contexts"])).toEqual(["unpinned", "prod"]);
  });

  test("pass over a context whose namespace would replace the objects", async () => {
    const config = clusters.current.kubeconfig({ "a-team": "prod", ...BOTH });
    await stack.set({ shell: config.replace("user: admin", "user: admin\n      namespace: other") });
    expect(await survey(["--all-contexts"])).toEqual(["unpinned", "prod"]);
  });

  test("pin a context with which the next update changes nothing", async () => {
    await useContexts({ staging: "staging", prod: "prod" });
    const deployed = await stack.whereabouts();
    expect((await ours(["pin", "--all-contexts", "--write"])).code).toBe(0);
    expect(fs.readFileSync(path.join(stack.project.dir, "Pulumi.dev.yaml"), "utf8")).toContain(
      "kubernetes:context: prod",
    );
    expect(await survey()).toEqual(["pinned", "prod"]);
    expectPassed(await stack.project.up());
    expect(await stack.whereabouts()).toEqual(deployed);
  });

  test("let the cluster overrule the names, in both directions", async () => {
    await useContexts({ production: "prod", prod: "staging" });
    expect(await survey()).toEqual(["moves", "production"]);
    await stack.set({ config: { context: "production" } });
    expect(await survey()).toEqual(["pinned", "production"]);
  });
});

// The steps share one stack too.
describe("a cluster that gives no answer", () => {
  let stack;
  beforeAll(async () => {
    stack = await ClusterStack.deploy(clusters.current, { files: NODE_FILES }, { config: { context: "prod" } });
  });

  test("for want of rights is not taken for one without the objects", async () => {
    await stack.set({ shell: clusters.current.kubeconfig(BOTH, { user: "guest" }) });
    const { code, output } = await stack.project.preview();
    expect({ code, output }).toEqual({
      code: 0,
      output: expect.stringContaining("does not let this user read the objects"),
    });
  });

  test("for a kubectl that hangs does not outlive a run that ends without it", async () => {
    const { scratch } = stack.project;
    const [folder, pids] = ["hanging", "pids"].map((name) => path.join(scratch, name));
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, "kubectl"), `#!/bin/sh\nsleep 600 & echo "$$ $!" > '${pids}'; wait\n`, {
      mode: 0o755,
    });
    // The program fails at once, so that the pack never waits for the lookup that it has started.
    const { code } = await stack.project.preview({
      env: { PATH: `${folder}:${stack.project.env.PATH}`, STACK: "not JSON" },
    });
    expect([code === 0, await survivors(fs.readFileSync(pids, "utf8").trim().split(" "))]).toEqual([false, []]);
  });

  test("stops an unpinned provider whose kubeconfig names several clusters", async () => {
    await stack.project.must(["config", "rm", "kubernetes:context"]);
    expect(stopOf(await stack.project.preview())).toMatch(/^unchecked-state: .*names several clusters/s);
  });
});

test("a kind that the cluster lacks, or a missing namespace, counts as not there", async () => {
  const { dir, bin } = clusters.current;
  const env = { PATH: bin, KUBECONFIG: path.join(dir, "prod.yaml"), KUBECACHEDIR: path.join(dir, "cache") };
  const objects = [
    { apiVersion: "example.com/v1", kind: "Widget", name: "w", uid: "1" },
    { apiVersion: "v1", kind: "ConfigMap", name: "c", namespace: "missing", uid: "2" },
    { apiVersion: "v1", kind: "Namespace", name: "default", uid: "3" },
  ];
  expect(holdsAny(await lookUp({}, objects, { env }), objects)).toBe(false);
});
