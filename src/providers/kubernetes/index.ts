import { always, type ProviderPackage, type Target } from "../target";
import { clusterMarks, compareClusters, deploys } from "./cluster";
import { shellFix, wayBack } from "./fixes";
import { kubeconfigOf, select } from "./kubeconfig";
import { replacementHints, replacingInputs, replacingPart } from "./replacement";

export const CLUSTER: Target = {
  package: "kubernetes",
  key: "context",
  kind: "cluster",
  noun: "context",
  variables: ["KUBECONFIG"],
  otherInputs: ["kubeconfig", "cluster", "clusterIdentifier", "renderYamlToDirectory"],
  appliesTo: deploys,
  pinning: "expected",
  alternatives: ["cluster", "renderYamlToDirectory"],
  marksOf: clusterMarks,
  compare: compareClusters,
  ifNotReplaced: "lost",
  wayBack,
  shellFix,
  doubtFix:
    "let `kubectl` read the deployed objects, with the kubeconfig and context that the provider uses. Then `safe-providers pin` can pin a default provider's context.",
};

/**
 * The plugin puts its namespace, or its context's, into each object that names none. Changing it replaces the object.
 */
const NAMESPACE: Target = {
  package: "kubernetes",
  key: "namespace",
  kind: "namespace",
  noun: "namespace",
  variables: [],
  optional: true,
  within: CLUSTER.key,
  appliesTo: deploys,
  fromFiles: (props, shell) => select(kubeconfigOf(props, shell), props).namespace ?? "default",
  isPerResource: always,
  ownPath: (type) => (type === "kubernetes:helm.sh/v3:Release" ? ["namespace"] : ["metadata", "namespace"]),
  outputDefault: "default",
  isCopied: true,
};

export const kubernetes: ProviderPackage = {
  name: "kubernetes",
  targets: [CLUSTER, NAMESPACE],
  fileVariables: ["KUBECONFIG"],
  replacingInputs,
  replacingPart,
  replacementHints,
};
