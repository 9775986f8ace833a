import { labelOf } from "../../model/allowed-moves";
import { addTo } from "../../model/collections";
import type { DeployedProvider, DeployedStack } from "../../model/deployed";
import { configKey } from "../../model/place";
import type { StackConfig } from "../../model/project";
import type { Properties } from "../../model/resource";
import type { SurveyedTarget, UncomparedProvider } from "../../model/survey";
import { compareText } from "../../model/text";
import { nameInUrn } from "../../model/urn";
import { targetsOf } from "../../providers";

/**
 * The providers with resources and targets that no stack file pins: the explicit ones, and the default provider of a
 * package for which nothing was compared. `compared` are the stack's rows.
 */
export function uncomparedIn(
  state: DeployedStack,
  config: StackConfig,
  compared: readonly SurveyedTarget[],
): UncomparedProvider[] {
  const isCompared = ({ isDefault, package: name }: DeployedProvider): boolean =>
    isDefault && (compared.some(({ key }) => key.startsWith(`${name}:`)) || !hasTarget(name, config.placeInputs(name)));
  // The default providers of several versions are one provider.
  const groups = new Map<string, DeployedProvider[]>();
  for (const provider of state.providers.filter(
    (each) => each.resources.length > 0 && hasTarget(each.package, each.inputs) && !isCompared(each),
  )) {
    addTo(groups, provider.isDefault ? provider.package : provider.urn, provider);
  }
  return [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, providers]) => {
      const [{ package: name, isDefault, urn }] = providers as [DeployedProvider];
      const resources = providers.reduce((sum, each) => sum + each.resources.length, 0);
      const deployed = Object.fromEntries(providers.flatMap(placesOf).sort());
      return { package: name, provider: isDefault ? undefined : nameInUrn(urn), resources, deployed };
    });
}

function hasTarget(name: string, inputs: Properties): boolean {
  return targetsOf(name).some((target) => target.appliesTo?.(inputs) ?? true);
}

function placesOf({ package: name, places }: DeployedProvider): [key: string, label: string][] {
  return Object.entries(places).flatMap(([key, { marks }]) => {
    const mark = marks.find(({ kind }) => kind === "value" || kind === "context");
    return mark ? [[configKey({ package: name, key }), labelOf(mark)]] : [];
  });
}
