import { stackFlag } from "../model/commands";
import { printable, quote } from "../model/text";
import { hasDefaultProviderUrn } from "../model/urn";
import { isGiven } from "../model/values";
import type { Succession } from "./target";

/** A name or a path that needs no quotes in a shell. */
export function isBareWord(value: unknown): value is string {
  return typeof value === "string" && /^[\w./][\w@+=:./-]{0,199}$/.test(value);
}

/**
 * How to give a provider its deployed values of some inputs again. A value is spelt out only if it is not a secret and
 * its input is in `shown`, which lists the inputs of targets.
 */
export function restoreInputs(succession: Succession, keys: readonly string[], shown: readonly string[]): string {
  const { old, provider, stack } = succession;
  const steps = keys.map((key) => {
    const value = old.inputs[key];
    const isShown = shown.includes(key) && !old.secretInputs.includes(key) && isBareWord(value);
    return { key, wasSet: isGiven(value), value: isShown ? value : undefined };
  });
  const isDefault = hasDefaultProviderUrn(provider);
  if (isDefault && steps.every(({ key, wasSet, value }) => isBareWord(key) && (!wasSet || value))) {
    const commands = steps.map(({ key, value }) => {
      const change = value === undefined ? `rm ${old.package}:${key}` : `set ${old.package}:${key} ${value}`;
      return `pulumi config ${change}${stackFlag(stack)}`;
    });
    return `run: ${commands.join(" && ")}`;
  }
  const parts = steps.map(({ key, wasSet, value }) => {
    if (value !== undefined) return `${key}: "${value}"`;
    return `${wasSet ? "its old" : "no"} ${printable(key)}`;
  });
  const owner = isDefault ? `the stack's ${old.package} config` : `the provider ${quote(provider.name)}`;
  return `give ${owner} ${parts.join(" and ")}.`;
}
