import { relative } from "node:path";
import { policies } from "../../policies";
import { withDefaults } from "../../src/config/options";
import { discover } from "../../src/project/discover";
import { gather } from "../../src/runner/gather";
import { PolicyRun } from "../../src/runner/policy-run";
import { SourceAnalyser } from "../../src/source/analyser";
import { type MockStack, runStack } from "../harness/mock-stack";
import { writeTree } from "../harness/tree";

export const AWS = 'import * as aws from "@pulumi/aws";\n';
export const GCP = 'import * as gcp from "@pulumi/gcp";\n';
export const TIME = 'import * as time from "@pulumiverse/time";\n';
export const ROTATING = "time:index/rotating:Rotating";
export const NODE_TEXT = "Calling [toString] on an [Output<T>] is not supported.\n\nTo get the value of an Output<T>…";

export function policyNamed(name: string) {
  return policies.find((policy) => policy.name === name)!;
}

/** An npm lock file, with its manifest, that holds these versions. */
export function locked(dependencies: Record<string, string>) {
  const installed = Object.entries(dependencies).map(([name, version]) => [`node_modules/${name}`, { version }]);
  const packages = { "": { dependencies }, ...Object.fromEntries(installed) };
  return {
    "package.json": JSON.stringify({ dependencies }),
    "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }, null, 2),
  };
}

/** The two ways to run one policy. */
export function harnessFor(name: string) {
  const policy = policyNamed(name);
  return {
    policy,

    /** Its violations in a preview or an audit. */
    async preview(mock: MockStack) {
      const { violations, stderr } = await runStack({ policies: [policy], ...mock });
      expect(stderr).not.toMatch(/internal error/i);
      return violations;
    },

    /** Its findings in real files, each with `at` as `file:line`. Pass `null` for Pulumi.yaml to make a library. */
    async check(tree: Record<string, string | Buffer | null>, options = {}) {
      const entries = Object.entries({ "Pulumi.yaml": "name: app\nruntime: nodejs\n", ...tree });
      const dir = writeTree(Object.fromEntries(entries.filter(([, content]) => content !== null)));
      const gathered = await gather(discover([dir]).units[0], new Set(policy.needs), new SourceAnalyser());
      expect(gathered.gaps()).toEqual([]);
      const facts = { env: {}, files: gathered.files, today: "2027-01-01" };
      const { judgedFindings, notes } = new PolicyRun(policy, withDefaults(policy, options), facts).checkFiles();
      const findings = judgedFindings.map(({ finding }) => ({
        ...finding,
        at: `${relative(dir, finding.location.file).replaceAll("\\", "/")}:${finding.location.line}`,
      }));
      return { findings, places: findings.map(({ at }) => at), notes: notes.map(({ message }) => message) };
    },
  };
}

export function kubeconfig(server: string, context: string) {
  const cluster = `clusters:\n- name: c\n  cluster: { server: "https://${server}" }\n`;
  return `current-context: ${context}\ncontexts:\n- name: ${context}\n  context: { cluster: c }\n${cluster}`;
}
