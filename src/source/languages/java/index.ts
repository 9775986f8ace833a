import type { Language } from "../../language";
import { guesserFor } from "../class-based/guesses";
import { partsOf, resourceOf, resultOf } from "../class-based/resources";
import { sdkSymbol } from "../class-based/symbols";
import { FOR_EACH } from "./calls";
import { summarise } from "./imports";
import { JavaResolver } from "./resolver";
import { applyCallback, LIBRARIES } from "./sdk";

export const language: Language = {
  id: "java",
  grammar: () => "java",
  leaves: [
    ...["identifier", "type_identifier", "scoped_identifier", "string_literal", "character_literal", "throws"],
    ...["annotation", "marker_annotation", "integral_type", "floating_point_type", "module_declaration"],
  ],
  // The grammar knows `super(…)` and `this(…)` only as a constructor's first statement.
  respell: (text) => text.replace(/\b(?:super|this)(?=\()(?<=[;}]\s{0,200}\w{4,5})/g, (word) => `_${word.slice(1)}`),
  summarise,
  manifests: { nearest: /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/ },
  createResolver: (workspace) => new JavaResolver(workspace),
  reachesByName: true,
  hasExtensionMethods: false,
  summarisesGetByIndex: true,
  sdkSymbol,
  chooseGuess: guesserFor(LIBRARIES),
  resourceOf,
  leadingArguments: 0,
  componentOptionsAt: 2,
  partsOf,
  invokePattern: /Functions\.((?:get|list)[A-Z]\w*)$/,
  handsOnForeignProvider: false,
  allTakes: "arguments",
  waiting: {
    blocks: ["get", "join", "await"],
    settles: ["complete", "countDown"],
  },
  applyCallback,
  applyNames: ["apply", "applyValue"],
  callers: {
    each: FOR_EACH,
    once: new Set([
      ...["ifPresent", "ifPresentOrElse", "orElseGet", "computeIfAbsent", "compute", "supplyAsync", "runAsync"],
      ...["thenApply", "thenAccept", "thenCompose", "thenRun", "thenApplyAsync", "thenAcceptAsync", "whenComplete"],
      ...["submit", "execute"],
    ]),
  },
  resultOf,
};
