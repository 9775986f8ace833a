import { fits, functionsRunBy } from "../callees";
import type { Evaluator } from "../language";
import {
  argumentFor,
  type Call,
  type Expression,
  type FunctionSummary,
  type Member,
  OPAQUE,
  type Parameter,
} from "../summary";
import type { Instance } from "../values";
import { CALLED, isFunction, type Value } from "../values";
import type { CallIndex } from "./calls";
import { memberOfSelf, receiverOf } from "./receivers";

/**
 * A function together with the callbacks that it was given. `retry(createBucket)` and `retry(readFile)` are two
 * frames, so a helper that creates a resource for one caller does not taint the others.
 */
export interface Frame {
  readonly id: number;
  readonly function: FunctionSummary;
  /** The frame of a function around it, where that is known. */
  readonly outer?: Frame;
  readonly callbacks: ReadonlyMap<Parameter, readonly Bound[]>;
  /** What `this` is, where the call tells. */
  readonly receiver?: Instance;
  readonly nesting: number;
}

/** A value, and the frame that gives meaning to the parameters it uses. */
export interface Bound {
  readonly value: Value;
  readonly frame?: Frame;
}

/** Recursion can wrap callbacks in callbacks without end. Deeper ones are dropped. */
const MAX_NESTING = 6;
/** Wrapped callbacks multiply frames, so past this many only unwrapped ones are followed. */
const MANY_FRAMES = 20_000;
/** How many parameters a callback is followed back through. */
const MAX_FORWARDS = 100;
const NO_CALLBACKS: Frame["callbacks"] = new Map();

/** Makes frames, one for each distinct function and set of callbacks. */
export class Frames {
  private readonly frames = new Map<string, Frame>();
  private readonly ids = new Map<object, number>();

  constructor(
    private readonly evaluator: Evaluator,
    private readonly index: CallIndex,
  ) {}

  /** What an expression stands for in a frame, with parameters replaced by what was passed. */
  resolve(expression: Expression, frame: Frame | undefined, asked = new Set<Parameter>()): Bound[] {
    const own = frame?.receiver && memberOfSelf(expression, frame.receiver, this.evaluator);
    return (own ?? this.evaluator.evaluate(expression)).flatMap((value): Bound[] => {
      if (value.kind !== "argument") return [{ value, frame }];
      const passed = this.passedFor(value.parameter, frame, asked);
      return value.path.reduce((objects, name) => objects.flatMap((object) => this.memberOf(object, name)), passed);
    });
  }

  /** The frames that run when a value is called: by `call` from `caller`, or else by a library. */
  enter({ value, frame }: Bound, call?: Call, caller?: Frame): Frame[] {
    const outer = value.kind === "closure" ? this.makerOf(value.function, value.madeBy, frame) : frame;
    const receiver = call ? receiverOf(call, value, caller?.receiver, this.evaluator) : frame?.receiver;
    return functionsRunBy(value, this.evaluator)
      .filter((target) => !call || fits(target, call))
      .map((target) => this.frameOf(target, outer, call, caller, receiver));
  }

  private passedFor(parameter: Parameter, frame: Frame | undefined, asked: Set<Parameter>): Bound[] {
    for (let around = frame; around; around = around.outer) {
      if (around.function === parameter.owner) return [...(around.callbacks.get(parameter) ?? [])];
    }
    // The parameter belongs to a function around the `apply` itself, which any of its callers may have called.
    if (asked.has(parameter) || asked.size > MAX_FORWARDS) return [];
    asked.add(parameter);
    return this.index.argumentsFor(parameter).flatMap((argument) => this.resolve(argument, undefined, asked));
  }

  private memberOf({ value, frame }: Bound, name: string): Bound[] {
    // Some languages run a function through a method, such as `Invoke` or `accept`.
    if (value.kind !== "record" && !isFunction(value)) return [];
    const member: Member = { kind: "member", object: OPAQUE, name, start: 0 };
    return this.evaluator.memberOf(value, member).map((each) => ({ value: each, frame }));
  }

  private makerOf(closure: FunctionSummary, madeBy: Call, frame: Frame | undefined): Frame | undefined {
    return closure.parent && this.frameOf(closure.parent, frame, madeBy, frame);
  }

  private frameOf(
    target: FunctionSummary,
    around: Frame | undefined,
    call?: Call,
    caller?: Frame,
    on?: Instance,
  ): Frame {
    const outer = enclosing(target, around);
    const isMethodOf = on && target.owner && this.evaluator.classes.lineage(on.class).includes(target.owner);
    const receiver = isMethodOf ? on : outer?.receiver;
    const callbacks = call ? this.callbacksOf(target, call, caller) : NO_CALLBACKS;
    let key = `${this.idOf(target)} in ${outer?.id} on ${receiver && this.idOf(receiver.class)} ${receiver?.orSubclass}`;
    let nesting = outer?.nesting ?? 0;
    for (const [{ index }, passed] of callbacks) {
      for (const { value, frame } of passed) {
        key += ` ${index}=${this.idOf(value.kind === "closure" ? value.madeBy : value)}@${frame?.id}`;
        nesting = Math.max(nesting, (frame?.nesting ?? 0) + 1);
      }
    }
    let frame = this.frames.get(key);
    if (!frame) {
      frame = { id: this.frames.size, function: target, outer, callbacks, receiver, nesting };
      this.frames.set(key, frame);
    }
    return frame;
  }

  private callbacksOf(target: FunctionSummary, call: Call, caller: Frame | undefined): Frame["callbacks"] {
    const callbacks = new Map<Parameter, Bound[]>();
    const maxNesting = this.frames.size < MANY_FRAMES ? MAX_NESTING : 1;
    for (const parameter of target.parameters) {
      const argument = argumentFor(call, parameter);
      const passed = (argument ? this.resolve(argument, caller) : []).filter(
        ({ value, frame }) => this.isCallback(value) && (frame?.nesting ?? 0) < maxNesting,
      );
      if (passed.length > 0) callbacks.set(parameter, passed);
    }
    return callbacks;
  }

  private isCallback(value: Value): boolean {
    const isCallable = (each: Value): boolean => isFunction(each) || each.kind === "class";
    // A provider's constructor can be handed to a wrapper like any function.
    if (value.kind === "external") return !value.path.includes(CALLED) && !!this.evaluator.language.sdkSymbol(value);
    if (value.kind !== "record") return isCallable(value);
    return value.fields.some((field) => this.evaluator.evaluate(field.value).some(isCallable));
  }

  private idOf(thing: object): number {
    if (!this.ids.has(thing)) this.ids.set(thing, this.ids.size);
    return this.ids.get(thing) ?? 0;
  }
}

/** The nearest frame, from `around` outwards, of a function that `target` is written in. */
function enclosing(target: FunctionSummary, around: Frame | undefined): Frame | undefined {
  for (let frame = around; frame; frame = frame.outer) {
    for (let parent = target.parent; parent; parent = parent.parent) if (parent === frame.function) return frame;
  }
  return undefined;
}
