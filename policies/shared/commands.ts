import { isPlain } from "../../src/model/allowed-moves";
import { stackFlag } from "../../src/model/commands";
import { configKey } from "../../src/model/place";
import type { Target } from "../../src/providers/target";

/**
 * The command that pins a setting to `value`, ready to paste. If `value` is missing or unsafe to paste, the command has
 * a placeholder.
 */
export function pinCommand(target: Target, stack?: string, value?: string): string {
  const placeholder = `<the ${target.noun} this stack is deployed in>`;
  const isKnown = value !== undefined && isPlain(value);
  const word = isKnown || target.isList ? spelt(target, isKnown ? value : placeholder) : placeholder;
  return `pulumi config set ${configKey(target)} ${word}${stackFlag(stack)}`;
}

function spelt({ isList }: Target, value: string): string {
  if (isList) return `'["${value}"]'`;
  return value.includes(" ") ? `"${value}"` : value;
}
