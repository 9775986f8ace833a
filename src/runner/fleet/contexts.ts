import type { Told } from "../../model/could-not-tell";
import type { DeployedProvider, DeployedStack, ProviderPlace } from "../../model/deployed";
import { ENCRYPTED, type Mark, type Place, type Shell } from "../../model/place";
import type { Environment } from "../../model/policy";
import type { StackConfig } from "../../model/project";
import { type Properties, UNKNOWN } from "../../model/resource";
import { holds, isGiven } from "../../model/values";
import { CLUSTER } from "../../providers/kubernetes";
import { deploys } from "../../providers/kubernetes/cluster";
import { type Kubeconfig, kubeconfigOf, select } from "../../providers/kubernetes/kubeconfig";
import { providerPlace } from "../../providers/places";
import { holdsAny, lookUp, Unreachable } from "../../state/kubectl";

/** One default provider, and what the stack's files and this machine give it. */
interface Search {
  readonly provider: DeployedProvider;
  readonly props: Properties;
  readonly shell: Shell;
  readonly kubeconfig?: Kubeconfig;
}

/** Finds out which of the user's contexts leads to the cluster that a stack is deployed in. State seldom says. */
export class ContextFinder {
  /** The connections that failed, cached so that later stacks do not wait for the same timeout. */
  private readonly unreachable = new Map<string, Unreachable>();

  /** Without `allContexts`, it contacts only the current context and the one that a stack's files name. */
  constructor(
    private readonly env: Environment,
    private readonly allContexts: boolean,
  ) {}

  /** Asks the clusters where each default Kubernetes provider's objects are, and overwrites its place in `state`. */
  async locate(state: DeployedStack, config: StackConfig, dir: string): Promise<void> {
    const props = config.placeInputs(CLUSTER.package);
    if (holds(props, ENCRYPTED) || !deploys(props) || config.disablesDefaultProvider(CLUSTER.package)) return;
    const shell = { env: this.env, dir };
    for (const provider of state.providers.filter((each) => each.isDefault && each.clusterObjects.length > 0)) {
      const marks = await this.marksOf({ provider, props, shell, kubeconfig: kubeconfigOf(props, shell) });
      const places = provider.places as Record<string, ProviderPlace>;
      if (marks) places[CLUSTER.key] = { marks, isSet: places[CLUSTER.key]?.isSet ?? false, isShownByResources: true };
    }
  }

  /** `undefined` where no cluster gave a useful answer. */
  private async marksOf(search: Search): Promise<readonly Mark[] | undefined> {
    const pinned = pinnedMarks(providerPlace(CLUSTER, search));
    const [surest] = pinned;
    const isAtPin = surest && (await this.holdsObjects(search, search.props));
    if (isAtPin === true) return pinned;
    const context = await this.findContext(search);
    if (!surest) return context === undefined ? undefined : [{ kind: "context", value: context, isSecret: false }];
    if (isAtPin !== false) return undefined;
    // The pin leads elsewhere, so the mark must differ from the pin's. A cluster without a name prints as a digest.
    const value = surest.kind === "context" && context !== surest.value ? context : undefined;
    return [{ ...surest, value: value ?? `#${search.provider.clusterObjects[0]?.uid}` }];
  }

  private async findContext(search: Search): Promise<string | undefined> {
    const { props, kubeconfig } = search;
    const others = this.allContexts ? [...(kubeconfig?.contexts.keys() ?? [])].sort() : [];
    for (const context of new Set([kubeconfig?.currentContext, ...others])) {
      if (context === undefined || context === props.context || wouldChangeNamespace(search, context)) continue;
      if ((await this.holdsObjects(search, { kubeconfig: props.kubeconfig, context })) === true) return context;
    }
    return undefined;
  }

  private async holdsObjects({ provider, shell }: Search, props: Properties): Promise<Told<boolean>> {
    const key = JSON.stringify([props.kubeconfig && [shell.dir, props.kubeconfig], props.context, props.cluster]);
    const lookup = this.unreachable.get(key) ?? (await lookUp(props, provider.clusterObjects, shell));
    if (lookup instanceof Unreachable) this.unreachable.set(key, lookup);
    return holdsAny(lookup, provider.clusterObjects);
  }
}

/** Leaves out a `clusterIdentifier`, which names a cluster but selects none. */
function pinnedMarks(place: Place | typeof UNKNOWN): readonly Mark[] {
  return place === UNKNOWN ? [] : place.marks.filter(({ kind }) => kind !== "identifier");
}

/** Whether the objects seem to have their namespace from another context of the same cluster. A pin would replace them. */
function wouldChangeNamespace({ provider, props, kubeconfig }: Search, context: string): boolean {
  if (isGiven(props.namespace)) return false;
  const inUse = new Set(provider.resources.map(({ ownPlaces }) => ownPlaces.namespace?.marks[0]?.value));
  const { server, namespace = "default" } = select(kubeconfig, { context });
  const siblings = [...(kubeconfig?.contexts.keys() ?? [])].map((each) => select(kubeconfig, { context: each }));
  return (
    !inUse.has(namespace) && siblings.some((each) => each.server === server && inUse.has(each.namespace ?? "default"))
  );
}
