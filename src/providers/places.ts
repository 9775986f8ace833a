import type { Mark, Place, Shell } from "../model/place";
import { UNKNOWN } from "../model/resource";
import { isRecord } from "../model/values";
import { InputReader, type Settings, variableMark } from "./inputs";
import type { Target } from "./target";

/** Where a provider's inputs point. `shell` fills in what they leave out, and only a run has one. */
export function providerPlace(target: Target, settings: Settings, shell?: Shell): Place | typeof UNKNOWN {
  const inputs = new InputReader(settings);
  const marks = target.marksOf?.(inputs, shell) ?? [plainMark(target, inputs, shell)];
  return inputs.place(marks.map((mark) => mark && plainForm(target, mark)));
}

function plainMark(target: Target, inputs: InputReader, shell: Shell | undefined): Mark | undefined {
  const given = inputs.mark("value", target.key);
  const variable = variableMark(target.variables, shell);
  const mark = target.variablesWin ? (variable ?? given) : (given ?? variable);
  if (mark || !shell) return mark;
  const value = target.fromFiles?.(inputs.settings.props, shell);
  return value ? { kind: "value", value, isSecret: false } : undefined;
}

/** The place that a resource's own inputs name, if they do. */
export function ownPlace(
  target: Target,
  resource: Settings & { readonly type: string },
  providerVersion?: string,
): Place | typeof UNKNOWN | undefined {
  if (!target.isPerResource?.(resource.type, providerVersion)) return undefined;
  const path = target.ownPath?.(resource.type, resource.props) ?? [target.key];
  // An unknown or encrypted object hides all that it holds.
  const value = path.reduce((outer: unknown, key) => (isRecord(outer) ? outer[key] : symbolOf(outer)), resource.props);
  const isSecret = (key: string): boolean => [key, path[0] ?? key].some((each) => resource.isSecret?.(each));
  const inputs = new InputReader({ props: { [target.key]: value }, isSecret });
  const mark = inputs.mark("value", target.key);
  const place = inputs.place([mark && plainForm(target, mark)]);
  return place === UNKNOWN || place.isSet ? place : undefined;
}

function symbolOf(value: unknown): symbol | undefined {
  return typeof value === "symbol" ? value : undefined;
}

/** Normalises a mark, so that different spellings of one place compare equal. */
export function plainForm(target: Target, mark: Mark): Mark {
  if (mark.kind !== "value") return mark;
  const value = mark.value.trim();
  return { ...mark, value: target.plainForm?.(value) ?? value };
}

/** The marks that two places differ in, "same", or `undefined` when they cannot be compared. */
export function comparePlaces(before: Place, after: Place): "same" | { from: Mark; to: Mark } | undefined {
  const hasServer = [before, after].some(({ marks }) => marks.some(({ kind }) => kind === "server"));
  for (const from of before.marks) {
    const to = after.marks.find(({ kind }) => kind === from.kind);
    if (!to) continue;
    // Clouds take `EU` and `eu` alike. A kubeconfig's names and a profile's are exact.
    if (from.value === to.value || (from.kind === "value" && from.value.toLowerCase() === to.value.toLowerCase()))
      return "same";
    // Another kubeconfig may call the same cluster by another name, and a GCP project has a number beside its ID.
    const mayBeSame = from.kind === "context" || from.kind === "cluster" ? hasServer : isNumber(from) !== isNumber(to);
    return mayBeSame ? undefined : { from, to };
  }
  return undefined;
}

function isNumber({ kind, value }: Mark): boolean {
  return kind === "value" && /^\d+$/.test(value);
}
