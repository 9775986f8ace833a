import { isPlain } from "../../src/model/allowed-moves";
import { CouldNotTell } from "../../src/model/could-not-tell";
import type { Run } from "../../src/model/policy";
import { lines } from "../../src/model/text";
import type { Target } from "../../src/providers/target";
import { deployedDefault } from "../../src/state/deployed-default";
import { pinCommand } from "./commands";

/**
 * The fix for a default provider that is not pinned, where state shows the value. It never suggests this shell's value.
 */
export function deployedFix(target: Target, { state, stack }: Run): string | undefined {
  const value = state instanceof CouldNotTell ? undefined : deployedDefault(state, target);
  if (typeof value !== "string" || !isPlain(value)) return undefined;
  return lines(
    `Fix: ${pinCommand(target, stack?.fullName, value)}`,
    `That is the ${target.noun} that the stack is deployed in, so it replaces nothing.`,
  );
}
