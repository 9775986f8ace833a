import { listAt, textAt } from "../../files/formats/document";
import { CouldNotTell } from "../../model/could-not-tell";
import type { Mark } from "../../model/place";
import { isGiven } from "../../model/values";
import type { InputReader } from "../inputs";
import { isKubeconfigContent, parseKubeconfig } from "./kubeconfig";

/** A cluster is known by its `clusterIdentifier`, by its server where a whole kubeconfig is given, and by name. */
export function clusterMarks(inputs: InputReader): (Mark | undefined)[] {
  const { props } = inputs.settings;
  if (isGiven(props.renderYamlToDirectory)) return [];
  const identifier = inputs.mark("identifier", "clusterIdentifier");
  // A path is no part of the place: each machine has another file there.
  const isPath = typeof props.kubeconfig === "string" && !isKubeconfigContent(props.kubeconfig);
  const kubeconfig = isPath ? undefined : inputs.read("kubeconfig");
  const cluster = inputs.mark("cluster", "cluster");
  const context = inputs.mark("context", "context");
  // Every kubeconfig may use the same names for another cluster.
  if (inputs.encrypted) return [identifier];
  if (kubeconfig === undefined) return [identifier, cluster ?? context];

  const config = typeof kubeconfig === "string" ? parseKubeconfig(kubeconfig) : kubeconfig;
  if (config instanceof CouldNotTell) return [identifier];
  const entry = (list: string, name: string | undefined): unknown =>
    listAt(config, list).find((item) => textAt(item, "name") === name);
  const current = context ?? inputs.mark("context", "kubeconfig", textAt(config, "current-context") ?? "");
  const clusterName = cluster?.value ?? textAt(entry("contexts", current?.value), "context", "cluster");
  const server = textAt(entry("clusters", clusterName), "cluster", "server") ?? "";
  const plainServer = server.toLowerCase().replace(/(?::443)?\/?$/, "");
  return [identifier, inputs.mark("server", "kubeconfig", plainServer), cluster ?? current];
}
