import type { SourceLanguageId } from "../../knowledge/extensions";
import { addTo, flatMap } from "../../model/collections";
import { type Binding, type Call, calleeName, CHANNEL_SEND, type Expression, lastName } from "../summary";
import type { Value } from "../values";
import { callsNamed } from "./calls";
import type { AnalysedProgram } from "./program";

/** The methods that settle a future, a latch or a channel. */
const SETTLES: Record<SourceLanguageId, readonly string[]> = {
  typescript: ["resolve"],
  python: ["set_result", "set", "put", "put_nowait"],
  go: [CHANNEL_SEND, "Done"],
  csharp: ["SetResult", "TrySetResult", "Set", "Release"],
  java: ["complete", "countDown"],
};

const UNWRAPS = new Set(["future", "promise", "GetValueAsync", "UnsafeAwaitOutput"]);

/** The calls that make a promise of an Output's value, and the variables that hold one, each with its Outputs. */
export type OutputPromises = ReadonlyMap<Expression | Binding, readonly Expression[]>;

/** Promises that an SDK makes of an Output, and those that an `apply` callback settles. Most programs have none. */
export function outputPromises(program: AnalysedProgram): OutputPromises {
  const promises = new Map<Expression | Binding, Expression[]>();
  for (const call of callsNamed(program.files, (name) => UNWRAPS.has(name))) {
    const output = program.counts(call.owner) && outputUnwrappedBy(call, program);
    if (output) addTo(promises, call, output);
  }
  for (const { call, callback } of program.sites) {
    for (const promise of settledBy(callback, program)) addTo(promises, promise, call);
  }
  return promises;
}

function outputUnwrappedBy(call: Call, { evaluator, trace }: AnalysedProgram): Expression | undefined {
  const receiver = call.callee.kind === "member" ? call.callee.object : undefined;
  const { id } = evaluator.language;
  switch (calleeName(call)) {
    case "future":
      return id === "python" ? receiver : undefined;
    case "promise": {
      // The requests of AWS's own SDK have such a method too.
      const values = receiver && id === "typescript" ? evaluator.union(trace.wayTo(receiver)) : [];
      return values.some(({ kind }) => kind === "output") ? receiver : undefined;
    }
    case "GetValueAsync":
      return !receiver || lastName(receiver) === "OutputUtilities" ? call.args[0] : undefined;
    case "UnsafeAwaitOutput":
      return call.args[1];
    default:
      return undefined;
  }
}

function settledBy(callback: Expression, { evaluator, trace }: AnalysedProgram): (Expression | Binding)[] {
  const settles = SETTLES[evaluator.language.id];
  const bodies = evaluator.evaluate(callback).filter((value) => value.kind === "function");
  const calls = flatMap(bodies, (body) => body.calls);
  const called = [callback, ...calls.map(({ callee }) => callee)].filter((callee) => callee.kind === "name");
  // A method may be handed on and not called, or be taken from its object as in `{ resolve } = Promise.withResolvers()`.
  const methods: Expression[] = [callback, ...flatMap(bodies, ({ mentions }) => mentions)];
  for (const name of called) {
    if (name.name === "resolve") for (const { values } of trace.bindingsOf(name)) methods.push(...values);
  }
  const holders: Expression[] = [];
  for (const method of methods)
    if (method.kind === "member" && settles.includes(method.name)) holders.push(method.object);
  for (const { callee, args } of calls) if (callee.kind === "name" && callee.name === "close") holders.push(...args);

  const executed = evaluator.language.id === "typescript" ? flatMap(evaluator.union(called), promisesResolvedBy) : [];
  return [
    ...executed,
    ...flatMap<Expression, Expression | Binding>(holders, (each) =>
      each.kind === "call" ? [each] : trace.bindingsOf(each),
    ),
  ];
}

/** The `new Promise(…)` whose executor has the value as its first parameter. */
function promisesResolvedBy(value: Value): Call[] {
  if (value.kind !== "argument" || value.parameter.index !== 0) return [];
  const executor = value.parameter.owner;
  const promise = executor.parent?.calls.find((call) => call.args[0] === executor && calleeName(call) === "Promise");
  return promise ? [promise] : [];
}
