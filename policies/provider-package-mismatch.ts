import { isCustomResource } from "../src/knowledge/custom-resources";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles } from "../src/model/policy";
import type { LanguageId } from "../src/model/source";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { classNameOf, constructs } from "./shared/constructions";
import { describe, quote } from "./shared/wording";

export const providerPackageMismatch: Policy<"provider-package-mismatch"> = {
  name: "provider-package-mismatch",
  displayName: "Resources get a provider of their own package",
  description: "A resource's provider should be of the resource's own package.",
  level: "advisory",
  severity: "high",
  tags: ["providers", "source"],
  remediation: "Give the resource a provider of its own package, or none.",
  needs: ["source"],

  checkResource({ urn, type, name, provider }, { files }) {
    const [own = ""] = type.split(":");
    const given = provider && providerPackage(provider);
    if (given === undefined || given === own || !isCustomResource(own, classNameOf(type))) return [];
    const spoken = files instanceof CouldNotTell ? [] : files.source.foreignProviders;
    if (spoken.some(({ made }) => constructs(made, type) && (made.name ?? name) === name)) return [];
    return [{ urn, message: message(`${type} ${quote(name)}`, own, given) }];
  },

  // The Python and Go SDKs drop such a provider, so the engine never shows it. In other languages the provider gets the
  // resource first, and may fail before any policy runs.
  checkProgram: inSource,
  checkFiles: inSource,
};

function inSource({ source }: ProjectFiles): FileFinding[] {
  return source.foreignProviders.map(({ location, made, providerPackage: given }) => ({
    message: message(describe(made), made.package ?? "", given, made.language),
    location,
    identity: describe(made),
  }));
}

function message(resource: string, own: string, given: string, language?: LanguageId): string {
  const what = `${resource} belongs to the ${own} package, but is given a provider of ${given}.`;
  if (language !== "python" && language !== "go") {
    return lines(
      what,
      "Pulumi sends the resource to that provider, which does not know its type. The run fails or hangs.",
      `Fix: give it a provider of ${own}, or none. If it is deployed, give it the one that it had, or it can be replaced.`,
    );
  }
  return lines(
    what,
    `The SDK silently drops that provider, and uses the parent's ${own} provider or else the default one.`,
    `Fix: remove the option, which replaces nothing, or give it a provider of ${own}.`,
    "If the new provider's region, account or cluster differs from the deployed one, the resource is replaced.",
  );
}
