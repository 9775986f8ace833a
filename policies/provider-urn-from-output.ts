import { holdsStringifiedOutput } from "../src/knowledge/stringified-outputs";
import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles } from "../src/model/policy";
import type { LanguageId } from "../src/model/source";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { anAlias } from "./shared/aliases";
import { engineSubject, sourceSubject } from "./shared/constructions";
import { quote } from "./shared/wording";

const CAUSES = {
  "stringified-output": "holds an Output turned into a string: the SDK's placeholder text, not the value",
  "apply-value": "is built from an apply callback's value, which a preview may not know",
};

export const providerUrnFromOutput: Policy<"provider-urn-from-output"> = {
  name: "provider-urn-from-output",
  displayName: "Provider names do not come from Outputs",
  description: "A provider's name, and so its URN, must not come from an Output.",
  level: "mandatory",
  severity: "high",
  tags: ["providers", "outputs", "replacement"],
  remediation:
    "Give the provider a fixed name. Before Pulumi CLI 3.151.0, a deployed one needs an alias to its old name.",
  needs: ["source"],

  checkResource(provider, run) {
    const pulumiPackage = providerPackage(provider);
    if (pulumiPackage === undefined || !holdsStringifiedOutput(provider.name)) return [];
    const what = `The name of the ${pulumiPackage} provider ${quote(provider.name)} ${CAUSES["stringified-output"]}.`;
    return [{ urn: provider.urn, message: message(what), subject: engineSubject(provider, run) }];
  },

  // A name built from a callback's value reaches the engine as an ordinary string.
  checkProgram: (files) => inSource(files, ["apply-value"]),
  checkFiles: (files) => inSource(files, ["apply-value", "stringified-output"]),
};

function inSource({ source }: ProjectFiles, origins: readonly (keyof typeof CAUSES)[]): FileFinding[] {
  return source.constructions.flatMap((made) => {
    if (made.kind !== "provider" || !made.nameFrom || !origins.includes(made.nameFrom.origin)) return [];
    const { origin, location } = made.nameFrom;
    return {
      message: message(`The name of this ${made.label} ${CAUSES[origin]}.`, made.language),
      location: made.location,
      related: [{ ...location, message: "the name comes from here" }],
      identity: `${made.label} named from ${origin}`,
      subject: origin === "stringified-output" ? sourceSubject(made) : undefined,
    };
  });
}

function message(what: string, language?: LanguageId): string {
  return lines(
    what,
    "The name is part of the provider's URN. When it changes, a Pulumi CLI before 3.151.0 replaces every resource that",
    "uses the provider. Later ones swap the provider, and replace nothing if its settings stay the same.",
    "Fix: give the provider a fixed name, or one from config. Outputs belong in its arguments.",
    `That also renames it, so before CLI 3.151.0 a deployed provider needs ${anAlias(language)}`,
  );
}
