import type { CreatingApply } from "../../src/model/source";
import { lines } from "../../src/model/text";
import { IDIOMS } from "./wording";

/** The steps that take a callback's resources out of its `apply`, one a line. */
export function applyAdvice(apply: CreatingApply): string {
  const { method, helper, decides, alsoDecides = [], createsSeveral, isValueUnused, isNested } = apply;
  const steps = [`Fix: ${rewrite(apply)}`];
  if (alsoDecides.includes("existence")) {
    steps.push("The value also decides whether a resource exists. Decide that from something known too.");
  }
  if (alsoDecides.includes("name")) {
    steps.push("The value also goes into a resource's name. Build that name from something known too.");
  }
  if (createsSeveral && decides !== "inputs") {
    steps.push(`Create the callback's other resources outside ${method} as well.`);
  }
  if (helper && !isValueUnused) {
    steps.push(`Where ${helper} uses the value, change it to take an Output and to pass that on as an input.`);
  }
  if (isNested) steps.push(`This ${method} runs in the callback of another. The resources must leave that one too.`);
  if (decides === "count" || decides === "existence") {
    steps.push("If that is known only during a deployment, keep the code and waive this finding with that reason.");
  }
  return lines(...steps);
}

function rewrite(apply: CreatingApply): string {
  const { decides, method } = apply;
  switch (decides) {
    case "count":
      return `loop over something known, such as config or a fixed list, and use ${method} only to pick each input.`;
    case "existence":
      return `decide whether it exists from something known, such as config, and create it outside ${method}.`;
    case "name":
      return `give it a fixed name and an alias, and create it outside ${method} with the Output as an input.`;
    case "inputs":
      return rewriteForInputs(apply);
  }
}

function rewriteForInputs({ method, language, createsSeveral, isValueUnused, mayDecideMore }: CreatingApply): string {
  const [it, its] = createsSeveral ? ["the resources", "their"] : ["it", "its"];
  if (isValueUnused) {
    return lines(
      `the callback only waits for the value, so create ${it} outside ${method}.`,
      `To keep the order, put the resource that the value comes from in ${its} ${IDIOMS[language].dependsOn} option.`,
    );
  }
  const hoist = `hoist ${it} out of ${method} and pass the Output itself as ${its} input. ${IDIOMS[language].format} builds strings.`;
  const otherWork = `Keep any other work on the value in an ${method} that returns the input.`;
  if (!mayDecideMore) return lines(hoist, otherWork);
  return lines(
    "that depends on whether the value decides a loop or a condition on the way to a resource.",
    `If it does, decide that from something known, such as config, and create ${it} outside ${method}.`,
    `If not, ${hoist}`,
    otherWork,
  );
}
