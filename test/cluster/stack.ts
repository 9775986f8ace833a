import * as fs from "node:fs";
import { createProject, mustRun, scratchFolder } from "../harness/engine";
import { startClusters } from "../harness/engine/clusters";

export const BOTH = { prod: "prod", staging: "staging" };

/** Starts the API servers `prod` and `staging` for a test file. The object that it gives has them as `current`. */
export function useClusters() {
  const clusters = { current: undefined };
  beforeAll(async () => {
    clusters.current = await startClusters(scratchFolder());
    await clusters.current.kubectl("prod", "create", "namespace", "other");
  });
  afterAll(() => clusters.current?.stop());
  return clusters;
}

let stacks = 0;

/** A stack of one ConfigMap, from programs.ts, in a shell whose kubeconfig has both clusters and points at `prod`. */
export class ClusterStack {
  readonly name = `object-${++stacks}`;

  constructor(
    readonly clusters,
    readonly project,
  ) {}

  /** Deploys it without the pack. `options` are for `createProject`, and `settings` as for `set`. */
  static async deploy(clusters, options, settings = {}) {
    const stack = new ClusterStack(clusters, await createProject(options));
    const { project } = stack;
    clusters.connect(project, clusters.kubeconfig(BOTH));
    project.write({
      "prod.yaml": clusters.kubeconfig({ main: "prod" }),
      "staging.yaml": clusters.kubeconfig({ main: "staging" }),
    });
    await stack.set(settings);
    await project.must(["up", "--yes", "--skip-preview"]);
    return stack;
  }

  /** Changes the shell's kubeconfig, the `kubernetes:` config, or the explicit provider. */
  async set({ shell, config = {}, provider, secret }) {
    const { project, name } = this;
    if (shell) fs.writeFileSync(project.env.KUBECONFIG, shell);
    for (const [key, value] of Object.entries(config))
      await project.must(["config", "set", `kubernetes:${key}`, value]);
    if (provider || !project.env.STACK) project.env.STACK = JSON.stringify({ name, provider, secret });
  }

  /** The object as state has it, and as the clusters do. */
  async whereabouts() {
    const [state, live] = await Promise.all([this.project.state(), this.clusters.configMaps(this.name)]);
    const objects = state.filter(({ provider }) => provider);
    return { live, state: objects.map(({ id, provider, outputs }) => [id, provider, outputs.metadata.uid]) };
  }

  /** Whether the engine's own plan, without the pack, replaces the object. */
  async isReplacedInPlan() {
    const { stdout } = await this.project.must(["preview", "--json"]);
    return JSON.parse(stdout).steps.some(({ op, urn }) => op === "replace" && urn.endsWith("::settings"));
  }

  /** Runs, in a shell, the command in the line of a message that starts with `label`. */
  paste(message, label) {
    const [, command] = new RegExp(`^ *${label}.*?: ((?:pulumi|kubectl) config .*)$`, "m").exec(message);
    return mustRun("sh", ["-c", command], { cwd: this.project.dir, env: this.project.env });
  }
}

/** The text of the finding that stopped a run, whether on a resource or before the start. It opens with the policy. */
export function stopOf({ code, output, violations }) {
  const blocks = violations.filter(({ level }) => level === "mandatory");
  if (code !== 0 && blocks.length === 1) return `${blocks[0].policy}: ${blocks[0].message}`;
  const [, refusal] = /stopped the run before it changed anything\.\n([^]*)/.exec(output) ?? [];
  return code !== 0 && refusal ? refusal.trim() : `not stopped by one finding:\n${output}`;
}

export function expectPassed({ code, output, violations }) {
  expect({ code, output }).toEqual({ code: 0, output: expect.not.stringMatching(/\+-|\d+ replaced|safe-providers:/) });
  expect(violations.filter(({ level }) => level === "mandatory")).toEqual([]);
}
