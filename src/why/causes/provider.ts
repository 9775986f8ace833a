import { isDeepStrictEqual } from "node:util";
import { pinCommand } from "../../../policies/shared/commands";
import { quote } from "../../../policies/shared/wording";
import { isPlain } from "../../model/allowed-moves";
import { stackFlag } from "../../model/commands";
import { configKey, ENCRYPTED } from "../../model/place";
import { type Properties, UNKNOWN } from "../../model/resource";
import { hasDefaultProviderUrn, nameInUrn, providerPackage, typesInUrn } from "../../model/urn";
import { holds, isGiven } from "../../model/values";
import { regionOf, targetsOf } from "../../providers";
import type { Target } from "../../providers/target";
import { type Change, type Step, urnIn } from "../plan/step";
import { clusterDifference, identifierAdvice } from "./kubernetes";
import { type Evidence, listOf, moveOf, nameOf, type Reason, RUN_LIVE, word } from "./reason";

const NOT_A_SETTING = /^(?:version|pluginDownloadURL|__.*)$/;

/** A provider as one side of a plan has it. */
export interface Provider {
  readonly urn: string;
  readonly package: string;
  readonly isDefault: boolean;
  /** `undefined` where the plan does not show them. */
  readonly inputs?: Properties;
}

export interface ProviderPair {
  readonly old: Provider;
  readonly current: Provider;
}

/**
 * A resource's provider in state and in this run. An upgrade renames a default provider, so the two cannot be paired by
 * URN.
 */
export function providersOf({ oldProvider, newProvider }: Step, { plan }: Evidence): ProviderPair | undefined {
  if (!oldProvider || !newProvider) return undefined;
  return { old: providerAt(oldProvider, plan.oldProviders), current: providerAt(newProvider, plan.newProviders) };
}

function providerAt(reference: string, known: ReadonlyMap<string, Properties>): Provider {
  const urn = urnIn(reference);
  const type = typesInUrn(urn).split("$").at(-1) ?? "";
  const isDefault = hasDefaultProviderUrn({ urn, type });
  return { urn, package: providerPackage({ type }) ?? type, isDefault, inputs: known.get(urn) };
}

/** Why the engine replaces the resources that use a provider. */
export function providerReason(pair: ProviderPair, evidence: Evidence): Reason {
  const { plan } = evidence;
  const forcing = plan.steps.get(pair.current.urn)?.changes.map(({ key }) => key) ?? [];
  if (forcing.length > 0) return settingsReason(pair, [...new Set(forcing)], evidence);
  const changed = changedSettings(pair, evidence);
  return changed?.length
    ? settingsReason(pair, changed, evidence)
    : withoutSettings(pair, changed !== undefined, evidence);
}

/**
 * The reason when a provider is updated in place but copies the changed setting into a resource's inputs, as aws 7 does
 * with its region.
 */
export function copiedSettingReason(
  pair: ProviderPair,
  changes: readonly Change[],
  evidence: Evidence,
): Reason | undefined {
  const { old, current } = pair;
  for (const change of changes) {
    const key = change.path.replace(/^metadata\./, "");
    const [before, after] = [old.inputs?.[key], current.inputs?.[key]];
    const follows = (setting: unknown, value: string | undefined): boolean =>
      !isGiven(setting) || typeof setting === "symbol" || setting === value;
    const target = targetOf(current, key);
    // The plan shows that the provider changed, and hides whether this secret did.
    const mayHaveChanged = target?.isCopied && after === ENCRYPTED && evidence.plan.changedSettings.has(current.urn);
    const hasChanged = mayHaveChanged || changedSettings(pair, evidence)?.includes(key);
    if (hasChanged && follows(before, change.before) && follows(after, change.after)) {
      return settingsReason(pair, [key], evidence);
    }
    // The plan hides the default provider, but shows the config that it is made from.
    if (current.inputs || !current.isDefault || !target?.isCopied || change.isSame) continue;
    if (change.after === undefined || evidence.plan.config[configKey(target)] !== change.after) continue;
    const [was, is] = [{ [key]: change.before }, { [key]: change.after }];
    return settingsReason({ old: { ...old, inputs: was }, current: { ...current, inputs: is } }, [key], evidence);
  }
  return undefined;
}

