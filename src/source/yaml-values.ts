import { type Mapping, mappingAt } from "../files/formats/document";
import { issuerOfWords } from "../knowledge/expiring-credentials";
import { isProjectNumber } from "../knowledge/gcp-projects";
import { closure } from "../model/collections";
import type { ProviderInput } from "../model/provider-input";
import { isRecord } from "../model/values";
import { isKubeconfigContent } from "../providers/kubernetes/kubeconfig";

const INTERPOLATION = /(?<!\$)\$\{([^}]*)\}/g;
const ONLY_INTERPOLATION = /^\$\{([^}.[]*)[^}]*\}$/;
const INVOKE = /^fn::(invoke$|[^:]+:)/i;

/** The names that a YAML program's values can refer to. Any other is config. */
export interface YamlNames {
  readonly variables: Mapping;
  readonly resources: Mapping;
}

export function providerInputsOf(properties: unknown, names: YamlNames): Record<string, ProviderInput> {
  const describe = (key: string, value: unknown): ProviderInput => ({
    shape: shapeOf(resolved(value, names), names),
    keys: Object.keys(mappingAt(resolved(value, names))),
    tokenOf: key === "kubeconfig" ? issuerOfWords(wordsIn(value, names)) : undefined,
  });
  const given = Object.entries(mappingAt(properties)).filter(([, value]) => value !== null);
  return Object.fromEntries(given.map(([key, value]) => [key, describe(key, value)]));
}

/** Whether the whole value comes from config or an invoke. With literal text around it, it could never be empty. */
export function isFromConfigOrLookup(written: unknown, names: YamlNames): boolean {
  const value = resolved(written, names);
  if (isRecord(value)) return Object.keys(value).some((key) => INVOKE.test(key));
  const name = nameIn(value);
  return name !== undefined && name !== "pulumi" && !Object.hasOwn(names.resources, name);
}

function shapeOf(value: unknown, { resources }: YamlNames): ProviderInput["shape"] {
  if (value === "") return "empty";
  if (isProjectNumber(value)) return "number";
  if (typeof value === "string" && !isKubeconfigContent(value)) return "path";
  return Object.hasOwn(resources, nameIn(value) ?? "") ? "output" : undefined;
}

/** The value at the end of a chain of variables. */
function resolved(value: unknown, { variables }: YamlNames): unknown {
  return closure(value, (each) => variableNamed(nameIn(each), variables)).at(-1);
}

function nameIn(value: unknown): string | undefined {
  return typeof value === "string" ? ONLY_INTERPOLATION.exec(value)?.[1] : undefined;
}

function variableNamed(name: string | undefined, variables: Mapping): unknown[] {
  return name !== undefined && Object.hasOwn(variables, name) ? [variables[name]] : [];
}

/** The functions and properties that go into a value. */
function wordsIn(value: unknown, { variables }: YamlNames): string[] {
  const parts = closure(value, (each) =>
    typeof each === "object" && each !== null
      ? Object.values(each)
      : referencesIn(each).flatMap(([name]) => variableNamed(name, variables)),
  );
  return parts.flatMap((part) => {
    if (!isRecord(part)) return referencesIn(part).flat();
    const tokens = [...Object.keys(part).filter((key) => INVOKE.test(key)), part.function, part.return];
    return tokens.flatMap((token) => (typeof token === "string" ? token.split(":").slice(-1) : []));
  });
}

function referencesIn(value: unknown): string[][] {
  const found = typeof value === "string" ? [...value.matchAll(INTERPOLATION)] : [];
  return found.map(([, path = ""]) => path.split(/[.[\]"]+/));
}
