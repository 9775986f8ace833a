import { cached, once } from "../../model/collections";
import { fits, functionsRunBy } from "../callees";
import type { Member } from "../summary";
import {
  argumentFor,
  type Binding,
  type Call,
  type ClassSummary,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  isTopLevel,
  memberNamed,
  type Name,
  type Parameter,
  variableOf,
} from "../summary";
import { CALLED, GAVE_UP, isGiveUp, MAX_VALUES, surely, type Value } from "../values";
import { Callers } from "./callers";
import type { CallIndex } from "./calls";
import { handedOverBy, meaningOf, takesHandedValue } from "./containers";
import type { SummaryEvaluator } from "./evaluator";
import {
  type Bound,
  type Context,
  enclosing,
  type Following,
  type Frame,
  Frames,
  guessedIf,
  isMade,
  isOpen,
  UNKNOWN_BOUND,
} from "./frames";
import { Implementations } from "./implementations";
import { Members } from "./members";
import { RecursionMemo } from "./memo";
import { Writes } from "./writes";

/** Bounds the recursion, so that the call stack cannot overflow. */
const MAX_DEPTH = 250;
/** When an expression has more values than this, only those that hold code are kept. */
const MANY_VALUES = 8;

type Followed = Extract<Expression, { kind: "member" | "element" | "either" | "call" | "parameter" }>;

/**
 * Works out which functions and objects can reach an expression: those that callers pass, that constructors store, and
 * that are added to lists and maps. Unlike the evaluator, it distinguishes the calls of a function. That costs more, so
 * it is used only for the code that callbacks run.
 */
export class Flow implements Following {
  private readonly frames = new Frames();
  private readonly memo = new RecursionMemo<Context | undefined, Bound>(MAX_DEPTH, [{ value: GAVE_UP.limit }]);
  private readonly members: Members;
  private readonly callers: Callers;
  private readonly writes: () => Writes;
  private readonly meaningOf = cached((call: Call) => meaningOf(call, this.evaluator));
  private readonly handedExpression = cached((call: Call) => handedOverBy(call, this.evaluator));
  private readonly instanceOf = cached((type: Expression): Expression =>
    type.kind === "record" ? type : { kind: "instance", type },
  );
  /** A cache key for the code that a record or a list holds. */
  private readonly contentsOf = cached((holder: Value) => ({ holder }));

  constructor(
    private readonly evaluator: SummaryEvaluator,
    index: CallIndex,
    files: readonly FileSummary[],
  ) {
    this.members = new Members(this, evaluator, this.frames, new Implementations(evaluator, files));
    this.callers = new Callers(this, evaluator, index, this.members);
    this.writes = once(() => new Writes(files, evaluator, index));
  }

  resolve(expression: Expression, context: Context | undefined): readonly Bound[] {
    switch (expression.kind) {
      case "name":
        return this.named(expression, context);
      case "member":
      case "element":
      case "either":
      case "call":
      case "parameter":
        return this.remembered(expression, context, () => this.follow(expression, context));
      default:
        return this.bind(this.evaluator.evaluate(expression), context);
    }
  }

  private follow(expression: Followed, context: Context | undefined): readonly Bound[] {
    switch (expression.kind) {
      case "member": {
        const found = this.members.of(this.resolve(expression.object, context), expression);
        return expression.object.kind === "super"
          ? found.map((each) => ({ ...each, receiver: context?.receiver }))
          : found;
      }
      case "element":
        return this.members.itemsOf(this.resolve(expression.of, context), expression);
      case "either":
        return expression.options.flatMap((option) => this.resolve(option, context));
      case "call":
        return this.resultOf(expression, context);
      case "parameter":
        return this.passedFor(expression, context);
    }
  }

  /**
   * What a variable, field or result holds. If the assigned values do not determine its class, its declared type counts
   * too.
   */
  resolveBinding(binding: Binding, context: Context | undefined): readonly Bound[] {
    return this.remembered(binding, context, () => {
      const gains = this.writes()
        .to(binding)
        .filter(({ on }) => !on || this.callers.mayBe(on, context?.receiver));
      const held = [...binding.values, ...gains.map(({ value }) => value)].flatMap((value) =>
        this.resolve(value, context),
      );
      if (!binding.type) return held.length > 0 ? held : [UNKNOWN_BOUND];
      const objects =
        binding.type.kind === "list" || binding.type.kind === "record" ? this.members.itemsOf(held) : held;
      const isSettled = !objects.some(isOpen) && objects.some((each) => isMade(each) && this.members.classOf(each));
      return isSettled ? held : [...held, ...this.resolve(this.instanceOf(binding.type), undefined)];
    });
  }

