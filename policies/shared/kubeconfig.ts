import { listAt, textAt } from "../../src/files/formats/document";
import { holdsStringifiedOutput } from "../../src/knowledge/stringified-outputs";
import type { Properties } from "../../src/model/resource";
import { isKubeconfigContent, parseKubeconfig } from "../../src/providers/kubernetes/kubeconfig";

/** Whether a kubeconfig leaves the cluster to each machine: it is a path, or has several contexts and picks none. */
export function leavesClusterOpen(kubeconfig: unknown): boolean {
  if (typeof kubeconfig === "string" && !isKubeconfigContent(kubeconfig)) return !holdsStringifiedOutput(kubeconfig);
  const config = contentOf(kubeconfig);
  return listAt(config, "contexts").length > 1 && !textAt(config, "current-context");
}

/**
 * The kubeconfig's users that have a token: the user of the provider's context, or all users if there is no context. An
 * invalid kubeconfig gives none, since the provider reports that error.
 */
export function kubeconfigUsers({ kubeconfig, context }: Properties): { name: string; token: string }[] {
  const config = contentOf(kubeconfig);
  const chosen = textAt(context) || textAt(config, "current-context");
  const entry = listAt(config, "contexts").find((each) => textAt(each, "name") === chosen);
  const user = textAt(entry, "context", "user");
  return listAt(config, "users").flatMap((each) => {
    const name = textAt(each, "name") ?? "";
    const token = textAt(each, "user", "token");
    return token && (user === undefined || user === name) ? { name, token } : [];
  });
}

function contentOf(kubeconfig: unknown): unknown {
  return typeof kubeconfig === "string" ? parseKubeconfig(kubeconfig) : kubeconfig;
}
