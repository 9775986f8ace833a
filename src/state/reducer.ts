import { versionedPathIn } from "../knowledge/dynamic-providers";
import { cached, cachedWeakly } from "../model/collections";
import type { ClusterObject, DeployedProvider, DeployedResource, DeployedStack } from "../model/deployed";
import { ENCRYPTED, type Place } from "../model/place";
import { ROOT_STACK_TYPE, UNKNOWN } from "../model/resource";
import { nameInUrn, providerPackage, typesInUrn } from "../model/urn";
import { holds } from "../model/values";
import { targetsOf } from "../providers";
import { addToSample, objectIn } from "../providers/kubernetes/objects";
import { ownPlace, plainForm } from "../providers/places";
import type { Target } from "../providers/target";
import { digestOf } from "./digest";
import type { StoredResource } from "./export-format";
import { objectsOf } from "./objects";
import { type Electorate, settlePlaces } from "./provider-places";
import { describeProvider } from "./stored-provider";

/** Grants and accepters show the place of the thing that they refer to, which may not be their provider's. */
const STANDS_ELSEWHERE = /iam(?:member|binding|policy|auditconfig)$|accepter$|:(?:authorization|role)[/:]/i;

type Places = DeployedResource["ownPlaces"];
type OpenResource = { -readonly [Key in keyof DeployedResource]: DeployedResource[Key] };

/** One provider reference (URN and ID), and what has been read so far of that provider and its resources. */
interface Entry {
  readonly urn: string;
  readonly id: string;
  readonly targets: readonly Target[];
  readonly resources: OpenResource[];
  /** For each of those, when it was created. */
  readonly created: number[];
  readonly clusterObjects: ClusterObject[];
  /** How many entries of state refer to it, including those left out of `resources`. */
  references: number;
  own?: ReturnType<typeof describeProvider>;
  /** When it was last updated in place, if ever. */
  updatedAt?: number;
}

/** Keeps of each stored resource only what policies compare. They may come in any order. */
export class Reducer {
  private readonly resources = new Map<string, DeployedResource>();
  private readonly pendingReplacement = new Set<string>();
  /** By URN and ID. */
  private readonly entries = new Map<string, Entry>();
  /** Interns repeated values, since a large stack has hundreds of thousands of resources with the same ones. */
  private readonly shared = cached((json: string): unknown => JSON.parse(json));

  add(stored: StoredResource): void {
    const pulumiPackage = providerPackage(stored);
    const entry = stored.provider ? this.entryFor(stored.provider) : undefined;
    if (entry) entry.references++;
    if (stored.pendingReplacement && !stored.delete) this.pendingReplacement.add(stored.urn);
    // Left out: a resource that was only read (it cannot move), one pending deletion (it has a successor), and one
    // pending replacement (it is already gone).
    const isLeftOut = stored.external || stored.delete || stored.pendingReplacement;
    if (pulumiPackage !== undefined) this.addProvider(stored, pulumiPackage);
    else if (!isLeftOut && stored.type !== ROOT_STACK_TYPE) this.addResource(stored, stored.custom ? entry : undefined);
  }

  finish(): DeployedStack {
    const entries = [...this.entries.values()];
    const electorates = entries.flatMap((entry) => this.join(entry) ?? []);
    settlePlaces(electorates);
    return {
      resources: this.resources,
      pendingReplacement: this.pendingReplacement,
      providers: electorates.map(({ provider }) => provider),
      missingProviders: entries
        .filter(({ own }) => !own)
        .map(({ urn, id, references }) => ({ urn, id, resources: references })),
    };
  }

  private entryFor(reference: string): Entry {
    const known = this.entries.get(reference);
    if (known) return known;
    const cut = reference.lastIndexOf("::");
    const [urn, id] = cut < 0 ? [reference, ""] : [reference.slice(0, cut), reference.slice(cut + 2)];
    const targets = targetsOf(providerPackage({ type: typesInUrn(urn).split("$").at(-1) ?? "" }));
    const entry = { urn, id, targets, resources: [], created: [], clusterObjects: [], references: 0 };
    this.entries.set(reference, entry);
    return entry;
  }

