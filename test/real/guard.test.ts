import * as path from "node:path";
import { testGuard } from "../cluster/cases";
import { GO_FILES, NODE_FILES, PYTHON_FILES } from "../cluster/programs";
import { useClusters } from "../cluster/stack";
import { mustRun, scratchFolder, writeFiles } from "../harness/engine";
import { REAL_KUBERNETES, requireHost } from "./support";

const clusters = useClusters();

/** The Go program is compiled once for all its stacks. */
let binary;
async function compileGo() {
  const cwd = scratchFolder();
  writeFiles(cwd, GO_FILES);
  await mustRun("go", ["build", "-mod=mod", "-o", "app", "."], { cwd, env: process.env, timeoutMs: 900_000 });
  return path.join(cwd, "app");
}

async function goFiles() {
  const runtime = { name: "go", options: { binary: await (binary ??= compileGo()) } };
  return { ...GO_FILES, "Pulumi.yaml": { name: "app", runtime } };
}

describe.each([
  ["nodejs", () => NODE_FILES],
  ["python", () => PYTHON_FILES],
  ["go", goFiles],
])("with the real plugin, under the %s host", (runtime, files) => {
  testGuard(clusters, async () => {
    await requireHost(runtime);
    return { runtime, files: await files(), realPlugins: REAL_KUBERNETES };
  });
});
