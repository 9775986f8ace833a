import { CouldNotTell } from "../../model/could-not-tell";
import type { Difference, Mark, Move, Place, Shell } from "../../model/place";
import { type Properties, UNKNOWN } from "../../model/resource";
import { isGiven } from "../../model/values";
import { asReference } from "../deployed-provider";
import { InputReader, type Settings } from "../inputs";
import { comparePlaces } from "../places";
import type { Succession } from "../target";
import { isInline, kubeconfigOf, select, serverOf } from "./kubeconfig";

/** The inputs that decide which cluster a provider connects to. */
export const CONNECTION_INPUTS = ["kubeconfig", "context", "cluster"];
export const CLUSTER_INPUTS = [...CONNECTION_INPUTS, "clusterIdentifier"];

/** A provider with `renderYamlToDirectory` writes files, and deploys to no cluster. */
export function deploys(props: Properties): boolean {
  return !isGiven(props.renderYamlToDirectory);
}

/** A cluster is known by its `clusterIdentifier`, by its server where the kubeconfig can be read, and by name. */
export function clusterMarks(inputs: InputReader, shell?: Shell): (Mark | undefined)[] {
  const { props } = inputs.settings;
  if (!deploys(props)) return [];
  const identifier = inputs.mark("identifier", "clusterIdentifier");
  // A path does not pin the place: each machine has another file there.
  const isPath = typeof props.kubeconfig === "string" && !isInline(props.kubeconfig);
  if (!isPath) inputs.read("kubeconfig");
  const named = inputs.mark("cluster", "cluster") ?? inputs.mark("context", "context");
  // Names alone prove nothing here, since another kubeconfig may use the same ones for another cluster.
  if (inputs.encrypted) return [identifier];
  const config = kubeconfigOf(props, shell);
  if (!config && isInline(props.kubeconfig)) return [identifier];

  const { server, context } = select(config, props);
  const isSecret = isInline(props.kubeconfig) && (inputs.settings.isSecret?.("kubeconfig") ?? false);
  const mark = (kind: Mark["kind"], value?: string): Mark | undefined =>
    value ? { kind, value, isSecret } : undefined;
  return [identifier, mark("server", server), named ?? mark("context", context)];
}

/** Whether only the kubeconfig's current context, which anyone can switch, picks one of several clusters. */
export function isLeftOpen(props: Properties, shell: Shell): boolean {
  if (isInline(props.kubeconfig) || isGiven(props.context) || isGiven(props.cluster)) return false;
  const clusters = [...(kubeconfigOf(props, shell)?.clusters.values() ?? [])];
  return new Set(clusters.map(serverOf)).size > 1;
}

/** Compares by whether the cluster holds the deployed objects. Without that answer, it compares servers, then names. */
export function compareClusters(succession: Succession): Difference | undefined {
  const { old, provider, handover, shell } = succession;
  const { holdsObjects, changedInputs, encryptedInputs } = handover;
  const before = old.places.context;
  const after = placeOf(provider, shell);
  if (holdsObjects === true || !before || after === UNKNOWN) return undefined;
  if (holdsObjects === false) return { before, after, move: moveAway(before, after, old.clusterObjects[0]?.uid ?? "") };

  const unasked =
    holdsObjects instanceof CouldNotTell ? `, and the cluster gave no answer (${holdsObjects.message})` : "";
  const doubt = (why: string): Difference => ({ before, after, doubt: why + unasked });
  if (isLeftOpen(provider.props, shell)) return doubt("no context is set, the kubeconfig names several clusters");
  if (![...changedInputs, ...encryptedInputs].some((key) => CLUSTER_INPUTS.includes(key))) return undefined;

  const resolved = isLeftOpen(old.inputs, shell) ? before : placeOf(asReference(old), shell);
  const [from, to] = [markOf(resolved, "server"), markOf(after, "server")];
  const named = placeOf(provider);
  const byName = named === UNKNOWN ? undefined : comparePlaces(before, named);
  if (from && to && resolved !== UNKNOWN) {
    if (from.value === to.value) return undefined;
    const identifier = markOf(before, "identifier")?.value;
    if (identifier === undefined || identifier !== markOf(after, "identifier")?.value) {
      return { before: resolved, after, move: { from, to } };
    }
    return doubt("the server has changed under the same clusterIdentifier");
  }
  if (byName) return byName === "same" ? undefined : { before, after, move: byName };
  return before.encrypted ? { before, after } : doubt("state and this run name it in different ways");
}

function placeOf(settings: Settings, shell?: Shell): Place | typeof UNKNOWN {
  const inputs = new InputReader(settings);
  return inputs.place(clusterMarks(inputs, shell));
}

function markOf(place: Place | typeof UNKNOWN, ...kinds: readonly Mark["kind"][]): Mark | undefined {
  return place === UNKNOWN ? undefined : place.marks.find(({ kind }) => kinds.includes(kind));
}

/** Labels two clusters that are known to differ. If state has no name for the old one, an object's UID is used. */
function moveAway(before: Place, after: Place, uid: string): Move {
  const [oldName, newName] = [markOf(before, "context", "cluster"), markOf(after, "context", "cluster")];
  const [oldServer, newServer] = [markOf(before, "server"), markOf(after, "server")];
  const opaque = (value: string): Mark => ({ kind: "identifier", value, isSecret: false });
  if (oldServer && newServer && oldServer.value !== newServer.value) return { from: oldServer, to: newServer };
  const to = newName && newName.value !== oldName?.value ? newName : newServer;
  return { from: oldName ?? opaque(uid), to: to ?? opaque(`not ${uid}`) };
}
