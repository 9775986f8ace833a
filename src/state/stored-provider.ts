import { mappingAt, textAt } from "../files/formats/document";
import type { DeployedProvider, Parameterization } from "../model/deployed";
import { ENCRYPTED } from "../model/place";
import type { Properties } from "../model/resource";
import { hasDefaultProviderUrn } from "../model/urn";
import { holds, isRecord } from "../model/values";
import type { StoredResource } from "./export-format";

type OwnFields = Omit<DeployedProvider, "places" | "resources" | "clusterObjects">;

/** What a provider's own entry in state says, apart from all that its resources show. */
export function describeProvider(stored: StoredResource, pulumiPackage: string): OwnFields {
  const { urn, id, inputs, decryptedInputs = inputs, created = "", modified = "" } = stored;
  const internal = mappingAt(decryptedInputs, "__internal");
  const mappings = Object.entries(mappingAt(internal, "envVarMappings"));
  return {
    urn,
    digestKey: `${id} ${created}`,
    package: pulumiPackage,
    version: textAt(inputs, "version"),
    isDefault: hasDefaultProviderUrn(stored),
    wasUpdated: Date.parse(modified) > Date.parse(created),
    inputs: withoutInternalKeys(decryptedInputs) as Properties,
    secretInputs: Object.keys(inputs).filter((key) => holds(inputs[key], ENCRYPTED)),
    parameterization: parameterizationIn(internal),
    variableMappings: Object.fromEntries(
      mappings.flatMap(([from, to]) => (typeof to === "string" ? [[from, to]] : [])),
    ),
  };
}

/** The engine shows a policy no key that starts with two underscores, at any depth. */
function withoutInternalKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutInternalKeys);
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).filter(([key]) => !key.startsWith("__"));
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutInternalKeys(item)]));
}

function parameterizationIn(internal: Properties): Parameterization | undefined {
  const [plugin, value] = [textAt(internal, "name"), textAt(internal, "parameterization")];
  return plugin && value !== undefined ? { plugin, version: textAt(internal, "version"), value } : undefined;
}
