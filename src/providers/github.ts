import type { Mark, Shell } from "../model/place";
import { type InputReader, variableMark } from "./inputs";
import { type ProviderPackage, textOf } from "./target";

const VARIABLES = ["GITHUB_ORGANIZATION", "GITHUB_OWNER"];

/** The deprecated `organization` has the highest precedence, then the variables, then `owner`. */
function ownerMarks(inputs: InputReader, shell?: Shell): (Mark | undefined)[] {
  const organization = inputs.mark("value", "organization");
  if (organization) return [organization];
  const owner = inputs.mark("value", "owner");
  return [variableMark(VARIABLES, shell) ?? owner];
}

export const github: ProviderPackage = {
  name: "github",
  targets: [
    {
      package: "github",
      key: "owner",
      kind: "owner",
      noun: "owner",
      variables: VARIABLES,
      variablesWin: true,
      pinning: "expected",
      otherInputs: ["organization"],
      alternatives: ["organization"],
      ifNotReplaced: "lost",
      marksOf: ownerMarks,
      plainForm: (value) => value.toLowerCase(),
      evidenceIn: ({ type, outputs }) =>
        type.endsWith(":Repository") ? textOf(outputs.fullName)?.split("/")[0] : undefined,
    },
  ],
};
