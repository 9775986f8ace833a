import { shortenStringifiedOutput } from "../../src/knowledge/stringified-outputs";
import type { Construction, LanguageId } from "../../src/model/source";
import { quote as quoteText } from "../../src/model/text";

/** A resource's name in quotes, without the long text of a stringified Output. */
export function quote(name: string): string {
  return quoteText(shortenStringifiedOutput(name));
}

/** A construction as its author would know it: `aws.s3.Bucket "logs"`. */
export function describe({ label, name }: Pick<Construction, "label" | "name">): string {
  return name === undefined ? label : `${label} ${quote(name)}`;
}

interface Idioms {
  /** How to build a string from Outputs. */
  readonly format: string;
  readonly importOption: string;
  readonly dependsOn: string;
}

export const IDIOMS: Readonly<Record<LanguageId, Idioms>> = {
  typescript: { format: "pulumi.interpolate", importOption: "import", dependsOn: "dependsOn" },
  python: { format: "pulumi.Output.format", importOption: "import_", dependsOn: "depends_on" },
  go: { format: "pulumi.Sprintf", importOption: "pulumi.Import", dependsOn: "pulumi.DependsOn" },
  csharp: { format: "Output.Format", importOption: "ImportId", dependsOn: "DependsOn" },
  java: { format: "Output.format", importOption: "importId", dependsOn: "dependsOn" },
  yaml: { format: "${…}", importOption: "import", dependsOn: "dependsOn" },
};

/**
 * What a change of region does to a provider's resources. Later aws 6 releases replace them all, aws 7 gives each its
 * own new region, and earlier ones leave them where they are and look for them in the new place.
 */
export const IF_MOVED = "Pulumi can replace its resources or lose track of them";
