import { cached, cachedWeakly, closure } from "../../model/collections";
import type { ConstructionParts } from "../language";
import {
  type Call,
  type Expression,
  type FunctionSummary,
  type Guard,
  guardsFrom,
  OPAQUE,
  type Parameter,
} from "../summary";
import { isSwitch, provenanceOf, resourcesBehind } from "./provenance";
import { lastWordOf, spreadsOf, stringOf, type Trace } from "./trace";

const MAX_STEPS = 2000;

/**
 * Whether a construction's `import` option, whose value is `id`, is meant to stay: config, a lookup or the caller
 * switches it on, or it adopts what the program finds or makes. A condition around the whole construction is not such a
 * switch, unless the same resource is also declared without the option.
 */
export function isImportSwitched(call: Call, id: Expression, trace: Trace): boolean {
  const around = new Set(guardsFrom(call.guard).map(({ on }) => on));
  const origins = trace.originsOf(id);
  const mayBeAbsent = origins.some((origin) => origin.kind === "literal" && !origin.value);
  const conditions = [...conditionsOnWay(call, id, trace), ...conditionsOfValue(id, mayBeAbsent, trace)];
  const deciding = conditions.filter((condition) => !around.has(condition));
  if (call.guard && declaredWithoutImport(trace)(call.owner).has(keyOf(call, trace))) deciding.push(...around);
  return (
    deciding.some((condition) => isSwitch(condition, trace) || parametersIn(condition, trace).length > 0) ||
    origins.some((origin) => mayGiveNothing(origin, trace)) ||
    isOptionalArgument(id, trace) ||
    adoptsWhatItFinds(call, id, trace)
  );
}

/** The parameters of named functions that an expression is computed from, within its own function. */
function parametersIn(expression: Expression, trace: Trace): Parameter[] {
  const sourcesOf = (each: Expression): readonly Expression[] => {
    if (each.kind === "parameter") return [];
    if (each.kind === "member") return [each.object, ...trace.bindingsOf(each).flatMap(({ values }) => values)];
    return each.kind === "call" ? trace.operandsOf(each) : (trace.aliasesOf(each) ?? trace.partsOf(each));
  };
  return closure(expression, sourcesOf, MAX_STEPS)
    .filter((each) => each.kind === "parameter")
    .filter(({ owner, index }) => owner.name !== undefined && index >= 0);
}

/** Whether the ID is an argument, or a field of one, that a caller may leave out. */
function isOptionalArgument(id: Expression, trace: Trace): boolean {
  const values = trace.evaluator.union(trace.wayTo(id).filter(({ kind }) => kind !== "parameter"));
  return values.some((value) => {
    if (value.kind !== "argument" || value.parameter.owner.name === undefined) return false;
    const { parameter, path } = value;
    const { owner } = parameter;
    const isOfConstructor = owner.owner?.constructors.includes(owner) ?? false;
    return isOfConstructor || path.length > 0 || parameter.hasDefault || trace.mayBeLeftOut(parameter);
  });
}

/** Whether the resource is declared only for what a lookup found, or adopts an object that another resource creates. */
function adoptsWhatItFinds(call: Call, id: Expression, trace: Trace): boolean {
  const resources = resourcesBehind(id, trace);
  // An ID that joins two resources is that of a link between them, such as an attachment, which neither creates.
  if (resources.length > 0) return resources.length === 1;
  if (!provenanceOf(id, trace).has("outside")) return false;
  const items = trace.sourcesOf(id).filter(({ kind }) => kind === "element" || kind === "parameter");
  const conditions = guardsFrom(call.guard).flatMap(({ on }) => (on === OPAQUE ? [] : on));
  return [...items, ...conditions].some((each) => provenanceOf(each, trace).has("outside"));
}

/** The class and name of each resource that a function declares under some condition, and without the option. */
const declaredWithoutImport = cachedWeakly((trace: Trace) =>
  cached(({ calls }: FunctionSummary) => {
    const isPlain = (call: Call): boolean =>
      partsOf(call, trace)?.options.given.every(({ key }) => !key.startsWith("import")) ?? false;
    return new Set(calls.filter((call) => call.guard && isPlain(call)).map((call) => keyOf(call, trace)));
  }),
);

function partsOf(call: Call, { evaluator }: Trace): ConstructionParts | undefined {
  const resource = evaluator.resourceOf(call);
  return resource && evaluator.language.partsOf(call, resource, evaluator);
}

function keyOf(call: Call, trace: Trace): string {
  return `${trace.evaluator.resourceOf(call)?.className} ${spelling(partsOf(call, trace)?.name, call)}`;
}

function spelling(name: Expression | undefined, { owner }: Call): string {
  if (name?.kind === "text") return owner.file.text.slice(name.start, name.end);
  return stringOf(name) ?? (name ? lastWordOf(name) : "");
}

/**
 * Whether an origin may be empty, as optional config, an environment variable or a lookup may. Text built around one is
 * never empty.
 */
function mayGiveNothing(origin: Expression, trace: Trace): boolean {
  if (trace.evaluator.evaluate(origin).some(({ kind }) => kind === "text")) return false;
  const kinds = provenanceOf(origin, trace);
  return (
    kinds.has("optional-config") || kinds.has("outside") || (origin.kind === "member" && kinds.has("required-config"))
  );
}

/** The conditions under which the option, wherever it is written, ends up among the construction's arguments. */
function conditionsOnWay(call: Call, id: Expression, trace: Trace): Expression[] {
  const cameFrom = new Map<Expression, Expression | undefined>([[call, undefined]]);
  for (const [each] of cameFrom) {
    if (cameFrom.size > MAX_STEPS) break;
    const holders = each === call ? trace.operandsOf(call) : (trace.aliasesOf(each) ?? holdersIn(each, trace));
    if (holders.includes(id) || (each.kind === "record" && each.fields.some(({ value }) => value === id))) {
      const way: Expression[] = [];
      for (let step: Expression | undefined = each; step; step = cameFrom.get(step)) way.push(step);
      return way.slice(0, -1).flatMap((step) => conditionsAt(step, true, trace));
    }
    for (const holder of holders) if (!cameFrom.has(holder)) cameFrom.set(holder, each);
  }
  return [];
}

/** What options can be merged from. */
function holdersIn(origin: Expression, trace: Trace): readonly Expression[] {
  if (origin.kind === "record") return spreadsOf(origin);
  return origin.kind === "call" || origin.kind === "list" || origin.kind === "element" ? trace.partsOf(origin) : [];
}

function conditionsOfValue(id: Expression, mayBeAbsent: boolean, trace: Trace): Expression[] {
  return trace.wayTo(id).flatMap((step) => conditionsAt(step, mayBeAbsent, trace));
}

/**
 * The conditions at one step of a value's path. A choice between two IDs imports either way, so a ternary's condition
 * counts only if `choices` is set.
 */
function conditionsAt(step: Expression, choices: boolean, trace: Trace): Expression[] {
  if (step.kind === "either") return choices && step.on ? [step.on] : [];
  const guards: (Guard | undefined)[] = trace.bindingsOf(step).map(({ guard }) => guard);
  if (step.kind === "call") guards.push(step.guard);
  return guards.flatMap(guardsFrom).flatMap(({ kind, on }) => (kind === "condition" ? on : []));
}
