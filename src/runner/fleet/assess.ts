import { allowanceOfDefault } from "../../../policies/shared/allowance";
import { entryAllowing, isPlain, labelOf } from "../../model/allowed-moves";
import { addTo, onlyOf } from "../../model/collections";
import { CouldNotTell } from "../../model/could-not-tell";
import type { DeployedResource, DeployedStack } from "../../model/deployed";
import { configKey, type Mark, type Place, type Shell } from "../../model/place";
import { type Properties, UNKNOWN } from "../../model/resource";
import { type Opening, type SurveyedStack, type SurveyedTarget, VERDICTS } from "../../model/survey";
import { compareText } from "../../model/text";
import type { StackSettings } from "../../project/fleet";
import { ALL_TARGETS } from "../../providers";
import type { Target } from "../../providers/target";
import { deployedDefault, deployedPlace, onDefaultProvider } from "../../state/deployed-default";
import { comparePlaces, providerPlace } from "../../providers/places";
import { uncomparedIn } from "./uncompared";

export type Assessment = Pick<
  SurveyedStack,
  "verdict" | "resources" | "atRisk" | "targets" | "uncompared" | "openings"
>;

/** All that is needed to assess one target of one stack. */
interface Case extends StackSettings {
  readonly target: Target;
  readonly pinned: Place;
}

export const ACCOUNT_KEY = "aws:allowedAccountIds";

const NOWHERE: Place = { marks: [], isSet: false };
const IN_ESC = "the stack's ESC environment may set it";
const MAY_BE_OWN = "state does not show whether the program names that region, so only a preview can tell";

/** Compares where a stack's default providers have put things with where its files point them. */
export function assess(state: DeployedStack, settings: StackSettings, shell: Shell): Assessment {
  const rows = new Map<SurveyedTarget, readonly DeployedResource[]>();
  const openings: Opening[] = [];
  for (const target of ALL_TARGETS) {
    const followers = onDefaultProvider(state, target);
    // With its default provider switched off, the next update takes no target from the files.
    if (followers.length === 0 || settings.config.disablesDefaultProvider(target.package)) continue;
    const each = { ...settings, target, pinned: pinnedPlace(target, settings, followers, shell) };
    const own = rowsOf(each, followers).filter(([row]) => counts(each, row, followers));
    for (const [row, resources] of own) rows.set(row, resources);
    const key = configKey(target);
    const isOpen = key === ACCOUNT_KEY ? !settings.config.has(key) : own.length > 0 && !pins(each);
    if (isOpen && !own.some(([{ verdict }]) => verdict === "moves")) openings.push(openingOf(each, state));
  }

  const targets = [...rows.keys()];
  const resources = state.resources.size;
  const uncompared = uncomparedIn(state, settings.config, targets);
  const worst = VERDICTS.find((verdict) => targets.some((row) => row.verdict === verdict));
  if (uncompared.length > 0 && (worst === undefined || worst === "pinned")) {
    const atRisk = uncompared.reduce((sum, each) => sum + each.resources, 0);
    return { verdict: "uncompared", resources, atRisk, targets, uncompared, openings };
  }
  const atRisk = new Set([...rows].flatMap(([{ verdict }, there]) => (verdict === worst ? there : []))).size;
  return { verdict: worst ?? (resources > 0 ? "pinned" : "empty"), resources, atRisk, targets, uncompared, openings };
}

/**
 * The place that the files pin, ignoring environment variables. A profile that the files name is looked up for its
 * account, as the pack does in a preview.
 */
function pinnedPlace(
  target: Target,
  { config }: StackSettings,
  followers: readonly DeployedResource[],
  shell: Shell,
): Place {
  // What an input means can depend on the provider's version, which the files do not give.
  const versions = new Set(followers.map(({ provider }) => provider?.version));
  const props: Properties = { ...config.placeInputs(target.package), version: onlyOf([...versions]) };
  const namesProfile = target.kind === "account" && typeof props.profile === "string";
  const place = providerPlace(target, { props }, namesProfile ? shell : undefined);
  return place === UNKNOWN ? NOWHERE : place;
}

/** Whether the files pin the target. A `clusterIdentifier` does not: it names a cluster, but selects none. */
function pins({ pinned }: Case): boolean {
  return pinned.encrypted !== undefined || pinned.marks.some(({ kind }) => kind !== "identifier");
}

/**
 * Whether a row is worth reporting. Leaving the account to the credentials is normal, as is having no GCP region,
 * unless the stack was deployed with one set.
 */
