import { providerTargetChanged } from "../../policies/provider-target-changed";
import { uncheckedState } from "../../policies/unchecked-state";
import { usableOptions } from "../config/usable-options";
import { lines } from "../model/text";
import type { EnabledPolicy } from "../runner/check-unit";
import { checkShell, type ShellFinding, type ShellReport } from "../runner/shell-check";
import type { Stages } from "./adapter";
import type { Host } from "./host";
import { describeInternalError, PLEASE_REPORT } from "./internal-error";
import { inert } from "./reporter";

const STOPPED = "safe-providers stopped the run before it changed anything.";
const NOTHING: ShellReport = { findings: [], advisories: [] };

/**
 * The engine refreshes all of state before any policy sees a resource, and a refresh from the wrong shell empties
 * state. So the shell is compared with state when the engine configures the pack. Returns the message that stops the
 * run, if any.
 */
export async function refusalToStart(
  enabled: readonly EnabledPolicy[],
  stages: Stages,
  host: Host,
): Promise<string | undefined> {
  const { session, reporter } = stages;
  const compare = async (policies: readonly EnabledPolicy[]): Promise<ShellReport | undefined> => {
    try {
      const facts = await session.factsForShell(enabled.map(({ policy }) => policy));
      return facts ? checkShell(policies.map(withUsableOptions), facts, reporter.ledger) : NOTHING;
    } catch (error) {
      const sentence = `The check before the refresh stopped on an internal error (${describeInternalError(error)}).`;
      session.internalErrors.add(sentence);
      host.print(lines(sentence, PLEASE_REPORT));
      return undefined;
    }
  };
  const checking = enabled.filter(({ policy }) => policy.checkShell !== undefined);
  // If a check hits a bug, unchecked-state runs again by itself, to report that state was not compared.
  const { findings, advisories } =
    (await compare(checking)) ?? (await compare(checking.filter(({ policy }) => policy === uncheckedState))) ?? NOTHING;

  // Only a certain move stops a destroy or a refresh.
  const stops = ({ level, policy }: ShellFinding): boolean =>
    level === "mandatory" && (!session.onlyWarns || policy === providerTargetChanged.name);
  const describe = ({ policy, message }: ShellFinding): string => `${policy}: ${message}`;
  for (const text of [...advisories, ...findings.filter((each) => !stops(each)).map(describe)]) host.print(text);
  const refusals = findings.filter(stops).map(describe);
  return refusals.length > 0 ? inert(lines(STOPPED, ...refusals)) : undefined;
}

/** What is wrong with the options is reported at the first resource. */
function withUsableOptions(enabled: EnabledPolicy): EnabledPolicy {
  return { ...enabled, options: usableOptions(enabled.policy, enabled.options).options };
}
