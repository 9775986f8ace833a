import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "../files/package-info";
import type { Environment } from "../model/policy";
import type { PulumiArguments } from "./arguments";

const PACKS_VARIABLE = "PULUMI_OPTION_POLICY_PACK";
const CONFIGS_VARIABLE = "PULUMI_OPTION_POLICY_PACK_CONFIG";

/** One CSV field. Pulumi parses the value of `--policy-pack` and `--policy-pack-config` as a CSV line. */
const FIELD = /(?<=^|,)(?:"((?:[^"]|"")*)"|[^,]*)/g;

export interface Invocation {
  readonly args: readonly string[];
  readonly env: Environment;
}

/**
 * Adds this pack and its config to a command line. Pulumi pairs packs and configs by their order, and wants a config
 * for every pack or for none. An empty string means that a pack has no config. The user's relative paths are resolved
 * against `dir`.
 */
export function withPack(given: PulumiArguments, env: Environment, dir: string, config?: string): Invocation {
  // Only newer CLIs read these variables. We turn them into flags, which every CLI reads, so that packs and configs
  // always line up.
  const [envPacks, envConfigs] = [fieldsOf(env[PACKS_VARIABLE]), fieldsOf(env[CONFIGS_VARIABLE])];
  const packs = [...given.values("policy-pack").flatMap(fieldsOf), ...envPacks];
  const hasConfigs = given.values("policy-pack-config").flatMap(fieldsOf).length + envConfigs.length > 0;
  const added = packs.some((pack) => isThisPack(resolve(dir, pack))) ? [] : [ROOT];
  const configFor = (pack: string): string => (isThisPack(resolve(dir, pack)) ? (config ?? "") : "");
  const configs = hasConfigs ? added.map(configFor) : config ? [...packs, ...added].map(configFor) : [];
  const flags = [
    ...flag("--policy-pack", [...envPacks, ...added]),
    ...flag("--policy-pack-config", [...envConfigs, ...configs]),
  ];
  return {
    args: given.args.toSpliced(given.endOfFlags, 0, ...flags),
    env: { ...env, [PACKS_VARIABLE]: undefined, [CONFIGS_VARIABLE]: undefined },
  };
}

/** Any copy of this pack counts, such as the project's own when a global one is running. */
function isThisPack(dir: string): boolean {
  return packageNameIn(dir) === packageNameIn(ROOT);
}

function packageNameIn(dir: string): unknown {
  try {
    return (JSON.parse(readFileSync(join(dir, "package.json"), "utf8")) as { name?: unknown }).name;
  } catch {
    // A pack in another language, or a path that Pulumi will complain of.
    return undefined;
  }
}

function fieldsOf(line: string | undefined): string[] {
  return line ? [...line.matchAll(FIELD)].map(([field, quoted]) => quoted?.replaceAll('""', '"') ?? field) : [];
}

function flag(name: string, values: readonly string[]): string[] {
  return values.flatMap((value) => [name, /^$|[",\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value]);
}
