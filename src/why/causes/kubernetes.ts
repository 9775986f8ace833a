// The changes that make pulumi-kubernetes replace a resource, following its DiffConfig and forceNewProperties.
import { isDeepStrictEqual } from "node:util";
import type { Properties } from "../../model/resource";
import { CONNECTION_INPUTS } from "../../providers/kubernetes/cluster";
import { kubeconfigOf, select } from "../../providers/kubernetes/kubeconfig";
import type { Step } from "../plan/step";
import { listOf, word } from "./reason";

const MUTABLE_BY: ReadonlyMap<string, string> = new Map([
  ["kubernetes:core/v1:ConfigMap", "enableConfigMapMutable"],
  ["kubernetes:core/v1:Secret", "enableSecretMutable"],
]);

/** What differs in the cluster that two whole kubeconfigs select. Any difference there replaces the provider. */
export function clusterDifference(before: Properties, after: Properties): string | undefined {
  const [old, current] = [clusterIn(before), clusterIn(after)];
  if (!old || !current) return undefined;
  const keys = Object.keys({ ...old, ...current }).filter((key) => !isDeepStrictEqual(old[key], current[key]));
  if (keys.includes("server")) return "it names another server";
  const parts = keys.map((key) => (key.startsWith("certificate-authority") ? "certificate authority (CA)" : word(key)));
  return keys.length > 0 ? `the same server has another ${listOf([...new Set(parts)])}` : undefined;
}

function clusterIn(props: Properties): Properties | undefined {
  return select(kubeconfigOf(props), props).cluster;
}

/**
 * A `clusterIdentifier` prevents replacement only if state already has it, so it must be deployed in an earlier run.
 */
export function identifierAdvice(keys: readonly string[]): string[] {
  return keys.some((key) => CONNECTION_INPUTS.includes(key))
    ? [
        "If it is the same cluster, first deploy a clusterIdentifier on the provider, alone. Then this replaces nothing.",
      ]
    : [];
}

/** For a ConfigMap or Secret whose data changed. */
export function immutability({ type, changes, isImmutable }: Step): { clause: string; advice: string } | undefined {
  const setting = MUTABLE_BY.get(type);
  if (!setting || !changes.every(({ key }) => /^(?:data|binaryData|stringData)$/.test(key))) return undefined;
  return isImmutable
    ? {
        clause: ", which is marked immutable",
        advice: "Kubernetes cannot update such an object. To keep it, put the old data back.",
      }
    : {
        clause: ", which the provider treats as immutable",
        advice: `Fix: to update it in place, set ${setting} on the provider. Pods then do not restart for a change.`,
      };
}
