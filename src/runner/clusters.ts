import { addTo } from "../model/collections";
import type { Told } from "../model/could-not-tell";
import type { DeployedProvider } from "../model/deployed";
import { ENCRYPTED, type Shell } from "../model/place";
import { type Properties, UNKNOWN } from "../model/resource";
import { holds } from "../model/values";
import { shellOf } from "../providers/deployed-provider";
import { CLUSTER_INPUTS, CONNECTION_INPUTS, deploys } from "../providers/kubernetes/cluster";
import { isInline } from "../providers/kubernetes/kubeconfig";
import { holdsAny, type Lookup, type lookUp } from "../state/kubectl";

/** Asks clusters whether they hold a deployed provider's objects, once for each distinct connection. */
export class Clusters {
  /** For each deployed provider, by connection. */
  private readonly lookups = new Map<DeployedProvider, Map<string, Promise<Told<Lookup>>>>();

  constructor(
    private readonly ask: typeof lookUp,
    private readonly shell: Shell,
  ) {}

  /** Starts the lookups that an unchanged run needs, so that they overlap the start of the program. */
  askAhead(providers: readonly DeployedProvider[]): void {
    const byConnection = new Map<string, DeployedProvider[]>();
    for (const provider of providers.filter((each) => mustAsk(each, each.inputs, []))) {
      addTo(byConnection, connectionOf(provider, provider.inputs), provider);
    }
    for (const [first, ...others] of byConnection.values()) {
      if (first) void this.start(first, first.inputs, others);
    }
  }

  /**
   * `undefined` where the inputs prove that the cluster is the same, a connection input is unknown or encrypted, or
   * there is no object to look up.
   */
  async holdsObjects(
    old: DeployedProvider,
    props: Properties,
    mayDiffer: readonly string[],
  ): Promise<Told<boolean> | undefined> {
    if (!mustAsk(old, props, mayDiffer)) return undefined;
    const lookup = this.lookups.get(old)?.get(connectionOf(old, props)) ?? this.start(old, props, []);
    return holdsAny(await lookup, old.clusterObjects);
  }

  private start(old: DeployedProvider, props: Properties, others: readonly DeployedProvider[]): Promise<Told<Lookup>> {
    const providers = [old, ...others];
    const objects = providers.flatMap((provider) => provider.clusterObjects);
    const lookup = this.ask(props, objects, shellOf(old, this.shell));
    // A caller that awaits the lookup still gets its rejection. An unhandled rejection must not end the process.
    lookup.catch(() => undefined);
    for (const provider of providers) {
      const own = this.lookups.get(provider) ?? new Map<string, Promise<Told<Lookup>>>();
      this.lookups.set(provider, own.set(connectionOf(old, props), lookup));
    }
    return lookup;
  }
}

function mustAsk(old: DeployedProvider, props: Properties, mayDiffer: readonly string[]): boolean {
  const isHidden = CONNECTION_INPUTS.some((key) => holds(props[key], UNKNOWN) || holds(props[key], ENCRYPTED));
  if (old.clusterObjects.length === 0 || !deploys(props) || isHidden) return false;
  return !isInline(props.kubeconfig) || mayDiffer.some((key) => CLUSTER_INPUTS.includes(key));
}

function connectionOf({ variableMappings }: DeployedProvider, props: Properties): string {
  return JSON.stringify([...CONNECTION_INPUTS.map((key) => props[key] || null), variableMappings]);
}
