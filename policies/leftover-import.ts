import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles } from "../src/model/policy";
import { lines } from "../src/model/text";
import { describe, IDIOMS } from "./shared/wording";

export const leftoverImport: Policy<"leftover-import"> = {
  name: "leftover-import",
  displayName: "Import options are removed after the import",
  description: "An import option should be removed once the resource is imported.",
  level: "advisory",
  severity: "medium",
  tags: ["import", "replacement", "source"],
  remediation: "Remove the `import` option once every stack has imported the resource.",
  needs: ["source"],

  // The engine does not show this option to policies.
  checkProgram: inSource,
  checkFiles: inSource,
};

function inSource({ source }: ProjectFiles): FileFinding[] {
  return source.constructions.flatMap((made) => {
    // An import that config, a lookup or the caller switches on is kept on purpose, for the next stack that needs it.
    if (!made.importOption || made.importIsSwitched) return [];
    const message = lines(
      `${describe(made)} has the ${IDIOMS[made.language].importOption} option.`,
      "If its ID differs from the one in state, Pulumi can replace the resource on every run.",
      "Before Pulumi CLI 3.252.0 that could delete the live resource.",
      "Fix: remove the option once every stack has imported the resource. That replaces nothing.",
    );
    return { message, location: made.importOption, identity: describe(made) };
  });
}
