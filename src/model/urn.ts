const PROVIDER_TYPE = "pulumi:providers:";

/** `default_7_48_0`, perhaps followed by a prerelease and a download URL, or `default_` and the URL alone. */
const GENERATED_NAME = /^default_(?:\d+_\d+_\d+(?:_|$)|[a-z]+_\/)/;

/** A URN reads urn:pulumi:stack::project::type::name, and the name may itself hold `::`. */
export function nameInUrn(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

export function projectInUrn(urn: string): string {
  return urn.split("::")[1] ?? "";
}

/** A URN holds its parents' types before its own, but not their names. */
export function typesInUrn(urn: string): string {
  return urn.split("::")[2] ?? "";
}

export function providerType(pulumiPackage: string): string {
  return PROVIDER_TYPE + pulumiPackage;
}

/** The package that a provider serves, or `undefined` for any other resource. */
export function providerPackage({ type }: { readonly type: string }): string | undefined {
  return type.startsWith(PROVIDER_TYPE) ? type.slice(PROVIDER_TYPE.length) : undefined;
}

/** Whether a provider's URN is one that the engine could have made. The engine gives default providers no parent. */
export function hasDefaultProviderUrn({ urn, type }: { readonly urn: string; readonly type: string }): boolean {
  const name = nameInUrn(urn);
  return !urn.includes(`$${type}::`) && (name === "default" || GENERATED_NAME.test(name));
}
