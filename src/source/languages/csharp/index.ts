import type { Language } from "../../language";
import { lastName } from "../../summary";
import { guesserFor } from "../class-based/guesses";
import { partsOf, resourceOf, resultOf } from "../class-based/resources";
import { sdkSymbol } from "../class-based/symbols";
import { FOR_EACH } from "./calls";
import { DotnetResolver } from "./resolver";
import { respell } from "./respell";
import { applyCallback, LIBRARIES } from "./sdk";
import { summarise } from "./usings";

export const language: Language = {
  id: "csharp",
  grammar: () => "c-sharp",
  leaves: [
    ...["identifier", "modifier", "predefined_type", "implicit_type", "attribute_list", "global_attribute"],
    ...["string_literal", "raw_string_literal", "character_literal", "boolean_literal", "string_content"],
    ...["type_parameter_constraints_clause", "enum_member_declaration_list"],
  ],
  respell,
  summarise,
  manifests: { nearest: /\.csproj$|^Directory\.Build\.(props|targets)$/ },
  createResolver: (workspace) => new DotnetResolver(workspace),
  reachesByName: true,
  hasExtensionMethods: true,
  summarisesGetByIndex: false,
  sdkSymbol,
  chooseGuess: guesserFor(LIBRARIES),
  resourceOf,
  leadingArguments: 0,
  componentOptionsAt: 2,
  partsOf,
  invokePattern: /(?:^|\.)((?:Get|List)[A-Z]\w*)\.Invoke(?:Async)?$/,
  handsOnForeignProvider: false,
  allTakes: "arguments",
  waiting: {
    blocks: ["Wait", "WaitAll", "WaitOne", "GetResult"],
    settles: ["SetResult", "TrySetResult", "Set", "Release"],
    unwrap: {
      name: "GetValueAsync",
      outputOf: ({ callee, args }) =>
        callee.kind !== "member" || lastName(callee.object) === "OutputUtilities" ? args[0] : undefined,
    },
  },
  applyCallback,
  applyNames: ["Apply"],
  callers: { each: FOR_EACH, once: new Set(["Run", "StartNew", "ContinueWith", "GetOrAdd", "AddOrUpdate"]) },
  resultOf,
};
