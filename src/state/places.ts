import { type Mark, type Place, type Target } from "../model/place";
import { UNKNOWN } from "../model/resource";
import { accountMarks, profileOf } from "./accounts";
import { clusterMarks } from "./clusters";
import { InputReader, type Settings, type Shell } from "./inputs";

/** Where a provider's inputs point. `shell` fills in what they leave out, and only a run has one. */
export function providerPlace(target: Target, settings: Settings, shell?: Shell): Place | typeof UNKNOWN {
  const inputs = new InputReader(settings);
  if (target.kind === "account") return inputs.place(accountMarks(target, inputs, shell));
  if (target.kind === "cluster") return inputs.place(clusterMarks(inputs));
  // github still takes its deprecated `organization` before all else.
  const first = target.kind === "owner" ? inputs.mark("value", "organization") : undefined;
  const given = first ?? inputs.mark("value", target.key);
  const fromShell = shell && shellMark(target, settings, shell);
  const mark = first ?? (target.variablesWin ? (fromShell ?? given) : (given ?? fromShell));
  return inputs.place([mark && plainForm(target, mark)]);
}

/** The place that a resource's own inputs name, if they do. */
export function ownPlace(target: Target, settings: Settings, version?: string): Place | typeof UNKNOWN | undefined {
  if (!takesOwnPlace(target, version)) return undefined;
  const inputs = new InputReader(settings);
  const mark = inputs.mark("value", target.key);
  const place = inputs.place([mark && plainForm(target, mark)]);
  return place === UNKNOWN || place.isSet ? place : undefined;
}

/** Before aws 7, the few inputs named `region` mean something else, such as where a stack set deploys. */
function takesOwnPlace(target: Target, version: string | undefined): boolean {
  return Boolean(target.perResource) && !(target.package === "aws" && parseInt(version ?? "") < 7);
}

function shellMark(target: Target, settings: Settings, shell: Shell): Mark | undefined {
  const variable = target.variables.map((name) => shell.env[name]).find(Boolean);
  const profile = target.kind === "region" && profileOf(target, settings.props, shell);
  const value = variable ?? (profile ? shell.awsProfiles.get(profile)?.region : undefined);
  return value ? { kind: "value", value, isSecret: false } : undefined;
}

/** One spelling for each place. GCP also takes `projects/shop`, and a region's URL. */
export function plainForm(target: Target, mark: Mark): Mark {
  const value = mark.value.trim().replace(/^.*\b(?:projects|regions)\/(?=[^/]+$)/, "");
  return { ...mark, value: target.kind === "owner" || target.kind === "subscription" ? value.toLowerCase() : value };
}

/** The marks that two places differ in, "same", or nothing when they cannot be compared. */
export function comparePlaces(before: Place, after: Place): "same" | { from: Mark; to: Mark } | undefined {
  const hasServer = [before, after].some(({ marks }) => marks.some(({ kind }) => kind === "server"));
  for (const from of before.marks) {
    const to = after.marks.find(({ kind }) => kind === from.kind);
    if (!to) continue;
    if (from.value === to.value) return "same";
    // A kubeconfig of its own may call the same cluster by another name, and a GCP project has a number beside its ID.
    const mayBeSame = from.kind === "context" || from.kind === "cluster" ? hasServer : isNumber(from) !== isNumber(to);
    return mayBeSame ? undefined : { from, to };
  }
  return undefined;
}

function isNumber({ kind, value }: Mark): boolean {
  return kind === "value" && /^\d+$/.test(value);
}
