import type { PolicyProviderResource, PolicyResource } from "@pulumi/policy";
import { type Properties, type ProviderReference, type Resource, type StackResource } from "../model/resource";
import { isSecretInput, plainProperties } from "./sdk";

type SdkResource = PolicyProviderResource & Partial<Pick<PolicyResource, "provider" | "opts">>;

/** Properties are converted only when read, as most policies return on the type alone. */
class PlainResource implements Resource {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly provider?: ProviderReference;
  readonly aliases: readonly string[];
  readonly #source: Properties;
  #props?: Properties;

  constructor({ urn, type, name, props, provider, opts }: SdkResource) {
    this.urn = urn;
    this.type = type;
    this.name = name;
    this.provider = provider && new PlainResource(provider);
    this.aliases = opts?.aliases ?? [];
    this.#source = props;
  }

  isSecret(key: string): boolean {
    return isSecretInput(this.urn, key);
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
    sources.map((source) => [
      source,
      Object.assign(toResource(source), { parent: source.parent?.urn, propertyDependencies: {} }),
    ]),
  );
  for (const [source, resource] of converted) {
    const inputs = Object.entries(source.propertyDependencies);
    resource.propertyDependencies = Object.fromEntries(
      inputs.map(([input, dependencies]) => [input, dependencies.flatMap((other) => converted.get(other) ?? [])]),
    );
  }
  return [...converted.values()];
}
