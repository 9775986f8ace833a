import type { FileFinding } from "../src/model/finding";
import type { Policy, ProjectFiles } from "../src/model/policy";
import { lines } from "../src/model/text";
import { anAlias } from "./shared/aliases";
import { applyAdvice } from "./shared/apply-advice";
import { describe } from "./shared/wording";

const FINDING_THE_NAME =
  "`pulumi stack --show-urns` shows the name to keep. If it changes, renamed-without-alias gives the alias in a preview.";

type Own = { knownValues: "report" | "allow" };

export const resourceInApply: Policy<"resource-in-apply", Own> = {
  name: "resource-in-apply",
  displayName: "Resources are not created inside apply",
  description: "An apply callback must not create resources.",
  level: "mandatory",
  severity: "high",
  tags: ["outputs", "apply", "source"],
  remediation:
    "Create the resource outside the callback and pass it the Output. Keep its name and parent, or add an alias.",
  needs: ["source"],
  options: {
    knownValues: {
      type: "string",
      enum: ["report", "allow"],
      default: "report",
      description: "`allow` passes an apply whose value comes only from config, stack references and literals.",
    },
  },

  // The engine never sees such a resource while the value is unknown, and sees an ordinary one afterwards.
  checkProgram: inSource,
  checkFiles: inSource,
};

function inSource({ source }: ProjectFiles, { options }: { readonly options: Own }): FileFinding[] {
  const applies = source.creatingApplies.filter(({ valueIsKnown }) => !valueIsKnown || options.knownValues !== "allow");
  return applies.map((apply) => ({
    message: lines(
      `This ${apply.method} callback creates ${describe(apply.created)}.`,
      "While the value is unknown the callback does not run, so a preview omits the resource or shows it as deleted.",
      applyAdvice(apply),
      "Moving a deployed resource is safe only if its name and parent stay the same.",
      `Otherwise it is replaced, unless it gets ${anAlias(apply.language)}`,
      ...(apply.created.name === undefined ? [FINDING_THE_NAME] : []),
    ),
    location: apply.location,
    related: apply.way,
    identity: describe(apply.created) + (apply.within ? ` in ${apply.within}` : ""),
    resources: apply.creates.map(describe),
  }));
}
