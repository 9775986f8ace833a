import { languageOfRuntime, type SourceLanguageId } from "../src/knowledge/extensions";
import { holdsStringifiedOutput, valueHoldsStringifiedOutput } from "../src/knowledge/stringified-outputs";
import { CouldNotTell } from "../src/model/could-not-tell";
import type { Policy } from "../src/model/policy";
import { lines } from "../src/model/text";
import { providerPackage } from "../src/model/urn";
import { regionOf } from "../src/providers";
import { IDIOMS, quote } from "./shared/wording";

const MOST_NAMED = 5;
/** The keys of a secret map are secret too, and arrive unmarked. A path ends before any key that is not a plain word. */
const PLAIN_KEY = /^[A-Za-z_]{1,40}$/;

const JSON_HELPERS: Record<SourceLanguageId, string> = {
  typescript: "pulumi.jsonStringify",
  python: "pulumi.Output.json_dumps",
  go: "pulumi.JSONMarshal",
  csharp: "Output.JsonSerialize",
  java: "applyValue",
};

export const inputFromStringifiedOutput: Policy<"input-from-stringified-output"> = {
  name: "input-from-stringified-output",
  displayName: "Inputs do not hold stringified Outputs",
  description: "A resource's input should not hold an Output turned into a string.",
  level: "advisory",
  severity: "high",
  tags: ["outputs"],
  remediation: "Pass the Output itself, or build the text with the SDK's helpers or inside `apply`.",
  needs: [],

  checkResource({ urn, type, name, props }, run) {
    const language =
      run.files instanceof CouldNotTell ? undefined : languageOfRuntime(run.files.project?.runtime ?? "");
    // Providers make names and tags from the resource's own name, for which there are other policies.
    const withoutName = (text: string): string => (holdsStringifiedOutput(name) ? text.replaceAll(name, "") : text);
    const isStringified = (text: string): boolean =>
      valueHoldsStringifiedOutput(text, language === "go") &&
      valueHoldsStringifiedOutput(withoutName(text), language === "go");

    const paths = Object.entries(props).flatMap(([key, value]) =>
      [...new Set(pathsIn(value, isStringified))].map((rest) => quote(key + rest)),
    );
    if (paths.length === 0) return [];
    const more = paths.length > MOST_NAMED ? ` and ${paths.length - MOST_NAMED} more` : "";
    const helpers = language ? `${IDIOMS[language].format} and JSON with ${JSON_HELPERS[language]}` : "apply";
    const provided = providerPackage({ type });
    const fix = provided && fixForProvider(provided, (key) => pathsIn(props[key], isStringified).length > 0);
    const message = lines(
      `${type} ${quote(name)} has an Output turned into a string in ${paths.slice(0, MOST_NAMED).join(", ")}${more}.`,
      "It gets the SDK's placeholder text in place of the value, and does not wait for the Output's resource.",
      `Fix: ${fix || `pass the Output itself, or build text with ${helpers}.`}`,
      provided
        ? "The provider's settings then change, which can replace the resources that use it, so preview it."
        : "The input then changes. If it cannot be updated in place, that replaces a deployed resource, so preview it.",
    );
    return [{ urn, message }];
  },
};

/** The fix for the provider inputs where simply passing the Output would break another policy. */
function fixForProvider(pulumiPackage: string, isStringified: (key: string) => boolean): string | undefined {
  if (regionOf(pulumiPackage) && isStringified("region")) {
    return "give the region as a literal, from config or from a stack reference's Output, never a resource's.";
  }
  if (pulumiPackage !== "kubernetes" || !isStringified("kubeconfig")) return undefined;
  return "pass the Output itself, or build the kubeconfig inside apply, and set clusterIdentifier to the cluster's ID.";
}

/** The path from a value to each string or key in it that passes a test, as in `.env[0].value`. */
function pathsIn(value: unknown, test: (text: string) => boolean): string[] {
  if (typeof value === "string") return test(value) ? [""] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => {
    if (test(key)) return [""];
    return pathsIn(item, test).map((rest) =>
      Array.isArray(value) ? `[${key}]${rest}` : PLAIN_KEY.test(key) ? `.${key}${rest}` : "",
    );
  });
}
