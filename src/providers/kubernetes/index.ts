import type { ProviderPackage } from "../target";
import { clusterMarks } from "./cluster";

export const kubernetes: ProviderPackage = {
  name: "kubernetes",
  otherPlaceInputs: ["kubeconfig", "cluster", "clusterIdentifier", "renderYamlToDirectory"],
  fileVariables: ["KUBECONFIG"],
  targets: [
    {
      package: "kubernetes",
      key: "context",
      kind: "cluster",
      noun: "context",
      variables: ["KUBECONFIG"],
      pinning: "expected",
      alternatives: ["cluster", "renderYamlToDirectory"],
      marksOf: clusterMarks,
    },
  ],
};
