import { findBundled, pulumiCli } from "../harness/engine/tools";
import { KUBERNETES_VERSION } from "../cluster/programs";

export const REAL_KUBERNETES = { kubernetes: KUBERNETES_VERSION };

/** Fails unless the CLI comes with that language's real host. */
export async function requireHost(runtime: string) {
  if (findBundled(await pulumiCli(), `pulumi-language-${runtime}`)) return;
  throw new Error(`These tests need a full Pulumi installation on PATH, with pulumi-language-${runtime}.`);
}