  /** Places the evaluator's values in a context. */
  bind(values: readonly Value[], context: Context | undefined): readonly Bound[] {
    return values.flatMap((value): readonly Bound[] => {
      switch (value.kind) {
        case "argument":
          return this.members.path(this.resolve(value.parameter, context), value.path);
        case "closure": {
          const given = (parameter: Parameter): readonly Bound[] => this.argumentOf(value.madeBy, parameter, context);
          const maker = value.function.parent && this.frameOf(value.function.parent, { context }, given);
          return [{ value: value.function, context: maker }];
        }
        case "function": {
          const receiver = value.owner && this.callers.receiverIn(context, value.owner);
          return [{ value, context: enclosing(value, context), receiver }];
        }
        case "object": {
          const self = value.orSubclass ? this.callers.receiverIn(context, value.class) : undefined;
          return [self ?? { value, context: value.madeBy && context }];
        }
        case "class":
          return [{ value, context: value.constructors[0] && enclosing(value.constructors[0], context) }];
        case "record":
        case "list":
          return [{ value, context }];
        default:
          return [{ value }];
      }
    });
  }

  /** The frames that run when a value is called. Unless `isGiven`, they know nothing of their arguments. */
  enter(callee: Bound, call: Call, caller: Context | undefined, isGiven = true): Frame[] {
    const { value } = callee;
    const targets = functionsRunBy(value, this.evaluator).filter((target) => fits(target, call));
    const given = (parameter: Parameter): readonly Bound[] => (isGiven ? this.argumentOf(call, parameter, caller) : []);
    if (value.kind !== "class") {
      // In C# and Java a constructor can call another, which runs on the same object.
      const receiver = value.kind === "object" ? callee : callee.receiver;
      return targets.map((target) => this.frameOf(target, { context: callee.context, receiver }, given));
    }
    const receiver = call.callee.kind === "super" ? caller?.receiver : this.made(value, call, caller);
    const taker = this.callers.takerOfArguments(value);
    return targets.map((target) =>
      this.frameOf(target, { context: callee.context, receiver }, target.owner === taker ? given : () => []),
    );
  }

  /** The frames that run when `call`, an `apply` or a library call, calls a value that it was given. */
  handTo(callback: Bound, call: Call, caller: Context | undefined, isGiven = true): Frame[] {
    const receiver = callback.value.kind === "object" ? callback : callback.receiver;
    const given = (parameter: Parameter): readonly Bound[] =>
      isGiven && takesHandedValue(parameter) ? this.handedOverBy(call, caller) : [];
    return functionsRunBy(callback.value, this.evaluator).map((target) =>
      this.frameOf(target, { context: callback.context, receiver }, given),
    );
  }

  /** The frames that run when a member is read. */
  gettersRunBy({ object, name }: Member, context: Context): Frame[] {
    return this.resolve(object, context).flatMap((holder) => {
      const { value, guess } = holder;
      const getters =
        !guess && (value.kind === "object" || value.kind === "class")
          ? this.evaluator.classes.getters(value, name)
          : [];
      return getters.map((getter) => this.frameOf(getter, { receiver: holder }, () => []));
    });
  }

  argumentOf(call: Call, parameter: Parameter, caller: Context | undefined): readonly Bound[] {
    const argument = argumentFor(call, parameter);
    return argument ? this.resolve(argument, caller) : [];
  }

  handedOverBy(call: Call, caller: Context | undefined): readonly Bound[] {
    const handed = this.handedExpression(call);
    return this.isResourceOutput(handed) ? [] : this.resolve(handed, caller);
  }

  resultsOf(getter: Bound): readonly Bound[] {
    return getter.value.kind === "function" ? this.returnedBy(this.frameOf(getter.value, getter, () => [])) : [];
  }

  remembered(key: object, context: Context | undefined, compute: () => readonly Bound[]): readonly Bound[] {
    return this.memo.ask(key, context, () => this.pruned(this.frames.distinct(compute())));
  }

  private pruned(bounds: readonly Bound[]): readonly Bound[] {
    if (bounds.length <= MANY_VALUES) return bounds;
    const code = bounds.filter((bound) => bound.value.kind === "unknown" || this.holdsCode(bound));
    if (code.length > MAX_VALUES) return [...code.slice(0, MAX_VALUES), { value: GAVE_UP.limit }];
    return bounds.some(isOpen) && !code.some(isOpen) ? [...code, UNKNOWN_BOUND] : code;
  }

  private named(name: Name, context: Context | undefined): readonly Bound[] {
    const bindings = this.evaluator.bindingsOf(name);
    const [first] = bindings;
    if (first && first === variableOf(name)) {
      return this.resolveBinding(first, isTopLevel(name) ? undefined : context);
    }
    const self = this.evaluator.implicitSelf(name);
    if (self)
      return this.remembered(name, context, () => this.members.of(this.resolve(self, context), memberNamed(name.name)));
    return first
      ? bindings.flatMap((binding) => this.resolveBinding(binding, undefined))
      : this.bind(this.evaluator.evaluate(name), context);
  }

