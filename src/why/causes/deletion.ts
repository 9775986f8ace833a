import { addTo, cachedWeakly, closure } from "../../model/collections";
import type { Construction, CreatingApply, SourceFacts } from "../../model/source";
import type { Step } from "../plan/step";
import { namesakesOf, placeOf, recordedPosition, withComputedName } from "../positions";
import type { Evidence, Reason } from "./reason";

const NO_SOURCE = "The program's source was not read, so this may also be an `apply` that did not run.";

/** Why a resource is deleted, where it was not renamed. */
export function deletionReason(step: Step, evidence: Evidence): Reason {
  const { plan, source } = evidence;
  if (plan.isDestroy) {
    const because = (): string => "because the stack is destroyed";
    return { kind: "requested", urn: plan.root ?? step.urn, because, advice: [] };
  }
  if (step.isLeftOver) {
    const because = (who: string): string =>
      `because an earlier update replaced ${who}, and ended before it had cleaned up`;
    return { kind: "requested", urn: step.urn, because, advice: ["Only the old one is deleted."] };
  }
  // Deleting a component deletes its children, so the cause may lie with a deleted ancestor.
  const chain = closure(step, ({ parent = "" }) => [plan.steps.get(parent) ?? []].flat().filter(isDeleted));
  const makers = chain.flatMap((each) => appliesThatCanMake(each, evidence));
  // An apply runs unless its value is unknown, and a preview in which nothing changes knows every value.
  const sure = plan.hasUnknowns ? makers.find(({ isSure }) => isSure) : undefined;
  if (sure) return applyReason(sure.step, sure.apply);

  const possible = makers[0]?.apply;
  const doubt = possible
    ? `The ${possible.method} at ${placeOf(possible.location)} can create such a resource. If it did not run, the deletion may not be real.`
    : undefined;
  return {
    kind: "removed",
    urn: (chain.at(-1) as Step).urn,
    because: (who) => `because ${who} left the program`,
    advice: [
      ...(doubt ? [doubt] : []),
      ...(!source && plan.hasUnknowns ? [NO_SOURCE] : []),
      "To keep a resource in the cloud, first deploy it with the retainOnDelete option, or use `pulumi state delete`.",
    ],
  };
}

function isDeleted({ op, isCustom }: Step): boolean {
  return op === "delete" && !isCustom;
}

function applyReason({ urn }: Step, { method, location }: CreatingApply): Reason {
  return {
    kind: "apply",
    urn,
    isUncertain: true,
    because: (who) => `because the \`${method}\` at ${placeOf(location)}, which creates ${who}, did not run`,
    advice: [
      "A preview skips the callback while its value is unknown. The update runs it, so the deletion may not be real.",
      `Fix: create the resource outside ${method} under the same name and parent, and pass it the Output as an input.`,
    ],
  };
}

/**
 * The `apply` calls that can create a step's resource. `isSure` means that its name or recorded position matches, not
 * just its type.
 */
function appliesThatCanMake(step: Step, evidence: Evidence): { step: Step; apply: CreatingApply; isSure: boolean }[] {
  const { source } = evidence;
  if (!source?.creatingApplies.length) return [];
  const position = recordedPosition(step, evidence);
  // Edits above a statement change its line, and leave its column.
  const isThere = ({ location: { file, line, column } }: Construction): boolean =>
    file === position?.file && (line === position.line || column === position.column);
  const mayBeThere = ({ location }: Construction): boolean => !position || location.file === position.file;
  return [...namesakesOf(step, evidence), ...withComputedName(step, evidence).filter(mayBeThere)].flatMap((made) =>
    (byCreation(source).get(keyOf(made)) ?? []).map((apply) => {
      return { step, apply, isSure: made.name !== undefined || isThere(made) };
    }),
  );
}

function keyOf({ label, name }: Pick<Construction, "label" | "name">): string {
  return JSON.stringify([label, name]);
}

const byCreation = cachedWeakly(({ creatingApplies }: SourceFacts) => {
  const index = new Map<string, CreatingApply[]>();
  for (const apply of creatingApplies) {
    if (!apply.valueIsKnown) for (const made of apply.creates) addTo(index, keyOf(made), apply);
  }
  return index;
});
