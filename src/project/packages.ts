import { type Document, listAt, mappingAt, textAt } from "../files/formats/document";
import { exactSemver } from "../knowledge/version-numbers";
import type { PinnedVersion } from "../model/project";

/** A plugin's plain name, or its name in Pulumi's registry. */
const PUBLISHED = /^(?:(?:pulumi\/)?(?:pulumi|pulumiverse)\/)?([\w-]+)$/;

/** What `pulumi package add` has recorded under `packages` in a project file. */
export function declaredPackages(document: Document): PinnedVersion[] {
  return Object.entries(mappingAt(document.value, "packages")).flatMap(([name, spec]): PinnedVersion[] => {
    const [source = "", inline] = (textAt(spec) ?? textAt(spec, "source") ?? "").split("@");
    const version = exactSemver(textAt(spec, "version") ?? inline);
    const parameters = listAt(spec, "parameters");
    const entry = { package: name, dependency: name, location: document.locate("packages", name) };
    // With parameters, `version` is the bridge's. The Terraform provider's version is the optional second parameter.
    if (parameters.length > 0)
      return [{ ...entry, kind: "upstream", version: exactSemver(textAt(parameters[1])) ?? "*" }];
    if (source.startsWith("opentofu/")) return [{ ...entry, kind: "upstream", version: version ?? "*" }];
    return version !== undefined && PUBLISHED.exec(source)?.[1] === name ? [{ ...entry, kind: "exact", version }] : [];
  });
}
