import { pinCommand } from "../../../policies/shared/commands";
import { isPlain } from "../../model/allowed-moves";
import { configKey, ENCRYPTED } from "../../model/place";
import type { Change, Step } from "../plan/step";
import { immutability } from "./kubernetes";
import { type ProviderPair, targetOf } from "./provider";
import { type Evidence, listOf, moveOf, nameOf, type Reason, RUN_LIVE, word } from "./reason";

/** The resource's own inputs force its replacement. */
export function propertyReason(step: Step, providers: ProviderPair | undefined, evidence: Evidence): Reason {
  const { urn, changes } = step;
  const base = { kind: "property", urn, keys: [...new Set(changes.map(({ key }) => key))] } as const;
  const more = [...optionAdvice(step), ...(evidence.plan.keptImports.has(urn) ? [KEPT_IMPORT] : [])];
  const changed = changes.filter(({ isUnknown, isSame }) => !isUnknown && !isSame);

  if (changes.every(({ isUnknown }) => isUnknown)) {
    return {
      ...base,
      isUncertain: true,
      because: (who) => `because this preview does not know ${inputs(changes)} of ${who}`,
      advice: [...sourceOfUnknown(step, evidence), "If it turns out the same as before, nothing is replaced.", ...more],
    };
  }
  if (changed.length === 0) {
    const same = changes.filter(({ isSame }) => isSame);
    return {
      ...base,
      because: (who) => `because the provider finds a difference in ${inputs(same)} of ${who}`,
      advice: [
        "The program gives the same value as before. The deployed value differs from it, or a new release of the provider interprets it differently.",
        "`pulumi preview --diff` shows both values.",
        ...more,
      ],
    };
  }
  const move = providers && changed.length === 1 ? moveIn(changed[0] as Change, providers, evidence) : undefined;
  const immutable = immutability(step);
  return {
    ...base,
    move: move?.words,
    because: (who) => `because ${who} changed ${inputs(changed)}${move?.clause ?? immutable?.clause ?? ""}`,
    advice: [immutable?.advice ?? NOT_IN_PLACE, ...(move?.advice ?? []), ...more],
  };
}

const NOT_IN_PLACE = "To keep the resource, put the old value back. `pulumi preview --diff` shows it.";
const KEPT_IMPORT = "It still has an import option, so the update will refuse to replace it until that is removed.";

function inputs(changes: readonly Change[]): string {
  return `the input${changes.length > 1 ? "s" : ""} ${listOf(changes.map(({ path }) => word(path)))}`;
}

function optionAdvice({ changes, details }: Step): string[] {
  const isCovered = (path: string): boolean => path === "*" || changes.some(({ key }) => path.split(/[.[]/)[0] === key);
  return details?.replaceOnChanges.some(isCovered) ? ["Its replaceOnChanges option names that input."] : [];
}

function sourceOfUnknown({ changes, details }: Step, { plan }: Evidence): string[] {
  if (!details)
    return plan.isLive ? [] : [`An event log does not show which resource the value comes from. ${RUN_LIVE}`];
  const sources = new Set(changes.flatMap(({ key }) => details.dependencies[key] ?? []));
  return sources.size > 0 ? [`It comes from ${listOf([...sources].map(nameOf))}.`] : [];
}

/** For an input that names the resource's own region, project or the like. */
function moveIn(
  { path, before, after }: Change,
  { old, current }: ProviderPair,
  { plan, stack }: Evidence,
): { words: string; clause: string; advice: string[] } | undefined {
  const target = targetOf(current, path.replace(/^metadata\./, ""));
  if (!target || before === undefined || after === undefined || !isPlain(before) || !isPlain(after)) return undefined;
  // A provider may copy its secret into a resource's inputs in plain text.
  const settings = [old.inputs?.[target.key], current.inputs?.[target.key], plan.config[configKey(target)]];
  if (settings.includes(ENCRYPTED)) return undefined;
  const mayBeCopied = target.isCopied && current.isDefault && settings.slice(1).every((value) => value === undefined);
  return {
    words: moveOf(target, before, after),
    clause: ` from ${before} to ${after}`,
    advice: mayBeCopied
      ? [`If the program does not set it, it comes from this shell. Then run: ${pinCommand(target, stack, before)}`]
      : [],
  };
}
