import { isPlain } from "../../src/model/allowed-moves";
import { configKey, type Target } from "../../src/model/place";

/** The stack is named, since the one that is selected may be another. */
export function stackFlag(stack: string | undefined): string {
  return stack !== undefined && /^\w[\w./-]*$/.test(stack) ? ` --stack ${stack}` : "";
}

/** The command that pins a setting to `value`, ready to paste. Without a value that is safe to, it has a placeholder. */
export function pinCommand(target: Target, stack?: string, value?: string): string {
  const word =
    value === undefined || !isPlain(value) ? `<the ${target.noun} this stack is deployed in>` : spelt(target, value);
  return `pulumi config set ${configKey(target)} ${word}${stackFlag(stack)}`;
}

function spelt({ key }: Target, value: string): string {
  if (key === "allowedAccountIds") return `'["${value}"]'`;
  return value.includes(" ") ? `"${value}"` : value;
}
