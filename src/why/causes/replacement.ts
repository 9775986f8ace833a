import { IDIOMS } from "../../../policies/shared/wording";
import { providerPackage } from "../../model/urn";
import { constructionOf, placeOf } from "../positions";
import { type Step, UNKNOWN_VALUE } from "../plan/step";
import { propertyReason } from "./property";
import { copiedSettingReason, providerReason, providersOf } from "./provider";
import { type Blame, type Evidence, listOf, nameOf, type Reason, RUN_LIVE } from "./reason";

/**
 * Why a resource is replaced. `blames` holds the answers for all earlier steps, and for the resources that renames
 * create.
 */
export function blameReplacement(
  step: Step,
  blames: ReadonlyMap<string, Blame>,
  evidence: Evidence,
): Blame | undefined {
  const own = ownReason(step, evidence);
  if (own) return { reason: own };

  const providers = providersOf(step, evidence);
  const isForProvider = step.changes.length === 0 ? isOnReplacedProvider(step) : isEngines(step, "provider");
  if (providers && isForProvider) {
    const upstream = blames.get(providers.current.urn);
    if (upstream) return { reason: upstream.reason, through: providers.current.urn };
    return { reason: providerReason(providers, evidence) };
  }
  const through = followed(step, blames);
  if (through) return { reason: (blames.get(through) as Blame).reason, through };
  // A provider's own change is explained with the resources that use it.
  if (providerPackage(step) !== undefined) return undefined;
  if (step.changes.length === 0) return { reason: unexplained(step, evidence) };
  const copied = providers && copiedSettingReason(providers, step.changes, evidence);
  return { reason: copied ?? propertyReason(step, providers, evidence) };
}

/**
 * Whether a step's only reason is this one of the engine's own, such as "provider" or "id". The engine lists those as
 * if they were inputs, and a resource may have a real input of the same name.
 */
function isEngines({ changes }: Step, reason: string): boolean {
  return changes.length === 1 && changes[0]?.path === reason && (changes[0].isSame || reason === "provider");
}

/**
 * Whether a resource's provider is being replaced. The plan gives no reason for a resource that is deleted ahead of its
 * provider.
 */
function isOnReplacedProvider({ oldProvider, newProvider }: Step): boolean {
  return oldProvider !== newProvider && newProvider?.endsWith(UNKNOWN_VALUE) === true;
}

/** The replaced resource that each forcing input comes from. Without a reason in the plan, any unknown input counts. */
function followed({ changes, unknownKeys, details }: Step, blames: ReadonlyMap<string, Blame>): string | undefined {
  const sourceOf = (key: string): string | undefined => details?.dependencies[key]?.find((urn) => blames.has(urn));
  if (changes.length === 0) return unknownKeys.map(sourceOf).find(Boolean);
  const sources = changes.map(({ key, isUnknown, path }) =>
    // An input such as `spec` has many parts, and dependencies are recorded only for the whole. A changed part with a
    // known value need not come from the dependency.
    isUnknown || path === key ? sourceOf(key) : undefined,
  );
  return sources.every(Boolean) ? sources[0] : undefined;
}

/** A reason that lies neither in a provider nor in the inputs. */
function ownReason(step: Step, evidence: Evidence): Reason | undefined {
  const { urn, changes, details } = step;
  const requested = (because: Reason["because"], ...advice: string[]): Reason => {
    return { kind: "requested", urn, because, advice };
  };
  if (step.isImported) return importReason(step, evidence);
  if (step.isNowRead) {
    const because = (who: string): string => `because the program now only reads ${who}, under another ID`;
    return { kind: "removed", urn, because, advice: ["Pulumi deletes the one that it has managed until now."] };
  }
  if (isEngines(step, "provider") && step.oldProvider && !step.newProvider) {
    return { kind: "removed", urn, because: (who) => `because ${who} became a component`, advice: [] };
  }
  if (isEngines(step, "id")) {
    return step.isTainted
      ? requested((who) => `because of a taint on ${who}`, "Fix: `pulumi state untaint` removes the taint.")
      : requested((who) => `because --replace or --target-replace names ${who}`);
  }
  const tied = details?.tiedTo.filter((other) => evidence.plan.steps.get(other)?.op === "replace") ?? [];
  if (isEngines(step, "replaceWith") || isEngines(step, "deletedWith") || (changes.length === 0 && tied.length > 0)) {
    const other = tied.length > 0 ? listOf(tied.map(nameOf)) : "a resource that is replaced";
    return requested(
      (who) => `because a ${changes[0]?.path ?? "replaceWith or deletedWith"} option ties ${who} to ${other}`,
    );
  }
  if (changes.length > 0) return undefined;
  if (details?.trigger === "unknown") {
    const reason = requested((who) => `because this preview does not know the replacementTrigger of ${who}`);
    return { ...reason, isUncertain: true };
  }
  if (details?.trigger === "changed") return requested((who) => `because the replacementTrigger of ${who} changed`);
  if (details?.isPending && !step.unknownKeys.length) {
    return requested((who) => `because an earlier update deleted ${who}, and ended before it had made the replacement`);
  }
  return undefined;
}

function importReason(step: Step, evidence: Evidence): Reason {
  const made = constructionOf(step, evidence);
  const option = made ? IDIOMS[made.language].importOption : "import";
  const advice = (at: string): string[] => [
    "Pulumi imports that ID and deletes the old one. If both IDs mean one object, a CLI before 3.252 can delete the live one.",
    `Fix: remove the option${at} once every stack has imported the resource. That replaces nothing.`,
  ];
  const because = (who: string): string =>
    `because the \`${option}\` option is left on ${who}, with another ID than the one in state`;
  return {
    kind: "import",
    urn: step.urn,
    because,
    advice: advice(made?.importOption ? ` at ${placeOf(made.importOption)}` : ""),
    folded: { because, advice: advice("") },
  };
}

function unexplained({ urn, details }: Step, { plan }: Evidence): Reason {
  const lacking = details
    ? "A saved `preview --json` gives no reason for a resource that is deleted ahead of its dependency."
    : "An event log lacks dependencies, and options such as replacementTrigger.";
  return {
    kind: "unexplained",
    urn,
    because: (who) => `for no reason that the plan gives: ${who}`,
    advice: plan.isLive ? [] : [`${lacking} ${RUN_LIVE}`],
  };
}
