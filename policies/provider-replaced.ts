import { ALLOW_MOVE_KEY, digestOfText, subjectOf } from "../src/model/allowed-moves";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { DeployedStack } from "../src/model/deployed";
import type { Allowance, EngineFinding } from "../src/model/finding";
import type { Policy, Run } from "../src/model/policy";
import type { Resource } from "../src/model/resource";
import { providerPackage } from "../src/model/urn";
import { packageNamed } from "../src/providers";
import { inputsOf, type Succession } from "../src/providers/target";
import { deployedAs, deployedProvidersAs } from "../src/state/deployed-as";
import { type Change, changesOf } from "./shared/moves";
import { describeReplacement } from "./shared/replacement-message";
import { replacesResources, replacingInputsOf, successionOf } from "./shared/succession";

export const providerReplaced: Policy<"provider-replaced"> = {
  name: "provider-replaced",
  displayName: "Provider changes do not replace resources",
  description: "A change to a provider's settings must not replace the resources that it has deployed.",
  level: "mandatory",
  severity: "critical",
  tags: ["providers", "state", "replacement"],
  remediation: `Restore the settings that the finding names, or allow the replacement with ${ALLOW_MOVE_KEY}.`,
  needs: ["state", "answers"],

  checkResource(resource, run) {
    const { state } = run;
    if (state instanceof CouldNotTell) return state;
    return stepsOf(resource, state, run).flatMap(({ succession, urns }) => {
      if (!replacesResources(succession) || isMove(succession, changesOf(resource, state, run))) return [];
      const allowance = allowanceOf(succession);
      const isEarly = providerPackage(resource) !== undefined;
      return urns.map((urn): EngineFinding => ({
        urn,
        get message() {
          return describeReplacement(succession, isEarly);
        },
        group: succession.provider.urn,
        allowance,
      }));
    });
  },
};

/** An update is checked at the provider, before the engine stores it. A preview checks each resource that uses it. */
function stepsOf(resource: Resource, state: DeployedStack, run: Run): { succession: Succession; urns: string[] }[] {
  if (providerPackage(resource) === undefined) {
    const old = deployedAs(resource, state)?.provider;
    return old && resource.provider
      ? [{ succession: successionOf(old, resource.provider, run), urns: [resource.urn] }]
      : [];
  }
  return (run.stack?.isPreview ? [] : deployedProvidersAs(resource, state)).map((old) => ({
    succession: successionOf(old, resource, run),
    urns: old.resources.map(({ urn }) => urn),
  }));
}

/** If the replacement comes with a move, provider-target-changed reports it, and that `allowMove` entry covers it. */
function isMove(succession: Succession, changes: readonly Change[]): boolean {
  const keys = replacingInputsOf(succession);
  const moves = changes.filter((change) => change.move && change.succession.old === succession.old);
  return moves.some(({ target }) => keys.length === 0 || inputsOf(target).some((key) => keys.includes(key)));
}

/** The digest ties the entry to the new values, so that it allows no later change. */
function allowanceOf(succession: Succession): Allowance {
  const { old, provider, shell } = succession;
  const part = (key: string): unknown =>
    packageNamed(old.package)?.replacingPart?.(key, provider.props, shell) ?? provider.props[key];
  const values = replacingInputsOf(succession).map((key) => [key, part(key)]);
  const digest = digestOfText(JSON.stringify(values), old.digestKey);
  return { entry: `${subjectOf(provider.urn)}: replace ${digest}`, lead: "To replace them on purpose" };
}
