import { listAt, type Mapping, valueAt } from "../files/formats/document";
import { ALLOW_MOVE_KEY, parseAllowedMoves } from "../model/allowed-moves";
import { ENCRYPTED } from "../model/place";
import type { StackConfig } from "../model/project";
import { isRecord } from "../model/values";
import { PLACE_INPUTS } from "../providers";

const DISABLED_PROVIDERS = "pulumi:disable-default-providers";

/** The config that the engine has already merged, as parsed from `PULUMI_CONFIG`. */
export function stackConfigFrom(values: Record<string, unknown>): StackConfig {
  return configOf(new Map(Object.entries(values).map(([key, value]) => [withoutLegacyModule(key), value])));
}

/** Merges the `config` of a project file and of a stack file. A stack's value wins, even an empty one. */
export function mergeStackConfig(projectName: string, projectConfig: Mapping, stackConfig: Mapping): StackConfig {
  const fullKey = (key: string): string => (key.includes(":") ? withoutLegacyModule(key) : `${projectName}:${key}`);
  const values = new Map<string, unknown>();
  for (const [key, declared] of Object.entries(projectConfig)) {
    values.set(fullKey(key), isRecord(declared) ? (declared.default ?? declared.value) : declared);
  }
  for (const [key, value] of Object.entries(stackConfig)) values.set(fullKey(key), value);
  return configOf(values);
}

/** Pulumi still reads `aws:config:region` as `aws:region`. */
export function withoutLegacyModule(key: string): string {
  return key.replace(/^([^:]*):config:([^:]*)$/, "$1:$2");
}

/** Values may be secret, so only those that decide a target outlive this call. */
function configOf(values: ReadonlyMap<string, unknown>): StackConfig {
  const keysWhere = (test: (value: unknown) => boolean): Set<string> =>
    new Set([...values].filter(([, value]) => !isEmpty(value) && test(value)).map(([key]) => key));
  const keys = keysWhere(() => true);
  const paths = keysWhere((value) => typeof value === "string" && !/[\n{]/.test(value.trim()));
  const disabled = disabledPackages(values.get(DISABLED_PROVIDERS));
  const places = [...values].filter(([key]) => keys.has(key) && PLACE_INPUTS.has(key.slice(key.indexOf(":") + 1)));
  const allowed = [values.get(ALLOW_MOVE_KEY)].flat().filter((entry) => typeof entry === "string");
  return {
    placeInputs: (name) =>
      Object.fromEntries(
        places.flatMap(([key, value]) =>
          key.startsWith(`${name}:`) ? [[key.slice(name.length + 1), hideSecure(value)]] : [],
        ),
      ),
    allowedMoves: allowed.flatMap(parseAllowedMoves),
    has: (key) => keys.has(key),
    isPath: (key) => paths.has(key),
    disablesDefaultProvider: (name) => name !== "pulumi" && (disabled.includes("*") || disabled.includes(name)),
  };
}

function hideSecure(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(hideSecure);
  if (!isRecord(value)) return value;
  if (typeof value.secure === "string") return ENCRYPTED;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, hideSecure(item)]));
}

function isEmpty(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

function disabledPackages(value: unknown): string[] {
  const list = typeof value === "string" ? parseList(value) : value;
  // An encrypted value may name any package, and a policy that cannot tell stays silent.
  if ([list, ...listAt(list)].some((item) => valueAt(item, "secure") !== undefined)) return ["*"];
  return listAt(list).flatMap((name) => (typeof name === "string" ? [name.trim()] : []));
}

function parseList(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    // The engine fails such a run with its own message.
    return [];
  }
}
