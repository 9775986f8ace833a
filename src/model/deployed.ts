import type { CouldNotTell } from "./could-not-tell";
import type { Place } from "./place";
import type { Properties } from "./resource";

/** What is deployed, reduced to names, types, versions and targets. */
export interface DeployedStack {
  /** By URN, in the order of state: the components and the resources that Pulumi manages, but no provider. */
  readonly resources: ReadonlyMap<string, DeployedResource>;
  /** An interrupted update can leave two providers with the same URN. */
  readonly providers: readonly DeployedProvider[];
  /** The URNs of the resources that were deleted, and wait to be replaced. An update adds those that it deletes. */
  readonly pendingReplacement: Set<string>;
  /** The providers that resources refer to but state lacks. If there are any, Pulumi refuses to load the state. */
  readonly missingProviders: readonly MissingProvider[];
  /** Why the secrets that a comparison needs are still encrypted, if decrypting them was tried. */
  readonly decryptionFailure?: CouldNotTell;
}

export interface MissingProvider {
  readonly urn: string;
  readonly id: string;
  /** How many resources name it. */
  readonly resources: number;
}

export interface DeployedProvider {
  readonly urn: string;
  /**
   * Its ID and the time of its creation. Only readers of state know both, so they serve as the key for digests of
   * secrets.
   */
  readonly digestKey: string;
  readonly package: string;
  readonly version?: string;
  readonly isDefault: boolean;
  /** Whether its inputs were changed after it was created, which a blocked update can do too. */
  readonly wasUpdated: boolean;
  /** By the target's key: where the provider puts a resource that names no place of its own. */
  readonly places: Readonly<Record<string, ProviderPlace>>;
  readonly resources: readonly DeployedResource[];
  /** As a policy would see them. A secret is `ENCRYPTED`, unless state was decrypted. */
  readonly inputs: Properties;
  /** The inputs that are or hold a secret. */
  readonly secretInputs: readonly string[];
  /** The plugin that serves it under another name, as `terraform-provider` does. */
  readonly parameterization?: Parameterization;
  /** Its `envVarMappings` option: maps a shell variable to the name under which the plugin receives it. */
  readonly variableMappings: Readonly<Record<string, string>>;
  /** A few of its Kubernetes objects, by which a cluster can be recognised. */
  readonly clusterObjects: readonly ClusterObject[];
}

export interface Parameterization {
  readonly plugin: string;
  readonly version?: string;
  /** In base64. */
  readonly value: string;
}

export interface ClusterObject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly uid: string;
}

export interface ProviderPlace extends Place {
  /** Whether the resources themselves show the place, so that it is known even without the provider's inputs. */
  readonly isShownByResources: boolean;
}

export interface DeployedResource {
  readonly urn: string;
  readonly type: string;
  readonly parent?: string;
  /** False for a component. */
  readonly isCustom: boolean;
  readonly provider?: DeployedProvider;
  /** By the target's key: the places that its own inputs name. */
  readonly ownPlaces: Readonly<Record<string, Place>>;
  /** By the target's key: the places that its ID and outputs show. */
  readonly shownPlaces: Readonly<Record<string, Place>>;
  readonly inputs: InputDigest;
  /** Only for a type whose identity is some of its inputs. */
  readonly objects?: CloudObjects;
  /** Only for a dynamic resource: a path with a package's version in it, which its stored code requires. */
  readonly requiredPath?: string;
  /** What keeps Pulumi from deleting it: the option `retainOnDelete` or `protect`, as state holds it. */
  readonly onDelete?: "retain" | "protect";
}

/**
 * The cloud objects that a resource's inputs identify. Each string holds the object's sort and the hashes of those
 * inputs.
 */
export interface CloudObjects {
  /** The objects that deleting the resource removes. */
  readonly owns: readonly string[];
  /** Other objects whose removal undoes the resource. For example, removing an IAM binding removes its members. */
  readonly relies: readonly string[];
  /** False where `owns` lacks an object, because one of its inputs is unknown or encrypted. */
  readonly isWhole: boolean;
  /** Whether equal inputs mean the same object under any provider. */
  readonly isGlobal: boolean;
  /** The hash of the resource's own `region` input. */
  readonly region?: number;
}

/** Tells whether two resources have the same inputs, and holds none of their values. */
export interface InputDigest {
  readonly keys: readonly string[];
  /** One for each key. `NOT_COMPARABLE` stands for a value that is secret, unknown or filled in by the provider. */
  readonly hashes: readonly number[];
  /** The hash of a Kubernetes object's namespace and name. */
  readonly object?: number;
}

export const NOT_COMPARABLE = 0;
