import type { Language } from "../../language";
import { partsOf } from "./parts";
import { PythonResolver } from "./resolver";
import { applyCallback, resourceOf, resultOf, sdkSymbol } from "./sdk";
import { summarise } from "./statements";

export const language: Language = {
  id: "python",
  grammar: () => "python",
  leaves: ["identifier", "integer", "float", "string_content", "import_prefix"],
  summarise,
  manifests: { all: /^(pyproject\.toml|Pipfile|requirements\.txt|setup\.py)$/ },
  createResolver: (workspace) => new PythonResolver(workspace),
  reachesByName: false,
  hasExtensionMethods: false,
  summarisesGetByIndex: false,
  sdkSymbol,
  resourceOf,
  leadingArguments: 0,
  componentOptionsAt: 3,
  partsOf,
  invokePattern: /(?:^|\.)((?:get|list)_\w+)$/,
  handsOnForeignProvider: true,
  allTakes: "arguments",
  waiting: {
    blocks: ["run_until_complete", "run", "_sync_await"],
    settles: ["set_result", "set", "put", "put_nowait"],
    unwrap: { name: "future", outputOf: ({ callee }) => (callee.kind === "member" ? callee.object : undefined) },
  },
  applyCallback,
  applyNames: ["apply"],
  callers: {
    // The `apply` here is a data frame's. An Output's `apply` is recognised before this list is consulted.
    each: new Set("map filter reduce starmap imap imap_unordered apply applymap map_elements".split(" ")),
    once: new Set(["submit", "to_thread", "run_in_executor", "call_soon", "add_done_callback", "Thread", "Timer"]),
  },
  resultOf,
};
