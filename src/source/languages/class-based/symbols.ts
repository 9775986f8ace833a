import { pulumiPackageOf } from "../../../knowledge/sdk-names";
import { cached, cachedWeakly } from "../../../model/collections";
import type { SdkSymbol } from "../../language";
import { CORE } from "../../sdk";
import { CALLED, type External } from "../../values";

// `Pulumi.Aws.S3.Bucket` and `com.pulumi.aws.s3.Bucket` differ only in their root and their case.

/** The grounds for taking a class to be from a provider whose namespace is open. */
export interface Guess {
  /**
   * Which other namespaces are open: none that could declare the class, only libraries that hold no resources, or
   * unknown ones.
   */
  readonly rivals: "none" | "libraries" | "unknown";
  /** The providers whose open namespaces could declare it. */
  readonly packages: readonly string[];
}

/** The commonest providers, as .NET spells them. */
export const COMMON_PACKAGES = [
  ...["Aws", "AwsNative", "Awsx", "Eks", "Azure", "AzureNative", "AzureAD", "Gcp", "GoogleNative", "Kubernetes"],
  ...["Cloudflare", "Command", "DigitalOcean", "Docker", "Github", "Random", "Tls"],
];

const OFFICIAL = /^(?:com\.pulumi(?:verse)?|Pulumi(?:verse)?)(?:\.|$)/;
/** The core SDK's Java packages. */
const CORE_PACKAGE = /^(core|resources|asset|deployment|exceptions)$/;
/** Namespaces beside the providers' that hold no resources. */
const NO_PROVIDER = /^(codegen|esc|experimental|provider|serialization|test|testing|utilities)$/i;
const CORE_CLASS = /^(Output|Config|Log|Deployment)$/;

function dotted({ module, path }: External): string {
  return [module, ...path].filter((part) => part !== "").join(".");
}

export function guessOf({ guessed }: External): Guess | undefined {
  return typeof guessed === "object" ? (guessed as Guess) : undefined;
}

export const sdkSymbol = cachedWeakly((external: External): SdkSymbol | undefined => {
  const guess = guessOf(external);
  // A bare name, such as that of an inherited method or of a variable, belongs to no SDK.
  if (external.module === "" && external.path.length < 2) return undefined;
  if (!guess) return symbolNamed(dotted(external));
  // An open namespace offers classes, so any longer name is a qualified one that only looked like a guess.
  const [, next] = external.path;
  if (next !== undefined && next !== CALLED && !/^(get|invoke)/i.test(next)) {
    return symbolNamed(external.path.join("."));
  }
  const symbol = symbolNamed(dotted(external));
  return symbol && { ...symbol, thirdParty: symbol.thirdParty || guess.rivals !== "none" };
});

export const symbolNamed = cached((name: string): SdkSymbol | undefined => {
  if (!OFFICIAL.test(name)) {
    const parts = name.split(".");
    const mark = parts.slice(0, -1).findIndex((part) => /pulumi/i.test(part));
    return mark < 0 ? undefined : { package: name, path: parts.slice(mark + 1), thirdParty: true };
  }
  const parts = name.replace(OFFICIAL, "").split(".");
  const [first = "", ...rest] = parts;
  if (CORE_PACKAGE.test(first)) return { package: CORE, path: rest };
  if (rest.length === 0 || rest[0] === CALLED || CORE_CLASS.test(first)) return { package: CORE, path: parts };
  const provider = NO_PROVIDER.test(first) ? undefined : pulumiPackageOf("nuget", `pulumiverse.${first}`);
  return provider === undefined ? undefined : { package: provider, path: rest };
});

/** Whether a namespace is surely one of Pulumi's, and not a program's own `Pulumi.Something`. */
export function isSdkNamespace(namespace: string): boolean {
  if (!OFFICIAL.test(namespace)) return false;
  const first = namespace.replace(OFFICIAL, "").split(".")[0]?.toLowerCase() ?? "";
  return first === "" || CORE_PACKAGE.test(first) || COMMON_PACKAGES.some((name) => name.toLowerCase() === first);
}