  private addProvider(stored: StoredResource, pulumiPackage: string): void {
    const entry = this.entryFor(`${stored.urn}::${stored.id}`);
    entry.own = describeProvider(stored, pulumiPackage);
    entry.updatedAt = entry.own.wasUpdated ? Date.parse(stored.modified ?? "") : undefined;
  }

  private addResource(stored: StoredResource, entry: Entry | undefined): void {
    const { urn, type, parent, inputs } = stored;
    const targets = entry?.targets ?? [];
    const digest = digestOf(nameInUrn(urn), inputs);
    const resource: OpenResource = {
      urn,
      type: this.share(type),
      parent: parent && (this.resources.get(parent)?.urn ?? this.share(parent)),
      isCustom: stored.custom === true,
      provider: undefined,
      ownPlaces: this.share(placesBy(targets, (target) => namedIn(stored, target))),
      shownPlaces: this.share(placesBy(targets, (target) => shownBy(stored, target))),
      inputs: { ...digest, keys: this.share(digest.keys) },
      objects: objectsOf({ type, props: stored.decryptedInputs ?? inputs }),
      onDelete: stored.retainOnDelete ? "retain" : stored.protect ? "protect" : undefined,
    };
    // A refresh and a deletion run the code in the outputs.
    const requiredPath = versionedPathIn(type, stored.outputs) ?? versionedPathIn(type, inputs);
    if (requiredPath) resource.requiredPath = this.share(requiredPath);
    this.resources.set(urn, resource);
    entry?.resources.push(resource);
    entry?.created.push(Date.parse(stored.created ?? ""));
    const object = objectIn(stored);
    if (entry && object) addToSample(entry.clusterObjects, object);
  }

  /** Gives resources their provider, whose version and secrets say how to read the places that they name. */
  private join({ own, targets, resources, created, updatedAt, clusterObjects }: Entry): Electorate | undefined {
    if (!own) return undefined;
    const provider = { ...own, places: {}, resources, clusterObjects };
    const settled = cachedWeakly((places: Places) =>
      cached((type: string) => this.share(placesBy(targets, (target) => asReadBy(provider, target, type, places)))),
    );
    for (const resource of resources) {
      resource.provider = provider;
      resource.ownPlaces = settled(resource.ownPlaces)(resource.type);
    }
    // A resource that a blocked update created on the changed provider does not show where the older ones are.
    const isLater = (index: number): boolean => (created[index] ?? NaN) > (updatedAt ?? Infinity);
    return { provider, voters: resources.filter((_resource, index) => !isLater(index)) };
  }

  private share<Value>(value: Value): Value {
    return this.shared(JSON.stringify(value)) as Value;
  }
}

function placesBy(targets: readonly Target[], placeOf: (target: Target) => Place | undefined): Places {
  const places: Record<string, Place> = {};
  for (const target of targets) {
    const place = placeOf(target);
    if (place) places[target.key] = place;
  }
  return places;
}

function namedIn({ type, inputs, decryptedInputs, outputs }: StoredResource, target: Target): Place | undefined {
  const props = target.outputDefault === undefined ? (decryptedInputs ?? inputs) : outputs;
  const place = ownPlace(target, { type, props, isSecret: (key) => holds(inputs[key], ENCRYPTED) });
  return place === UNKNOWN ? undefined : place;
}

function shownBy(stored: StoredResource, target: Target): Place | undefined {
  const value = STANDS_ELSEWHERE.test(stored.type) ? undefined : target.evidenceIn?.(stored);
  if (value === undefined) return undefined;
  return { marks: [plainForm(target, { kind: "value", value, isSecret: false })], isSet: false };
}

function asReadBy(provider: DeployedProvider, target: Target, type: string, places: Places): Place | undefined {
  const place = target.isPerResource?.(type, provider.version) ? places[target.key] : undefined;
  // A provider may copy its secret into a resource's inputs in plain text.
  if (!place || !provider.secretInputs.includes(target.key)) return place;
  return { ...place, marks: place.marks.map((mark) => ({ ...mark, isSecret: true })) };
}
