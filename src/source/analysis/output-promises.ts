import { addTo } from "../../model/collections";
import { type Binding, type Call, calleeName, type Expression } from "../summary";
import type { Value } from "../values";
import { callsNamed } from "./calls";
import type { AnalysedProgram } from "./program";

/** The calls that make a promise of an Output's value, and the variables that hold one, each with its Outputs. */
export type OutputPromises = ReadonlyMap<Expression | Binding, readonly Expression[]>;

/** Promises that an SDK makes of an Output, and those that an `apply` callback settles. Most programs have none. */
export function outputPromises(program: AnalysedProgram): OutputPromises {
  const promises = new Map<Expression | Binding, Expression[]>();
  const { evaluator, trace } = program;
  const { unwrap } = evaluator.language.waiting;
  const mayBeOutput = (value: Expression): boolean =>
    evaluator.union(trace.wayTo(value)).some(({ kind }) => kind === "output");
  for (const call of callsNamed(program.files, (name) => name === unwrap?.name)) {
    const output = program.counts(call.owner) && unwrap?.outputOf(call, mayBeOutput);
    if (output) addTo(promises, call, output);
  }
  for (const { call, callback } of program.sites) {
    for (const promise of settledBy(callback, program)) addTo(promises, promise, call);
  }
  return promises;
}

function settledBy(callback: Expression, { evaluator, trace }: AnalysedProgram): (Expression | Binding)[] {
  const { settles, promiseClass } = evaluator.language.waiting;
  const bodies = evaluator.evaluate(callback).filter((value) => value.kind === "function");
  const calls = bodies.flatMap((body) => body.calls);
  const called = [callback, ...calls.map(({ callee }) => callee)].filter((callee) => callee.kind === "name");
  // A method may be handed on and not called, or be taken from its object as in `{ resolve } = Promise.withResolvers()`.
  const methods: Expression[] = [callback, ...bodies.flatMap(({ mentions }) => mentions)];
  for (const name of called) {
    if (name.name === "resolve") for (const { values } of trace.bindingsOf(name)) methods.push(...values);
  }
  const holders: Expression[] = [];
  for (const method of methods)
    if (method.kind === "member" && settles.includes(method.name)) holders.push(method.object);
  for (const { callee, args } of calls) if (callee.kind === "name" && callee.name === "close") holders.push(...args);

  const executed = promiseClass
    ? evaluator.union(called).flatMap((value) => promisesResolvedBy(value, promiseClass))
    : [];
  return [
    ...executed,
    ...holders.flatMap((each): readonly (Expression | Binding)[] =>
      each.kind === "call" ? [each] : trace.bindingsOf(each),
    ),
  ];
}

/** The `new Promise(…)` whose executor has the value as its first parameter. */
function promisesResolvedBy(value: Value, promiseClass: string): Call[] {
  if (value.kind !== "argument" || value.parameter.index !== 0) return [];
  const executor = value.parameter.owner;
  const promise = executor.parent?.calls.find((call) => call.args[0] === executor && calleeName(call) === promiseClass);
  return promise ? [promise] : [];
}
