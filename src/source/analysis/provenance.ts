import { type Call, calleeName, type Expression } from "../summary";
import type { Trace } from "./trace";

/**
 * Where a value comes from, besides literals. `outside` is a lookup, the environment, or code that cannot be followed.
 */
export type Provenance = "stack-name" | "required-config" | "optional-config" | "reference" | "resource" | "outside";

/** Libraries and built-in functions that compute only from their arguments. */
const PURE = new RegExp(
  `^(${[
    "JSON|Object|Array|Math|Number|String|Boolean|Buffer|Promise|parseInt|parseFloat|btoa|atob|Error",
    "json|base64|str|int|float|bool|len|list|dict|set|tuple|sorted|range|min|max|sum|any|all|isinstance|cast",
    "fmt|strings|strconv|string|JsonSerializer|Convert|Integer|List|Map|Optional|Objects",
  ].join("|")})$`,
);
/** The core SDK's functions whose Output does not depend on their arguments alone. */
const GIVES_ANY_OUTPUT = /invoke|deferred|NewOutput|(^|\.)call/i;

/** Every kind of source that goes into a value. It has none if it is made of literals. */
export function provenanceOf(expression: Expression, trace: Trace): Set<Provenance> {
  const sources = trace.sourcesOf(expression, (origin) => kindOf(origin, trace) !== undefined);
  return new Set(sources.flatMap((origin) => kindOf(origin, trace) ?? []));
}

/** The constructions whose outputs go into a value. */
export function resourcesBehind(expression: Expression, trace: Trace): Expression[] {
  const sources = trace.sourcesOf(expression, (origin) => kindOf(origin, trace) !== undefined);
  return sources.filter((origin) => kindOf(origin, trace) === "resource");
}

/** Whether a preview always knows the value: it is made of config, stack references and literals. */
export function isKnownInPreview(expression: Expression, trace: Trace): boolean {
  const kinds = provenanceOf(expression, trace);
  return !kinds.has("resource") && !kinds.has("outside");
}

/** Whether the value can differ between two runs of one stack while the code stays the same. */
export function isSwitch(condition: Expression, trace: Trace): boolean {
  return [...provenanceOf(condition, trace)].some((kind) => kind !== "stack-name" && kind !== "resource");
}

/** Returns `undefined` for an origin whose provenance is just that of its parts. */
function kindOf(origin: Expression, trace: Trace): Provenance | undefined {
  switch (origin.kind) {
    case "literal":
    case "list":
    case "record":
    case "text":
    case "function":
    case "member":
    case "element":
      return undefined;
    case "call":
      return kindOfCall(origin, trace);
    default:
      return trace.partsOf(origin).length > 0 ? undefined : "outside";
  }
}

function kindOfCall(call: Call, trace: Trace): Provenance | undefined {
  const resource = trace.evaluator.resourceOf(call);
  if (resource) return resource.className === "StackReference" ? "reference" : "resource";
  const name = calleeName(call) ?? "";
  const core = trace.coreNameOf(call) ?? contextMethodOf(call);
  if (core !== undefined) {
    if (/(^|\.)config(\.|$)/i.test(core)) return /^require/i.test(name) ? "required-config" : "optional-config";
    if (/^(get_?)?(stack|project|organization)(Name)?$/i.test(name)) return "stack-name";
    return GIVES_ANY_OUTPUT.test(core) ? "outside" : undefined;
  }
  return trace.receiverOf(call) || isPure(call, trace) ? undefined : "outside";
}

/** Java's `ctx.config().get(…)` and `ctx.stackName()`. The context is a lambda's parameter, with no declared type. */
function contextMethodOf({ callee }: Call): string | undefined {
  if (callee.kind !== "member") return undefined;
  if (callee.object.kind === "call" && calleeName(callee.object) === "config") return `config.${callee.name}`;
  return callee.object.kind === "name" && /^(config|stackName|projectName)$/.test(callee.name)
    ? callee.name
    : undefined;
}

function isPure({ callee }: Call, { evaluator }: Trace): boolean {
  return evaluator.evaluate(callee).some((value) => {
    if (value.kind !== "external") return false;
    const names = [value.module.split(/[/.]/).at(-1) ?? "", ...value.path.slice(0, 1)];
    return names.some((name) => PURE.test(name));
  });
}