function counts(each: Case, { verdict }: SurveyedTarget, followers: readonly DeployedResource[]): boolean {
  const { target, config, pinned } = each;
  const wasSet = followers.some(({ provider }) => provider?.places[target.key]?.isSet);
  if (target.kind === "account") return pins(each) || (wasSet && !pinned.isSet);
  if (target.optional) return wasSet || verdict === "moves";
  return target.appliesTo?.(config.placeInputs(target.package)) ?? true;
}

/** One row for each place that the resources are in. */
function rowsOf(each: Case, followers: readonly DeployedResource[]): [SurveyedTarget, DeployedResource[]][] {
  const byPlace = new Map<Place, DeployedResource[]>();
  for (const resource of followers) addTo(byPlace, deployedPlace(resource, each.target) ?? NOWHERE, resource);
  const secrets = [...byPlace.keys()].flatMap(({ marks }) => marks.filter(({ isSecret }) => isSecret));
  // A value that is secret on one side stays hidden on the other.
  const label = (mark: Mark | undefined): string | undefined => {
    const isSecret = each.pinned.encrypted === each.target.key || secrets.some(({ value }) => value === mark?.value);
    return mark && labelOf({ ...mark, isSecret });
  };
  // Where no provider shows the region, a resource that is not with the others may name its own in the program.
  const isAnyThere = [...byPlace.keys()].some((place) => comparePlaces(place, each.pinned) === "same");
  const byRow = new Map<string, DeployedResource[][]>();
  for (const [place, resources] of byPlace) {
    const row = assessPlace(each, place, label);
    const mayBeOwn =
      row.verdict === "moves" && isAnyThere && resources.every((one) => showsOnlyItsOwn(one, each.target));
    addTo(byRow, JSON.stringify(mayBeOwn ? { ...row, verdict: "unread", cause: MAY_BE_OWN } : row), resources);
  }
  const inOrder = [...byRow].sort(([a], [b]) => compareText(a, b));
  return inOrder.map(([row, lists]) => {
    const resources = lists.flat();
    return [
      { ...(JSON.parse(row) as PlaceAssessment), key: configKey(each.target), resources: resources.length },
      resources,
    ];
  });
}

function showsOnlyItsOwn({ ownPlaces, provider }: DeployedResource, { key }: Target): boolean {
  return ownPlaces[key] !== undefined && provider?.places[key]?.marks.length === 0;
}

type PlaceAssessment = Omit<SurveyedTarget, "key" | "resources">;

function assessPlace(each: Case, place: Place, label: (mark?: Mark) => string | undefined): PlaceAssessment {
  const { target, pinned, config, usesEnvironment } = each;
  const outcome = comparePlaces(place, pinned);
  if (typeof outcome === "object") {
    const [from = "", to = ""] = [label(outcome.from), label(outcome.to)];
    const allowance = allowanceOfDefault({ target, before: place, after: pinned, move: outcome });
    const isAllowed = entryAllowing(config.allowedMoves, allowance) !== undefined;
    return { verdict: "moves", deployed: from, pinned: to, isAllowed };
  }
  const deployed = label(plainest(place)) ?? (place.encrypted && "[secret]");
  if (!pins(each))
    return usesEnvironment ? { verdict: "unread", deployed, cause: IN_ESC } : { verdict: "unpinned", deployed };
  const labels = { deployed, pinned: label(plainest(pinned)) ?? "[secret]" };
  if (outcome === "same") return { verdict: "pinned", ...labels };
  return { verdict: "unread", ...labels, cause: whyNotComparable(target, place, pinned) };
}

/** A place's most readable mark. */
function plainest({ marks }: Place): Mark | undefined {
  return marks.find(({ kind }) => kind !== "server" && kind !== "identifier") ?? marks[0];
}

function whyNotComparable({ noun }: Target, deployed: Place, pinned: Place): string {
  if (pinned.encrypted) return `the files set ${pinned.encrypted} to a secret, which is never decrypted`;
  if (deployed.encrypted) return `state holds ${deployed.encrypted} as a secret, which is never decrypted`;
  if (deployed.marks.length === 0) return `state does not show the ${noun}`;
  return `the files and state name the ${noun} in ways that cannot be compared`;
}

function openingOf({ target, usesEnvironment }: Case, state: DeployedStack): Opening {
  const key = configKey(target);
  if (usesEnvironment) return { key, obstacle: IN_ESC };
  const value = deployedDefault(state, target) ?? "";
  const hint =
    target.kind === "cluster" ? ", and no context that was asked holds its objects. --all-contexts asks them all" : "";
  if (value instanceof CouldNotTell) return { key, obstacle: value.message + hint };
  if (!isPlain(value)) return { key, obstacle: `the ${target.noun} in state has unexpected characters` };
  return { key, value: key === ACCOUNT_KEY ? [value] : value };
}
