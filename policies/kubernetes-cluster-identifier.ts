import type { Policy } from "../src/model/policy";
import { type StackResource, UNKNOWN } from "../src/model/resource";
import { lines } from "../src/model/text";
import { isGiven } from "../src/model/values";
import { managedSourceOf } from "./shared/providers";
import { quote } from "./shared/wording";

const KUBERNETES = "pulumi:providers:kubernetes";

export const kubernetesClusterIdentifier: Policy<"kubernetes-cluster-identifier"> = {
  name: "kubernetes-cluster-identifier",
  displayName: "Kubernetes providers identify their cluster",
  description: "A Kubernetes provider whose kubeconfig is an Output should have a clusterIdentifier.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "kubernetes", "outputs", "replacement"],
  remediation: "Set `clusterIdentifier` to a value that changes only when the cluster is replaced, such as its ID.",
  needs: [],

  // Once the cluster exists its kubeconfig looks like any other. Only its dependency on the cluster reveals the Output,
  // and only a stack policy sees dependencies.
  stackType: KUBERNETES,
  checkStack: (resources) =>
    resources
      .filter((provider) => provider.type === KUBERNETES && !isMadeByEks(provider))
      .filter((provider) => provider.props.kubeconfig === UNKNOWN || managedSourceOf(provider, "kubeconfig", resources))
      .filter((provider) => !sets(provider, "clusterIdentifier") && !sets(provider, "renderYamlToDirectory"))
      .map(({ urn, name }) => ({
        urn,
        message: lines(
          `The kubernetes provider ${quote(name)} takes its kubeconfig from an Output and has no clusterIdentifier.`,
          "Whenever a change to the cluster makes that Output unknown, Pulumi plans to replace everything on the provider.",
          "Fix: set clusterIdentifier to the cluster's ID. It needs version 4.16.0 of the provider; use 4.17.1 or later.",
          "Add it in an update of its own, which replaces nothing. Changing it later replaces everything.",
        ),
      })),
};

function sets({ props, propertyDependencies }: StackResource, input: string): boolean {
  return isGiven(props[input]) || Boolean(propertyDependencies[input]?.length);
}

/** The eks package makes providers for its own use, and the program cannot set their arguments. */
function isMadeByEks({ urn, name }: StackResource): boolean {
  return /(?:::|\$)eks:index:\w+\$pulumi:providers:kubernetes::/.test(urn) && /-(?:eks-k8s|provider)$/.test(name);
}
