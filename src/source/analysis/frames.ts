import { cached } from "../../model/collections";
import type { Binding, Call, Expression, FunctionSummary, Parameter } from "../summary";
import type { Value } from "../values";
import { externalAt } from "../values";

/**
 * The values of parameters and of `this`. A context with no function belongs to an object, and serves to read its
 * fields.
 */
export interface Context {
  readonly id: number;
  readonly function?: FunctionSummary;
  /** The frame of a function around it, where that is known. */
  readonly outer?: Context;
  /** The arguments that hold code. */
  readonly passed: ReadonlyMap<Parameter, readonly Bound[]>;
  /** The value of `this`, if the call shows it. */
  readonly receiver?: Bound;
  readonly nesting: number;
}

/**
 * A function together with the code that it was given. `retry(createBucket)` and `retry(readFile)` are two frames, so
 * a helper that creates a resource for one caller does not taint the others.
 */
export interface Frame extends Context {
  readonly function: FunctionSummary;
}

/** A value, and the context in which it was created. */
export interface Bound {
  readonly value: Value;
  readonly context?: Context;
  /** The object that a method was taken from. */
  readonly receiver?: Bound;
  /**
   * Set if the value is only a candidate: "implementation" for an implementation of a declared type, "weak" for any
   * less certain guess.
   */
  readonly guess?: "implementation" | "weak";
}

/** The methods of `Flow` that its helpers, `Members` and `Callers`, call back. */
export interface Following {
  resolve(expression: Expression, context: Context | undefined): readonly Bound[];
  resolveBinding(binding: Binding, context: Context | undefined): readonly Bound[];
  bind(values: readonly Value[], context: Context | undefined): readonly Bound[];
  remembered(key: object, context: Context | undefined, compute: () => readonly Bound[]): readonly Bound[];
  argumentOf(call: Call, parameter: Parameter, caller: Context | undefined): readonly Bound[];
  handedOverBy(call: Call, caller: Context | undefined): readonly Bound[];
  resultsOf(callee: Bound): readonly Bound[];
}

export const UNKNOWN_BOUND: Bound = { value: { kind: "unknown" } };

/** Whether a value may be anything at all. */
export function isOpen({ value }: Bound): boolean {
  return value.kind === "unknown" || value.kind === "external";
}

/** Whether the code that created an object is known, and not just its declared type. */
export function isMade({ value }: Bound): boolean {
  return value.kind === "record" || (value.kind === "object" && !!(value.madeBy ?? value.orSubclass));
}

/** Recursion can wrap callbacks in callbacks without end. Deeper ones lose their context. */
const MAX_NESTING = 6;
/** Wrapped callbacks multiply frames, so past this many frames only unwrapped callbacks keep their context. */
const MANY_FRAMES = 20_000;

const NONE_PASSED: Context["passed"] = new Map();

/** Makes one context for each distinct function, receiver and set of arguments. */
export class Frames {
  private readonly contexts = new Map<string, Context>();
  private readonly keys = new WeakMap<Bound, number>();
  private count = 0;
  private idCount = 0;
  private readonly idOf = cached<unknown, number>(() => this.idCount++);

  /** The frame with no arguments, receiver or outer context, which is the most common kind. */
  private readonly bare = cached((code: FunctionSummary): Frame => {
    return { id: this.count++, function: code, outer: undefined, passed: NONE_PASSED, receiver: undefined, nesting: 0 };
  });

  of(code: FunctionSummary, outer: Context | undefined, passed: Context["passed"], receiver?: Bound): Frame {
    const isBare = !outer && !receiver && passed.size === 0;
    return isBare ? this.bare(code) : (this.intern({ function: code, outer, passed, receiver }) as Frame);
  }

  within(object: Bound): Context {
    return this.intern({ passed: NONE_PASSED, receiver: object });
  }

  distinct(bounds: readonly Bound[]): readonly Bound[] {
    return bounds.length < 2 ? bounds : [...new Map(bounds.map((bound) => [this.keyOf(bound), bound])).values()];
  }

  private intern(parts: Omit<Context, "id" | "nesting">): Context {
    const { function: code, outer } = parts;
    const receiver = parts.receiver && this.shallow(parts.receiver);
    const passed = new Map<Parameter, readonly Bound[]>();
    let key = `${this.idOf(code)} in ${outer?.id} on ${receiver && this.keyOf(receiver)}`;
    let nesting = Math.max(outer?.nesting ?? 0, nestingOf(receiver));
    for (const [parameter, bounds] of parts.passed) {
      const kept = this.distinct(bounds.map((bound) => this.shallow(bound)));
      passed.set(parameter, kept);
      key += ` ${this.idOf(parameter)}=${kept.map((bound) => this.keyOf(bound)).join()}`;
      for (const bound of kept) nesting = Math.max(nesting, nestingOf(bound));
    }
    let context = this.contexts.get(key);
    if (!context) {
      context = { id: this.count++, function: code, outer, passed, receiver, nesting };
      this.contexts.set(key, context);
    }
    return context;
  }

  /**
   * Drops a context that is nested too deeply. Without it, a function may stand for what any caller passes, so it
   * becomes a weak guess.
   */
  private shallow(bound: Bound): Bound {
    if (nestingOf(bound) <= (this.count < MANY_FRAMES ? MAX_NESTING : 1)) return bound;
    const { value, guess } = bound;
    return { value, guess: value.kind === "function" ? "weak" : guess };
  }

  private keyOf(bound: Bound): number {
    const { value, context, receiver, guess } = bound;
    let key = this.keys.get(bound);
    if (key === undefined) {
      key = this.idOf(`${this.valueKey(value)}@${context?.id} ${guess} ${receiver && this.keyOf(receiver)}`);
      this.keys.set(bound, key);
    }
    return key;
  }

  private valueKey(value: Value): string | number {
    switch (value.kind) {
      case "object":
        return `${this.idOf(value.class)}/${this.idOf(value.madeBy ?? value.orSubclass)}`;
      case "module":
        return this.idOf(value.module);
      case "external":
        return this.idOf(externalAt(value.module, value.path));
      case "output":
      case "resource":
      case "text":
      case "literal":
        return value.kind;
      default:
        return this.idOf(value);
    }
  }
}

function nestingOf(bound: Bound | undefined): number {
  return bound ? Math.max(bound.context ? bound.context.nesting + 1 : 0, nestingOf(bound.receiver)) : 0;
}

/** The nearest frame, from `around` outwards, of a function that `code` is written in. */
export function enclosing(code: FunctionSummary, around: Context | undefined): Context | undefined {
  for (let frame = around; frame; frame = frame.outer) {
    for (let parent = code.parent; parent; parent = parent.parent) if (parent === frame.function) return frame;
  }
  return undefined;
}

/** Marks what was reached by way of a guess. */
export function guessedIf(guess: Bound["guess"], bounds: readonly Bound[]): readonly Bound[] {
  return guess ? bounds.map((bound) => ({ ...bound, guess: "weak" })) : bounds;
}
