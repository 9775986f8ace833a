import { addTo } from "../../model/collections";
import {
  argumentFor,
  type Binding,
  type Call,
  type Expression,
  type FileSummary,
  type Member,
  NOTHING,
  type Parameter,
  variableOf,
  type Write,
} from "../summary";
import { isFunction } from "../values";
import { type CallIndex, callsNamed } from "./calls";
import { entryOf, literalKey, mayWrite, writesBy } from "./containers";
import type { SummaryEvaluator } from "./evaluator";

/** A value that is assigned or added to a variable or field. `on` is the field's object, if the source names one. */
export interface Gain {
  readonly value: Expression;
  readonly on?: Expression;
}

/** How many aliases and levels of nesting a write is traced through. */
const MAX_STEPS = 12;

/**
 * What is assigned or added to variables and fields after their declarations: `steps.push(step)`, `hooks.done =
 * notify`.
 */
export class Writes {
  private readonly gains = new Map<Binding, Gain[]>();

  constructor(
    files: readonly FileSummary[],
    private readonly evaluator: SummaryEvaluator,
    private readonly index: CallIndex,
  ) {
    const byLibrary = (call: Call): readonly Write[] => {
      const writes = writesBy(call);
      return writes.length > 0 && evaluator.evaluate(call.callee).some(isFunction) ? [] : writes;
    };
    for (const file of files) {
      for (const { place, value, adds } of file.writes.concat(callsNamed([file], mayWrite).flatMap(byLibrary))) {
        this.store(place, { value }, adds === true, new Set());
      }
    }
  }

  to(binding: Binding): readonly Gain[] {
    return this.gains.get(binding) ?? NOTHING;
  }

  /** With `adds`, the object at `place` is mutated, so the write is also recorded for its aliases. */
  private store(place: Expression, gain: Gain, adds: boolean, way: ReadonlySet<Expression>): void {
    if (way.has(place) || way.size > MAX_STEPS) return;
    const further = new Set([...way, place]);
    if (place.kind === "element") {
      for (const entry of this.entriesOf(place.key, gain)) this.store(place.of, entry, true, further);
    }
    if (place.kind !== "name" && place.kind !== "member") return;

    const bindings = this.evaluator.bindingsOf(place);
    const on = gain.on ?? (place.kind === "member" ? place.object : undefined);
    for (const binding of bindings) {
      addTo(this.gains, binding, { ...gain, on });
      const [alias, ...others] = binding.values;
      if (adds && alias && others.length === 0) this.store(alias, gain, true, further);
    }
    if (place.kind === "member" && (bindings.length === 0 || this.isLiteral(place))) {
      this.store(place.object, { ...gain, value: entryOf(place.name, gain.value) }, true, further);
    }
  }

  private isLiteral({ object }: Member): boolean {
    return this.evaluator.evaluate(object).some(({ kind }) => kind === "record");
  }

  /** `register(name, handler)` makes one entry for each of its callers. */
  private entriesOf(key: Expression | undefined, { value, on }: Gain): Gain[] {
    const [name, handler] = [key, value].map(parameterNamedBy);
    const callers = name && name.owner === handler?.owner ? this.index.callersOf(name.owner) : [];
    if (!name || !handler || callers.length === 0)
      return [{ value: entryOf(literalKey(key, this.evaluator), value), on }];
    return callers.flatMap((call) => {
      const passed = argumentFor(call, handler);
      const receiver = call.callee.kind === "member" ? call.callee.object : undefined;
      return passed
        ? { value: entryOf(literalKey(argumentFor(call, name), this.evaluator), passed), on: receiver }
        : [];
    });
  }
}

function parameterNamedBy(expression: Expression | undefined): Parameter | undefined {
  const [only, ...others] = (expression?.kind === "name" && variableOf(expression)?.values) || [];
  return only?.kind === "parameter" && others.length === 0 ? only : undefined;
}
