import { cached } from "../model/collections";
import type {
  ClusterObject,
  DeployedProvider,
  DeployedResource,
  DeployedStack,
  ProviderPlace,
} from "../model/deployed";
import { ENCRYPTED, type Mark, type Place } from "../model/place";
import { ROOT_STACK_TYPE, UNKNOWN } from "../model/resource";
import { nameInUrn, providerPackage } from "../model/urn";
import { holds } from "../model/values";
import { targetsOf } from "../providers";
import { asReference } from "../providers/deployed-provider";
import { addToSample, objectIn } from "../providers/kubernetes/objects";
import { ownPlace, plainForm, providerPlace } from "../providers/places";
import type { Target } from "../providers/target";
import { digestOf } from "./digest";
import type { StoredResource } from "./export-format";
import { objectsOf } from "./objects";
import { describeProvider } from "./stored-provider";

const NOWHERE: Place = { marks: [], isSet: false };

/** Grants, and acceptances of what others own, stand wherever their subject does. */
const STANDS_ELSEWHERE = /iam(?:member|binding|policy|auditconfig)$|accepter$|:(?:authorization|role)[/:]/i;

interface OpenProvider extends DeployedProvider {
  readonly places: Record<string, ProviderPlace>;
  readonly resources: DeployedResource[];
  readonly clusterObjects: ClusterObject[];
}

/** For one target of one provider: what its inputs say, and how many of its resources show each value. */
interface Poll {
  readonly target: Target;
  readonly given: Place;
  readonly votes: Map<string, number>;
}

interface Entry {
  readonly provider: OpenProvider;
  readonly polls: readonly Poll[];
  /** When it was last updated in place, if ever. */
  readonly updatedAt?: number;
}

/** Keeps of each stored resource only what policies compare. State lists a provider before its resources. */
export class Reducer {
  private readonly resources = new Map<string, DeployedResource>();
  /** By URN and ID, as resources name them. */
  private readonly providers = new Map<string, Entry>();
  /** Most resources repeat these, and a large stack has hundreds of thousands. */
  private readonly shared = cached((json: string): unknown => JSON.parse(json));

  add(stored: StoredResource): void {
    const pulumiPackage = providerPackage(stored);
    if (pulumiPackage !== undefined) this.addProvider(stored, pulumiPackage);
    // What was only read cannot move, and what waits to be deleted has a successor.
    else if (!stored.external && !stored.delete && stored.type !== ROOT_STACK_TYPE) this.addResource(stored);
  }

  finish(): DeployedStack {
    const entries = [...this.providers.values()];
    for (const { provider, polls } of entries) {
      for (const poll of polls) provider.places[poll.target.key] = settle(poll, provider.wasUpdated);
    }
    return { resources: this.resources, providers: entries.map(({ provider }) => provider) };
  }

  private addProvider(stored: StoredResource, pulumiPackage: string): void {
    const provider = { ...describeProvider(stored, pulumiPackage), places: {}, resources: [], clusterObjects: [] };
    this.providers.set(`${stored.urn}::${stored.id}`, {
      provider,
      polls: targetsOf(pulumiPackage).map((target) => {
        const given = providerPlace(target, asReference(provider));
        return { target, given: given === UNKNOWN ? NOWHERE : given, votes: new Map<string, number>() };
      }),
      updatedAt: provider.wasUpdated ? Date.parse(stored.modified ?? "") : undefined,
    });
  }

  private addResource(stored: StoredResource): void {
    const { urn, type, parent, inputs } = stored;
    const entry = stored.custom ? this.providers.get(stored.provider ?? "") : undefined;
    const ownPlaces: Record<string, Place> = {};
    for (const { target, votes } of entry?.polls ?? []) {
      // A provider may copy its secret into a resource's inputs in plain text.
      const isSecret = (key: string): boolean =>
        holds(inputs[key], ENCRYPTED) || entry?.provider.secretInputs.includes(key) === true;
      const props = target.outputDefault === undefined ? (stored.decryptedInputs ?? inputs) : stored.outputs;
      const own = ownPlace(target, { type, props, isSecret }, entry?.provider.version);
      const shown = own || STANDS_ELSEWHERE.test(type) ? undefined : target.evidenceIn?.(stored);
      if (own && own !== UNKNOWN) ownPlaces[target.key] = own;
      // What a blocked update created on the changed provider says nothing of where the others are.
      if (shown === undefined || Date.parse(stored.created ?? "") > (entry?.updatedAt ?? Infinity)) continue;
      const { value } = plainForm(target, { kind: "value", value: shown, isSecret: false });
      votes.set(value, (votes.get(value) ?? 0) + 1);
    }
    const digest = digestOf(nameInUrn(urn), inputs);
    const resource: DeployedResource = {
      urn,
      type: this.share(type),
      parent: parent && (this.resources.get(parent)?.urn ?? this.share(parent)),
      isCustom: stored.custom === true,
      provider: entry?.provider,
      ownPlaces: this.share(ownPlaces),
      inputs: { ...digest, keys: this.share(digest.keys) },
      objects: objectsOf({ type, props: inputs }),
      onDelete: stored.retainOnDelete ? "retain" : stored.protect ? "protect" : undefined,
    };
    this.resources.set(urn, resource);
    entry?.provider.resources.push(resource);
    const object = objectIn(stored);
    if (entry && object) addToSample(entry.provider.clusterObjects, object);
  }

  private share<Value>(value: Value): Value {
    return this.shared(JSON.stringify(value)) as Value;
  }
}

/**
 * A provider's inputs may lack its place, as with a region from a profile, or may have been changed under its
 * resources. Then the value that most of the resources show decides. One odd resource does not overrule the inputs.
 */
function settle({ target, given, votes }: Poll, wasUpdated: boolean): ProviderPlace {
  const total = [...votes.values()].reduce((sum, count) => sum + count, 0);
  const [shown, count = 0] = [...votes].find(([, count]) => count > total / 2) ?? [];
  const named = given.marks.find(({ kind }) => kind === "value");
  if (shown === undefined || shown === named?.value) return { ...given, isShownByResources: shown !== undefined };
  const overrules = wasUpdated || target.variablesWin || (target.trustsEvidence && count > 1);
  // Without a region of its own, a GCP provider has resources in any.
  if (named ? !overrules : target.optional && votes.size > 1) return { ...given, isShownByResources: false };
  // A secret stays one, though resources show its value.
  const mark: Mark = {
    kind: "value",
    value: shown,
    isSecret: given.encrypted === target.key || named?.isSecret === true,
  };
  return { ...given, marks: [mark, ...given.marks.filter((other) => other !== named)], isShownByResources: true };
}
