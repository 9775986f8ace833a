import type { Language } from "../../language";
import { NodeResolver } from "./resolver";
import { respell } from "./respell";
import { applyCallback, partsOf, resourceOf, resultOf, sdkSymbol } from "./sdk";
import { summarise } from "./statements";

/** TypeScript and JavaScript. */
export const language: Language = {
  id: "typescript",
  // The two dialects differ only in JSX and in `<T>x` casts.
  grammar: (path) => (/\.[cm]?ts$/.test(path) ? "typescript" : "tsx"),
  leaves: [
    ...["identifier", "property_identifier", "type_identifier", "shorthand_property_identifier", "string", "number"],
    ...["string_fragment", "regex", "predefined_type", "literal_type", "function_type", "enum_declaration"],
  ],
  respell,
  summarise,
  manifests: { nearest: /^[jt]sconfig\.json$/, all: /^package\.json$/ },
  createResolver: (workspace) => new NodeResolver(workspace),
  reachesByName: false,
  hasExtensionMethods: false,
  summarisesGetByIndex: false,
  sdkSymbol,
  resourceOf,
  leadingArguments: 0,
  componentOptionsAt: 3,
  partsOf,
  invokePattern: /(?:^|\.)((?:get|list)[A-Z]\w*)$/,
  handsOnForeignProvider: false,
  allTakes: "list",
  waiting: {
    blocks: [],
    settles: ["resolve"],
    promiseClass: "Promise",
    unwrap: {
      name: "promise",
      // The requests of AWS's own SDK have such a method too.
      outputOf: ({ callee }, mayBeOutput) =>
        callee.kind === "member" && mayBeOutput(callee.object) ? callee.object : undefined,
    },
  },
  applyCallback,
  applyNames: ["apply"],
  callers: {
    each: new Set([
      ...["map", "flatMap", "forEach", "filter", "reduce", "reduceRight", "find", "findIndex", "some", "every", "from"],
      ...["each", "times", "mapValues", "forOwn"],
    ]),
    once: new Set(["then", "catch", "finally", "Promise", "setTimeout", "setImmediate", "nextTick", "queueMicrotask"]),
  },
  resultOf,
};
