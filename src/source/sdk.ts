import { cached, cachedWeakly } from "../model/collections";
import type { ResourceClass, SdkSymbol } from "./language";
import { CALLED, OUTPUT, type ResourceValue, UNKNOWN, type Value } from "./values";

// What Pulumi's SDKs have in common in every language.

export const CORE = "pulumi";

const CORE_RESOURCES = new Map<string, ResourceClass["kind"]>([
  ["Resource", "component"],
  ["CustomResource", "component"],
  ["ComponentResource", "component"],
  ["ProviderResource", "provider"],
  ["StackReference", "read"],
  ["Stash", "component"],
]);

/** Classes of a provider's SDK that are not resources. */
const PLAIN_CLASS = /(Args|ArgsDict|Result|Error|Exception)$/;
const PLAIN_NAMESPACE = /^(sdk|types|inputs?|outputs?|enums|config|_?utilities)$/i;
/** Interfaces and enums that appear in type annotations, and are not resources. */
const PLAIN_TYPE = /(State|Options|Document|Statement|Type|Data|Event|Record|Info|Spec|Array|Map|Input|Ptr)$/;

const CORE_OUTPUT_FUNCTION = /^(output|all|any|interpolate|concat|secret|tosecret|unsecret|sprintf|jsonstringify)$/;
/** Members of a resource or an Output that give plain values. */
const PLAIN_MEMBER =
  /^_|^(get|promise|future|isknown|issecret|resources)$|^get(?!.*output$)|resource(name|type)$|^require(output)?value/;

/** One spelling for `requireSecret`, `require_secret` and `RequireSecret`. */
function folded(name: string): string {
  return name.replace(/(?!^)_/g, "").toLowerCase();
}

/** The resource class that a symbol names, judged by its name alone. The caller checks the shape of the call. */
export const resourceClassOf = cachedWeakly(
  ({ package: name, path, thirdParty }: SdkSymbol): ResourceClass | undefined => {
    const className = path.at(-1) ?? "";
    if (path.includes(CALLED)) return undefined;
    if (name === CORE) {
      const kind = CORE_RESOURCES.get(className);
      return kind && { kind, className };
    }
    const namespaces = path.slice(0, -1);
    if (!/^[A-Z]/.test(className) || PLAIN_CLASS.test(className)) return undefined;
    if (namespaces.some((namespace) => PLAIN_NAMESPACE.test(namespace))) return undefined;
    const isProvider = className === "Provider" && namespaces.every((namespace) => namespace === "provider");
    return { kind: isProvider ? "provider" : "resource", package: thirdParty ? undefined : name, className };
  },
);

/** The read that `X.get` stands for. */
export const readOf = cachedWeakly((symbol: SdkSymbol): ResourceClass | undefined => {
  if (symbol.package === CORE || folded(symbol.path.at(-1) ?? "") !== "get") return undefined;
  const resource = resourceClassOf({ ...symbol, path: symbol.path.slice(0, -1) });
  return resource && { ...resource, kind: "read" };
});

/** Whether calling a symbol gives an Output. */
export const givesOutput = cachedWeakly(({ package: name, path, thirdParty }: SdkSymbol): boolean => {
  const last = folded(path.at(-1) ?? "");
  if (name !== CORE) return !thirdParty && /^(get|lookup).*output$/.test(last);
  if (path.at(-2) === "Output") return !last.startsWith("is");
  return path.includes(CALLED) ? /^(get|require)secret/.test(last) : CORE_OUTPUT_FUNCTION.test(last);
});

/** What a value is known to be from its declared type. */
export const instanceOfSdkType = cachedWeakly((symbol: SdkSymbol): readonly Value[] | undefined => {
  const name = symbol.path.at(-1) ?? "";
  if (symbol.package === CORE) return name.endsWith("Output") ? OUTPUT : undefined;
  const isResource = !symbol.thirdParty && symbol.path.length > 1 && !PLAIN_TYPE.test(name) && resourceClassOf(symbol);
  return isResource ? [{ kind: "resource", declared: true }] : undefined;
});

export function memberOfResource({ declared }: ResourceValue, name: string): readonly Value[] {
  // An annotation may name a plain interface after all, so it is trusted only for the commonest outputs.
  return declared && !/^(id|arn|urn|name)$/i.test(name) ? UNKNOWN : memberOfOutput(name);
}

export const memberOfOutput = cached((name: string): readonly Value[] =>
  PLAIN_MEMBER.test(folded(name)) ? UNKNOWN : OUTPUT,
);
