import type { Language } from "../../language";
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
  sdkSymbol,
  resourceOf,
  resourceMadeBy,
  leadingArguments: 1,
  components,
  partsOf,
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
