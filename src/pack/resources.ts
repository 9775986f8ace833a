import type { PolicyProviderResource, PolicyResource } from "@pulumi/policy";
import * as proxyModule from "@pulumi/policy/proxy";
import { type Properties, type ProviderReference, type Resource, type StackResource, UNKNOWN } from "../model/resource";

export const ROOT_STACK_TYPE = "pulumi:pulumi:Stack";

// The SDK exports these constants without typings.
const proxy = proxyModule as Readonly<Record<string, string>>;
const PROXY_TARGET = proxy.getSpecialProxyTarget ?? "__getSpecialProxyTarget";
const UNKNOWN_MARKS: ReadonlySet<unknown> = new Set(
  ["Boolean", "Number", "String", "Array", "Asset", "Archive", "Object"].flatMap(
    (kind) => proxy[`unknown${kind}Value`] ?? [],
  ),
);

type SdkResource = PolicyProviderResource & { readonly provider?: PolicyProviderResource };

/** The SDK's proxy throws on an unknown value. This reads the object behind it, and puts `UNKNOWN` there instead. */
function plainProperties(props: Properties): Properties {
  return plain(props[PROXY_TARGET] ?? props) as Properties;
}

function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return UNKNOWN_MARKS.has(value) ? UNKNOWN : value;
  if (Array.isArray(value)) return value.map(plain);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

/** Properties are converted only when read, as most policies return on the type alone. */
class PlainResource implements Resource {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly provider?: ProviderReference;
  readonly #source: Properties;
  #props?: Properties;

  constructor({ urn, type, name, props, provider }: SdkResource) {
    this.urn = urn;
    this.type = type;
    this.name = name;
    this.provider = provider && new PlainResource(provider);
    this.#source = props;
  }

  get props(): Properties {
    return (this.#props ??= plainProperties(this.#source));
  }
}

export function toResource(source: SdkResource): Resource {
  return new PlainResource(source);
}

export function toStackResources(sources: readonly PolicyResource[]): StackResource[] {
  const converted = new Map(
    sources.map((source) => [source, Object.assign(toResource(source), { propertyDependencies: {} })]),
  );
  for (const [source, resource] of converted) {
    const inputs = Object.entries(source.propertyDependencies);
    resource.propertyDependencies = Object.fromEntries(
      inputs.map(([input, dependencies]) => [input, dependencies.flatMap((other) => converted.get(other) ?? [])]),
    );
  }
  return [...converted.values()];
}
