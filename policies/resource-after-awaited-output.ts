import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles } from "../src/model/policy";
import { lines } from "../src/model/text";
import { anAlias } from "./shared/aliases";
import { describe, IDIOMS } from "./shared/wording";

export const resourceAfterAwaitedOutput: Policy<"resource-after-awaited-output"> = {
  name: "resource-after-awaited-output",
  displayName: "Resources do not wait for an awaited Output",
  description: "A resource should not be created after an Output was awaited.",
  level: "advisory",
  severity: "high",
  tags: ["outputs", "apply", "source"],
  remediation: "Pass the resource the Output itself, and do not await it. Keep its name and parent, or add an alias.",
  needs: ["source"],

  // As inside `apply`, the engine either never sees such a resource or sees an ordinary one.
  checkProgram: inSource,
  checkFiles: inSource,
};

function inSource({ source }: ProjectFiles): FileFinding[] {
  return source.awaitedOutputs.map(({ language, location, created, creates }) => ({
    message: lines(
      `This waits for an Output, and ${describe(created)} is created after it.`,
      "While the value is unknown the wait never ends, or gives no value, so a preview hangs, omits the resource or",
      "shows it wrongly. The plain value also loses the Output's dependencies, and its mark as a secret.",
      `Fix: do not wait. Pass the Output itself as an input; ${IDIOMS[language].format} builds strings. Use dependsOn for order.`,
      `That replaces nothing if the resource's name and parent stay the same. Otherwise it needs ${anAlias(language)}`,
    ),
    location,
    related: [{ ...created.location, message: "created here" }],
    identity: describe(created),
    resources: creates.map(describe),
  }));
}