export function targetOf(provider: Provider, key: string): Target | undefined {
  return targetsOf(provider.package).find((target) => target.key === key);
}

/** `undefined` if the plan does not show both sides. Targets come first. */
function changedSettings({ old, current }: ProviderPair, { plan }: Evidence): string[] | undefined {
  const [before, after] = [old.inputs, current.inputs];
  if (!before || !after) return undefined;
  const differing = Object.keys({ ...before, ...after }).filter((key) => !isDeepStrictEqual(before[key], after[key]));
  const reported = old.urn === current.urn ? (plan.changedSettings.get(current.urn) ?? []) : [];
  const keys = [...new Set([...differing, ...reported])].filter((key) => !NOT_A_SETTING.test(key)).sort();
  return [...keys.filter((key) => targetOf(current, key)), ...keys.filter((key) => !targetOf(current, key))];
}

function settingsReason(pair: ProviderPair, keys: readonly string[], evidence: Evidence): Reason {
  const { old, current } = pair;
  const unknown = keys.filter((key) => holds(current.inputs?.[key], UNKNOWN));
  const isUncertain = unknown.length === keys.length;
  const difference = keys.includes("kubeconfig") && clusterDifference(old.inputs ?? {}, current.inputs ?? {});
  const change = isSwapped(pair)
    ? `takes over from ${describe(old)}, and differs in ${listOf(keys.map((key) => describeDifference(pair, key)))}`
    : listOf(keys.map((key) => describeSetting(pair, key)));
  const known = keys.filter((key) => !unknown.includes(key));
  return {
    kind: "provider",
    urn: current.urn,
    keys,
    isUncertain,
    move: isSwapped(pair) ? undefined : keys.map((key) => shownMove(pair, key)).find(Boolean),
    because: () => `because ${describe(current)} ${change}${difference ? `: ${difference}` : ""}`,
    advice: [
      ...(isUncertain ? [whileUnknown(current, unknown, evidence)] : []),
      ...(isSwapped(pair) ? [`Fix: to go back, leave the resources on ${describe(old)}.`] : []),
      ...(isSwapped(pair) ? [] : known.map((key) => `Fix: ${wayBack(pair, key, evidence)}`)),
      ...(current.package === "kubernetes" && !isSwapped(pair) ? identifierAdvice(keys) : []),
    ],
  };
}

/** Whether the program gives the resources a different provider, and not just another release of the default one. */
function isSwapped({ old, current }: ProviderPair): boolean {
  return old.urn !== current.urn && !(old.isDefault && current.isDefault);
}

function describe({ urn, package: name, isDefault }: Provider): string {
  return isDefault ? `the default ${word(name)} provider` : `the ${word(name)} provider ${quote(nameInUrn(urn))}`;
}

/** Completes "the provider …". */
function describeSetting({ old, current }: ProviderPair, key: string): string {
  const [before, after] = [old.inputs?.[key], current.inputs?.[key]];
  const [from, to] = [shown(old, key), shown(current, key)];
  const name = word(key);
  if (holds(after, UNKNOWN)) return `gets its ${name} from a value that this preview does not know`;
  if (isGiven(before) && !isGiven(after)) return `lost its ${name}${from ? ` (it was ${from})` : ""}`;
  if (isGiven(after) && !isGiven(before)) return `now has ${name}${to ? ` ${to}` : " set"}, where it had none`;
  return `changed its ${name}${from && to ? ` from ${from} to ${to}` : ""}`;
}

function describeDifference({ old, current }: ProviderPair, key: string): string {
  const [from, to] = [shown(old, key), shown(current, key)];
  return word(key) + (from && to ? ` (${to} instead of ${from})` : "");
}