  private resultOf(call: Call, context: Context | undefined): readonly Bound[] {
    const callback = this.evaluator.language.applyCallback(call, this.evaluator);
    if (callback) {
      const frames = this.resolve(callback, context).flatMap((each) =>
        each.guess ? [] : this.handTo(each, call, context),
      );
      return [
        ...this.bind(this.evaluator.evaluate(call), context),
        ...frames.flatMap((frame) => this.returnedBy(frame)),
      ];
    }
    const callees = this.resolve(call.callee, context);
    const own = callees.flatMap((callee): readonly (readonly Bound[])[] => {
      if (callee.value.kind === "class")
        return [guessedIf(callee.guess, this.withUnconverted(this.made(callee.value, call, context)))];
      // `new ArrayList<>()` holds only its arguments and what is added later.
      if (callee.value.kind === "list" && call.isNew) return [call.args.flatMap((each) => this.resolve(each, context))];
      if (isGiveUp(callee.value)) return [[callee]];
      return this.enter(callee, call, context).map((frame) => guessedIf(callee.guess, this.returnedBy(frame)));
    });
    if (own.length > 0) return [...own.flat(), ...(callees.some(isOpen) ? [UNKNOWN_BOUND] : [])];
    const meaning = this.meaningOf(call);
    return meaning ? this.resolve(meaning, context) : this.bind(this.evaluator.evaluate(call), context);
  }

  /**
   * Whether an expression is a resource's output property, such as `bucket.arn`, as the receiver of most `apply` calls
   * is. Such a value holds no code, so the resource need not be traced.
   */
  private isResourceOutput(expression: Expression): boolean {
    // Java reads an output property with a method call.
    const read = expression.kind === "call" ? expression.callee : expression;
    return (
      read.kind === "member" &&
      surely(this.evaluator.evaluate(read.object), ({ kind }) => kind === "resource") &&
      surely(this.evaluator.evaluate(read), ({ kind }) => kind === "output")
    );
  }

  private returnedBy(frame: Frame): readonly Bound[] {
    return this.resolveBinding(frame.function.results, frame);
  }

  private made(summary: ClassSummary, call: Call, context: Context | undefined): Bound {
    const given = context ? [...call.args, ...call.named.map(({ value }) => value)] : [];
    const needsContext = given.some((each) => this.resolve(each, context).some((bound) => this.holdsCode(bound)));
    return { value: { kind: "object", class: summary, madeBy: call }, context: needsContext ? context : undefined };
  }

  private withUnconverted(object: Bound): readonly Bound[] {
    const { value, context } = object;
    const converted = value.kind === "object" && value.class.converts && value.madeBy?.args[0];
    return converted ? [object, ...this.resolve(converted, context)] : [object];
  }

  private frameOf(
    code: FunctionSummary,
    { context, receiver }: Pick<Bound, "context" | "receiver">,
    given: (parameter: Parameter) => readonly Bound[],
  ): Frame {
    const passed = new Map<Parameter, readonly Bound[]>();
    for (const parameter of code.parameters) {
      const all = parameter.index < 0 && receiver ? this.withUnconverted(receiver) : given(parameter);
      const kept = all.filter((bound) => this.holdsCode(bound));
      const isPartial = all.some((each) => isOpen(each) && !kept.includes(each));
      if (kept.length > 0) passed.set(parameter, isPartial ? [...kept, UNKNOWN_BOUND] : kept);
    }
    const outer = enclosing(code, context);
    return this.frames.of(code, outer, passed, receiver ?? outer?.receiver);
  }

  private holdsCode(bound: Bound): boolean {
    const { value, context } = bound;
    switch (value.kind) {
      case "function":
      case "class":
      case "module":
      case "object":
        return true;
      // A provider's constructor can be handed to a wrapper like any function.
      case "external":
        return !value.path.includes(CALLED) && !!this.evaluator.language.sdkSymbol(value);
      case "record":
      case "list": {
        if (this.members.classOf(bound)) return true;
        const code = (): Bound[] =>
          this.members
            .itemsOf([bound])
            .filter((item) => this.holdsCode(item))
            .slice(0, 1);
        return this.remembered(this.contentsOf(value), context, code).length > 0;
      }
      default:
        return isGiveUp(value);
    }
  }

  private passedFor(parameter: Parameter, context: Context | undefined): readonly Bound[] {
    for (let around = context; around; around = around.outer) {
      if (around.function === parameter.owner) return around.passed.get(parameter) ?? [UNKNOWN_BOUND];
    }
    return this.callers.passedFor(parameter, context);
  }
}
