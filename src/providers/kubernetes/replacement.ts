// What the plugin's DiffConfig does, as of 4.32.
import { isDeepStrictEqual } from "node:util";
import type { Shell } from "../../model/place";
import type { Properties } from "../../model/resource";
import { isGiven } from "../../model/values";
import type { ProviderPackage, Succession } from "../target";
import { CONNECTION_INPUTS } from "./cluster";
import { kubeconfigOf, select } from "./kubeconfig";

type Hints = ReturnType<NonNullable<ProviderPackage["replacementHints"]>>;

export function replacingInputs({ old, provider, handover, shell }: Succession): readonly string[] {
  const changed = (...keys: readonly string[]): string[] => keys.filter((key) => handover.changedInputs.includes(key));
  if (isGiven(old.inputs.clusterIdentifier) && isGiven(provider.props.clusterIdentifier)) {
    return changed("clusterIdentifier");
  }
  const [before, after] = [activeCluster(old.inputs, shell), activeCluster(provider.props, shell)];
  const differs = before !== undefined && after !== undefined && !isDeepStrictEqual(before, after);
  return changed("renderYamlToDirectory", ...(differs ? CONNECTION_INPUTS : []));
}

/**
 * The part of an input that causes a replacement. It leaves out a kubeconfig's token, which may be new in every run.
 */
export function replacingPart(key: string, props: Properties, shell: Shell): unknown {
  return (CONNECTION_INPUTS.includes(key) && activeCluster(props, shell)) || props[key];
}

/** The plugin compares the whole entry of the cluster, but never looks into the shell's kubeconfig for that. */
function activeCluster(props: Properties, shell: Shell): unknown {
  return isGiven(props.kubeconfig) ? select(kubeconfigOf(props, shell), props).cluster : undefined;
}

export function replacementHints(keys: readonly string[], { handover }: Succession): Hints {
  const isConnection = keys.every((key) => CONNECTION_INPUTS.includes(key));
  const harm =
    "The cluster is the same, so for an object with a fixed name the create fails, or takes over the object that is then deleted.";
  const wayOut =
    "Or first give the provider a clusterIdentifier, in an update of its own. After that, this change replaces nothing.";
  return {
    harm: handover.holdsObjects === true && !keys.includes("renderYamlToDirectory") ? harm : undefined,
    wayOut: isConnection ? wayOut : undefined,
  };
}
