import { CouldNotTell } from "../../src/model/could-not-tell";
import { CLI_THAT_ASKS } from "../../src/model/handover";
import { count, lines, printable } from "../../src/model/text";
import { hasDefaultProviderUrn, nameInUrn } from "../../src/model/urn";
import { packageNamed, targetsOf } from "../../src/providers";
import { restoreInputs } from "../../src/providers/restore";
import type { Succession } from "../../src/providers/target";
import { someNames, STOPPED_EARLY } from "./move-message";
import { changesProvider } from "./moves";
import { replacingInputsOf } from "./succession";
import { quote } from "./wording";

const HARM = "Pulumi would create new, empty ones, and delete the old ones.";

/** `isEarly` says that an update was stopped at the provider, before it reached the resources. */
export function describeReplacement(succession: Succession, isEarly: boolean): string {
  const { old, provider, handover } = succession;
  const keys = replacingInputsOf(succession);
  if (keys.length === 0) return describeOldCli(succession);

  const settings = keys.map(printable).join(" and ");
  const isSwitch = !isEarly && changesProvider(succession);
  const what = isSwitch
    ? `Deployed resources go from ${nameOf(old.urn, succession)} to ${nameOf(provider.urn, succession)}, which has another ${settings}.`
    : `This run changes ${settings} on ${nameOf(provider.urn, succession)}.`;
  const says = handover.replacingInputs instanceof CouldNotTell ? "is known to replace" : "answers that it replaces";
  const { harm, wayOut } = packageNamed(old.package)?.replacementHints?.(keys, succession) ?? {};
  const shown = targetsOf(old.package).map(({ key }) => key);
  return lines(
    what,
    `The plugin ${says} the provider's resources after such a change. ${hit(succession, isSwitch)}`,
    HARM,
    ...(harm ? [harm] : []),
    ...(isEarly && !hasDefaultProviderUrn(provider) ? [STOPPED_EARLY] : []),
    `Fix: to replace nothing, ${isSwitch ? `leave them on ${nameOf(old.urn, succession)}.` : restoreInputs(succession, keys, shown)}`,
    ...(wayOut && !isSwitch ? [wayOut] : []),
  );
}

function describeOldCli(succession: Succession): string {
  const { old, provider } = succession;
  const [from, to] = [nameOf(old.urn, succession), nameOf(provider.urn, succession)];
  const alias = old.isDefault ? "" : `, or, if it was only renamed, give it an alias to ${quote(nameInUrn(old.urn))}`;
  return lines(
    `Deployed resources go from ${from} to ${to}.`,
    `A Pulumi CLI before ${CLI_THAT_ASKS} replaces any resource that changes provider. ${hit(succession, true)}`,
    HARM,
    `Fix: to replace nothing, upgrade the CLI. Or leave them on ${from}${alias}.`,
  );
}

function hit({ old }: Succession, isSwitch: boolean): string {
  const amount = count(old.resources.length, "deployed resource");
  return `That affects ${isSwitch && old.resources.length > 1 ? "up to " : ""}${amount}: ${someNames(old.resources)}.`;
}

function nameOf(urn: string, { old, provider }: Succession): string {
  return hasDefaultProviderUrn({ urn, type: provider.type })
    ? `the default ${old.package} provider`
    : `the ${old.package} provider ${quote(nameInUrn(urn))}`;
}
