import { aliasOption } from "../../../policies/shared/aliases";
import { findRenameMatches, shareObject, type RenameMatch } from "../../../policies/shared/rename-matches";
import { quote } from "../../../policies/shared/wording";
import type { DeployedResource } from "../../model/deployed";
import { nameInUrn, providerPackage } from "../../model/urn";
import type { Plan } from "../plan/plan";
import type { Step } from "../plan/step";
import { type Blame, type Evidence, word, type Wording } from "./reason";

const NO_INPUTS = { keys: [], hashes: [] };

const FOLDED: Wording = {
  because: (who) => `because ${who} seem to have other names or parents now, and no aliases`,
  advice: [
    "Pulumi takes each for a new resource, and deletes the old one.",
    "Fix: add the alias shown beside each resource to the options of its successor.",
  ],
};

/** By URN: both sides of each rename. The created resource is included because others may depend on it. */
export function blameRenames(evidence: Evidence): Map<string, Blame> {
  const { steps } = evidence.plan;
  const having = (op: Step["op"]): DeployedResource[] =>
    [...steps.values()]
      .filter((step) => step.op === op && step.isCustom && providerPackage(step) === undefined)
      .map(asDeployed);
  const leavers = having("delete");
  const blames = new Map<string, Blame>();
  const unsure = new Map<string, RenameMatch>();
  for (const match of findRenameMatches(having("create"), leavers)) {
    const { arrival, candidates } = match;
    const successor = steps.get(arrival.urn) as Step;
    const pairs = candidates.map(({ urn }) => outermost(steps.get(urn) as Step, successor, evidence.plan));
    const lifted = pairs.filter(([, outer]) => outer !== successor);
    const [pair, ...others] = lifted.length === 1 ? lifted : pairs;
    if (pair && others.length === 0) {
      const blame = { ...renamed(...pair, evidence), successor: arrival.urn };
      const old = candidates[pairs.indexOf(pair)] as DeployedResource;
      blames.set(old.urn, blame).set(arrival.urn, blame);
    } else {
      for (const candidate of candidates) unsure.set(traitsOf(candidate), match);
    }
  }
  // Deleted resources with the same type and inputs cannot be told apart. `findRenameMatches` lists only the first few,
  // so each is matched by those traits.
  for (const leaver of leavers) {
    const match = blames.has(leaver.urn) ? undefined : unsure.get(traitsOf(leaver));
    if (match) blames.set(leaver.urn, perhapsRenamed(steps.get(leaver.urn) as Step, match, evidence));
  }
  return blames;
}

function asDeployed({ urn, type, parent, isCustom, digest = NO_INPUTS, objects }: Step): DeployedResource {
  return { urn, type, parent, isCustom, ownPlaces: {}, shownPlaces: {}, inputs: digest, objects };
}

function traitsOf({ type, inputs }: DeployedResource): string {
  return JSON.stringify([type, inputs]);
}

/**
 * If a whole component was renamed, returns the component in place of its child, since its alias covers its children.
 */
function outermost(old: Step, successor: Step, plan: Plan): [Step, Step] {
  const [oldParent, parent] = [plan.steps.get(old.parent ?? ""), plan.steps.get(successor.parent ?? "")];
  if (oldParent?.op !== "delete" || parent?.op !== "create" || oldParent.type !== parent.type) return [old, successor];
  // The engine gives a child the name that it would have had under its parent's old name.
  const [name, prefix] = [nameInUrn(successor.urn), nameInUrn(parent.urn)];
  const inherited = name.startsWith(prefix) ? nameInUrn(oldParent.urn) + name.slice(prefix.length) : name;
  return inherited === nameInUrn(old.urn) ? outermost(oldParent, parent, plan) : [old, successor];
}

function aliasFor(old: Step, { urn, type }: Step, { project }: Evidence): string {
  const successor = { urn, type, name: nameInUrn(urn), props: {}, aliases: [], isSecret: () => true };
  return aliasOption(asDeployed(old), successor, project?.runtime);
}

function renamed(old: Step, successor: Step, evidence: Evidence): Blame {
  const alias = aliasFor(old, successor, evidence);
  const name = nameInUrn(successor.urn);
  const change =
    old.type !== successor.type
      ? `the type ${word(successor.type)}`
      : name === nameInUrn(old.urn)
        ? "another parent"
        : `the name ${quote(name)}`;
  return {
    alias,
    renames: [[old.urn, successor.urn]],
    reason: {
      kind: "rename",
      urn: old.urn,
      because: (who) => `because ${who} seems to have ${change} now, and no alias`,
      advice: [
        harmOf(old, successor),
        `Fix: if they are one resource, add this to the options of ${quote(name)}: ${alias}`,
      ],
      folded: FOLDED,
    },
  };
}

function harmOf(old: Step, successor: Step): string {
  if (old.isRetained) return "Pulumi takes it for a new resource, and no longer manages the old one.";
  const isSamePlace = old.objects?.isGlobal || old.oldProvider === successor.newProvider;
  return isSamePlace && shareObject(asDeployed(successor), asDeployed(old))
    ? "Both name one cloud object, so deleting the old one can remove what the new one manages."
    : "Pulumi creates a new, empty one and deletes the old one.";
}

function perhapsRenamed(old: Step, { arrival, candidates }: RenameMatch, evidence: Evidence): Blame {
  const successor = evidence.plan.steps.get(arrival.urn) as Step;
  const alias = aliasFor(old, successor, evidence);
  return {
    alias,
    successor: successor.urn,
    renames: candidates.map(({ urn }) => [urn, successor.urn]),
    reason: {
      kind: "rename",
      urn: old.urn,
      because: (who) => `because ${who} left the program or has another name now, and no alias`,
      advice: [
        `The new ${quote(nameInUrn(successor.urn))} resembles it, but also resembles other deleted resources.`,
        `Fix: if it has a successor, add this to the successor's options: ${alias}`,
      ],
      folded: FOLDED,
    },
  };
}
