import { labelOf } from "../model/allowed-moves";
import { CouldNotTell } from "../model/could-not-tell";
import type { DeployedProvider } from "../model/deployed";
import type { Handover } from "../model/handover";
import type { Place, Shell } from "../model/place";
import { UNKNOWN } from "../model/resource";
import { compareText, count, quote } from "../model/text";
import { nameInUrn } from "../model/urn";
import { targetsOf } from "../providers";
import { asReference, shellOf } from "../providers/deployed-provider";
import { providerPlace } from "../providers/places";
import type { Target } from "../providers/target";
import { deployedPlace, standsApart } from "../state/deployed-default";

const MOST_PLACES = 3;

/** For each provider with resources: where state says that they are, and where a refresh from this shell would look. */
export function describePlaces(
  providers: readonly DeployedProvider[],
  shell: Shell,
  handoverOf: (provider: DeployedProvider) => Handover | undefined,
): string[] {
  const used = providers.filter(({ resources }) => resources.length > 0).sort((a, b) => compareText(a.urn, b.urn));
  return used.flatMap((provider) => {
    const title = provider.isDefault
      ? `The default ${provider.package} provider${provider.version ? ` ${provider.version}` : ""}`
      : `The ${provider.package} provider ${quote(nameInUrn(provider.urn))}`;
    const rows = targetsOf(provider.package)
      .filter((target) => target.appliesTo?.(provider.inputs) ?? true)
      .flatMap((target) => rowOf(provider, target, shell, handoverOf(provider)) ?? []);
    const resources = count(provider.resources.length, "resource");
    return [`${title}, with ${resources}${rows.length > 0 ? ":" : ", has no target that is compared."}`, ...rows];
  });
}

function rowOf(provider: DeployedProvider, target: Target, shell: Shell, handover?: Handover): string | undefined {
  const deployed = [...new Set(provider.resources.flatMap((each) => nameOf(deployedPlace(each, target)) ?? []))].sort();
  // A resource that names its own place is looked for there, from any shell.
  if (provider.resources.every((each) => each.ownPlaces[target.key] ?? standsApart(each, target))) {
    return deployed.length > 0
      ? `  ${target.kind}: deployed in ${some(deployed)}, which each resource names itself`
      : undefined;
  }
  const place = providerPlace(target, asReference(provider), shellOf(provider, shell));
  const here = place === UNKNOWN ? undefined : nameOf(place);
  if (target.optional && deployed.length === 0) return undefined;
  const there = deployed.length > 0 ? `deployed in ${some(deployed)}` : "state does not name it";
  const pointing = here === undefined ? "this shell does not show one" : `this shell points at ${here}`;
  return `  ${target.kind}: ${there}, and ${pointing}${target.kind === "cluster" ? answerOf(handover) : ""}`;
}

/** Prefers a readable name, such as a context's, to the digest of a server or an identifier. */
function nameOf(place: Place | undefined): string | undefined {
  const marks = place?.marks ?? [];
  const mark = marks.find(({ kind }) => kind !== "server" && kind !== "identifier") ?? marks[0];
  if (!mark) return place?.encrypted ? "[secret]" : undefined;
  return mark.kind === "value" ? labelOf(mark) : `the ${mark.kind} ${labelOf(mark)}`;
}

function answerOf({ holdsObjects }: Partial<Handover> = {}): string {
  if (holdsObjects === undefined) return "";
  if (holdsObjects instanceof CouldNotTell) return ", which gave no answer";
  return holdsObjects ? ", which holds the deployed objects" : ", which does not hold the deployed objects";
}

function some(names: readonly string[]): string {
  return (
    names.slice(0, MOST_PLACES).join(", ") +
    (names.length > MOST_PLACES ? ` and ${names.length - MOST_PLACES} more` : "")
  );
}
