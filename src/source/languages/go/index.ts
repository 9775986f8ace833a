import type { Language } from "../../language";
import { CHANNEL_SEND } from "../../summary";
import { components } from "./components";
import { summarise } from "./file";
import { respell } from "./newer-syntax";
import { APPLY_METHODS, applyCallback, resultOf } from "./outputs";
import { partsOf } from "./parts";
import { GoResolver } from "./resolver";
import { resourceMadeBy, resourceOf } from "./resources";
import { sdkSymbol } from "./symbols";

export const language: Language = {
  id: "go",
  grammar: () => "go",
  leaves: [
    ...["identifier", "field_identifier", "type_identifier", "package_identifier", "package_clause", "int_literal"],
    ...["interpreted_string_literal", "raw_string_literal", "nil"],
  ],
  respell,
  summarise,
  manifests: { nearest: /^go\.(mod|work)$/ },
  createResolver: (workspace) => new GoResolver(workspace),
  reachesByName: false,
  hasExtensionMethods: false,
  summarisesGetByIndex: false,
  sdkSymbol,
  resourceOf,
  resourceMadeBy,
  leadingArguments: 1,
  componentOptionsAt: 3,
  components,
  partsOf,
  invokePattern: /\.((?:Get|Lookup|List)[A-Z]\w*)$/,
  handsOnForeignProvider: true,
  allTakes: "arguments",
  waiting: {
    blocks: ["Wait", "UnsafeAwaitOutput"],
    settles: [CHANNEL_SEND, "Done"],
    unwrap: { name: "UnsafeAwaitOutput", outputOf: ({ args }) => args[1] },
  },
  applyCallback,
  applyNames: APPLY_METHODS,
  callers: {
    each: new Set([
      ...["ForEach", "Each", "Map", "FlatMap", "FilterMap", "MapValues", "MapEntries", "MapToSlice", "Filter"],
      ...["Reduce", "Times", "Range", "Walk", "WalkDir", "ContainsFunc", "IndexFunc"],
    ]),
    once: new Set(["Do", "Go", "TryGo", "Retry", "RetryNotify", "AfterFunc"]),
  },
  resultOf,
};
