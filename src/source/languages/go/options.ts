import { camelCase } from "../../fields";
import type { Evaluator, Fields } from "../../language";
import {
  type Binding,
  type Call,
  type Expression,
  type Field,
  isTopLevel,
  type Name,
  NULL,
  variableOf,
} from "../../summary";
import { coreNames } from "./symbols";

/** The options whose names differ from TypeScript's. */
const RENAMED = new Map([
  ["ProviderMap", "providers"],
  ["DependsOnInputs", "dependsOn"],
  ["Timeouts", "customTimeouts"],
  ["ResourceHooks", "hooks"],
  ["URN_", "urn"],
]);
const OPTION =
  /^(Parent|Providers?|Import|Transform(ation)?s|DependsOn|Protect|Aliases|IgnoreChanges|Version|DeleteBeforeReplace|RetainOnDelete|DeletedWith|Replace(OnChanges|With|mentTrigger)|AdditionalSecretOutputs|HideDiffs|PluginDownloadURL|EnvVarMappings)$/;
const MAX_EXPRESSIONS = 500;

/** The options among some arguments, followed through slices, `append`, variables and the functions that make them. */
export function optionsOf(args: readonly Expression[], evaluator: Evaluator): Fields {
  const given: Field[] = [];
  let complete = true;
  const seen = new Set(args);
  for (const expression of seen) {
    if (seen.size > MAX_EXPRESSIONS) return { given, complete: false };
    const key = expression.kind === "call" && keyOf(expression, evaluator);
    if (key) {
      const [value = NULL] = expression.args;
      if (value !== NULL) given.push({ key, value, start: expression.start, end: expression.end });
      continue;
    }
    const sources = sourcesOf(expression, evaluator);
    if (!sources || (expression.kind === "name" && !privateBinding(expression))) complete = false;
    for (const source of sources?.slice(0, MAX_EXPRESSIONS + 1) ?? []) seen.add(source);
  }
  return { given, complete };
}

/**
 * The binding of a local variable that is not `touched`. Top-level variables are excluded, since any file of the
 * package may change them.
 */
export function privateBinding(name: Name): Binding | undefined {
  const binding = variableOf(name);
  return binding?.touched || isTopLevel(name) ? undefined : binding;
}

function keyOf({ callee }: Call, evaluator: Evaluator): string | undefined {
  const [name = ""] = coreNames(callee, evaluator);
  return RENAMED.get(name) ?? (OPTION.test(name) ? camelCase(name) : undefined);
}

function sourcesOf(expression: Expression, evaluator: Evaluator): readonly Expression[] | undefined {
  switch (expression.kind) {
    case "literal":
      return [];
    case "list":
      return expression.items;
    case "element":
      return [expression.of];
    case "name":
      return variableOf(expression)?.values;
    case "call": {
      if (coreNames(expression.callee, evaluator).includes("Composite")) return expression.args;
      const [callee, ...others] = evaluator.evaluate(expression.callee);
      return callee?.kind === "function" && others.length === 0 ? callee.results.values : undefined;
    }
    default:
      return undefined;
  }
}