function shownMove({ old, current }: ProviderPair, key: string): string | undefined {
  const [target, from, to] = [targetOf(current, key), shown(old, key), shown(current, key)];
  return target && from && to && moveOf(target, from, to);
}

/** A setting's value, if it may be printed: the setting is a target, and is not secret. */
function shown(provider: Provider, key: string): string | undefined {
  const value = provider.inputs?.[key];
  return targetOf(provider, key) && typeof value === "string" && isPlain(value) ? value : undefined;
}

function wayBack({ old, current }: ProviderPair, key: string, { stack, plan }: Evidence): string {
  const [target, value, name] = [targetOf(current, key), shown(old, key), word(key)];
  const hadNone = !isGiven(old.inputs?.[key]);
  if (!current.isDefault) {
    if (hadNone) return `take ${name} off ${describe(current)}.`;
    return `give ${describe(current)} ${value === undefined ? `its old ${name}` : `${name}: "${value}"`}.`;
  }
  const setting = `${current.package}:${key}`;
  if (!hadNone && target && value !== undefined) return pinCommand(target, stack, value);
  if (!hadNone) return `set ${word(setting)} in the stack's config to the old value, which state holds.`;
  if (Object.hasOwn(plan.config, setting) && isPlain(setting)) return `pulumi config rm ${setting}${stackFlag(stack)}`;
  return `it is not in the stack's config, so unset the variable that gives it${target?.variables.length ? `: ${target.variables.join(" or ")}` : ""}.`;
}

function whileUnknown({ urn }: Provider, keys: readonly string[], { plan }: Evidence): string {
  const sources = keys.flatMap((key) => plan.steps.get(urn)?.details?.dependencies[key] ?? []);
  const from = sources.length > 0 ? `It comes from ${listOf([...new Set(sources)].map(nameOf))}. ` : "";
  return `${from}If the value turns out the same as before, the update replaces nothing for it.`;
}

/** The reason when the plan shows no changed setting. `areShown` means that it has the inputs of both providers. */
function withoutSettings(pair: ProviderPair, areShown: boolean, { plan }: Evidence): Reason {
  const { old, current } = pair;
  const reason = (because: string, ...advice: string[]): Reason => {
    return { kind: "provider", urn: current.urn, because: () => `because ${because}`, advice };
  };
  const secrets = Object.keys(current.inputs ?? {}).filter((key) => holds(current.inputs?.[key], ENCRYPTED));
  const hidden = [
    ...(areShown && secrets.length > 0
      ? [`The plan hides whether a secret differs: ${listOf(secrets.map(word))}.`]
      : []),
    ...(areShown || plan.isLive ? [] : [`This input does not show which setting differs, if any. ${RUN_LIVE}`]),
    ...(!areShown && plan.isLive
      ? ["This CLI shows the setting only if the preview succeeds. Pulumi 3.131 and later always show it."]
      : []),
  ];
  const region = current.isDefault && !areShown ? regionOf(current.package) : undefined;
  if (region && !Object.hasOwn(plan.config, configKey(region))) {
    hidden.push(
      `The stack's config has no ${configKey(region)}, so the value comes from whoever runs Pulumi. That is a common cause.`,
    );
  }
  if (!isSwapped(pair))
    return reason(`${describe(current)} is replaced`, ...(hidden.length > 0 ? hidden : [NO_SETTING]));
  const isRenamed = !old.isDefault && !current.isDefault && plan.steps.get(old.urn)?.op === "delete";
  return reason(
    `${describe(current)} takes over from ${describe(old)}`,
    ...hidden,
    "Before Pulumi CLI 3.151, another provider replaces its resources even when its settings are the same.",
    isRenamed
      ? `Fix: if they are one provider, give ${quote(nameInUrn(current.urn))} an alias to ${quote(nameInUrn(old.urn))}.`
      : `Fix: to go back, leave the resources on ${describe(old)}.`,
  );
}

const NO_SETTING = "The plan shows no change in its settings.";
