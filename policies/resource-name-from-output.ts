import { holdsStringifiedOutput } from "../src/knowledge/stringified-outputs";
import type { Policy } from "../src/model/policy";
import type { LanguageId } from "../src/model/source";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { anAlias } from "./shared/aliases";
import { engineSubject, sourceSubject } from "./shared/constructions";
import { quote } from "./shared/wording";

export const resourceNameFromOutput: Policy<"resource-name-from-output"> = {
  name: "resource-name-from-output",
  displayName: "Resource names do not hold Outputs",
  description: "A resource's name should not hold an Output turned into a string.",
  level: "advisory",
  severity: "medium",
  tags: ["outputs", "replacement"],
  remediation: "Give the resource a fixed name. If it is already deployed, add an alias to its old name.",
  needs: ["source"],

  checkResource(resource, run) {
    // Providers belong to provider-urn-from-output.
    if (!holdsStringifiedOutput(resource.name) || providerPackage(resource) !== undefined) return [];
    const what = `${resource.type} ${quote(resource.name)}`;
    return [{ urn: resource.urn, message: message(what), subject: engineSubject(resource, run) }];
  },

  checkFiles: ({ source }) =>
    source.constructions.flatMap((made) => {
      // A name from a callback's value is a real string, and resource-in-apply reports that callback.
      if (made.kind === "provider" || made.nameFrom?.origin !== "stringified-output") return [];
      return {
        message: message(`this ${made.label}`, made.language),
        location: made.location,
        related: [{ ...made.nameFrom.location, message: "the name comes from here" }],
        identity: made.label,
        subject: sourceSubject(made),
      };
    }),
};

function message(resource: string, language?: LanguageId): string {
  return lines(
    `The name of ${resource} holds an Output turned into a string: the SDK's placeholder text, not the value.`,
    "Such names collide, and when the text changes, with the SDK or from run to run, the resource is replaced.",
    "Fix: give the resource a fixed name, or one from config. Outputs belong in its arguments.",
    `Renaming a deployed resource replaces it, unless it gets ${anAlias(language)}`,
  );
}
