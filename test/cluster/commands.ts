// `run` and `doctor` on real API servers. They run with the stand-in plugin here, and with the real one in test/real/.
import { command } from "../engine/support";
import { NODE_FILES } from "./programs";
import { BOTH, ClusterStack } from "./stack";

export function testCommands(clusters, options = {}) {
  describe("after the current context is switched", () => {
    let stack;
    beforeAll(async () => {
      stack = await ClusterStack.deploy(clusters.current, { files: NODE_FILES, ...options });
      await stack.set({ shell: clusters.current.kubeconfig({ staging: "staging", prod: "prod" }) });
    });
    const start = (...args) => command(args, stack.project.dir, stack.project.env);

    test.each(["refresh", "destroy"])("run %s changes nothing", async (operation) => {
      const before = await stack.whereabouts();
      const { code, stderr } = await start("run", operation, "--yes", "--skip-preview");
      expect([code, stderr]).toEqual([1, expect.stringContaining("kubectl config use-context prod")]);
      expect(await stack.whereabouts()).toEqual(before);
    });

    test("doctor gives the cluster's answer", async () => {
      expect(await start("doctor")).toMatchObject({
        code: 1,
        stdout: expect.stringContaining("points at the context staging, which does not hold the deployed objects"),
      });
    });

    test("run destroy works once it is switched back", async () => {
      await stack.set({ shell: clusters.current.kubeconfig(BOTH) });
      expect(await start("run", "destroy", "--yes", "--skip-preview")).toMatchObject({ code: 0 });
      expect(await stack.whereabouts()).toEqual({ live: [], state: [] });
    });
  });
}
