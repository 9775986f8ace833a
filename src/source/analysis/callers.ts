import { fits } from "../callees";
import type { Evaluator } from "../language";
import type { Call, ClassSummary, Expression, FunctionSummary, Parameter } from "../summary";
import type { Instance } from "../values";
import type { CallIndex } from "./calls";
import { takesHandedValue } from "./containers";
import { type Bound, type Context, type Following, isMade, UNKNOWN_BOUND } from "./frames";
import { isTest } from "./implementations";
import type { Members } from "./members";

/**
 * Traces a parameter to its callers when no frame binds it: it belongs to a function around the `apply`, or its value
 * was stored.
 */
export class Callers {
  constructor(
    private readonly flow: Following,
    private readonly evaluator: Evaluator,
    private readonly index: CallIndex,
    private readonly members: Members,
  ) {}

  passedFor(parameter: Parameter, context: Context | undefined): readonly Bound[] {
    const { owner } = parameter;
    const self = owner.owner?.constructors.includes(owner) ? this.receiverIn(context, owner.owner) : undefined;
    if (self?.value.kind === "object" && self.value.madeBy)
      return this.passedToConstructor(parameter, self.value, context);

    const all = this.index
      .callersOf(owner)
      .filter((call) => fits(owner, call) && this.mayBeOn(call, owner, context?.receiver));
    // Tests pass mocks. Their calls are used only if there are no others, and then the value may also be unknown.
    const real = all.filter((call) => !isTest(call.owner.file) || isTest(owner.file));
    const handOffs = takesHandedValue(parameter) ? this.index.handOffsOf(owner) : [];
    return [
      ...(real.length > 0 ? real : all).flatMap((call) => this.flow.argumentOf(call, parameter, undefined)),
      ...handOffs.flatMap((call) => this.flow.handedOverBy(call, undefined)),
      ...(real.length + handOffs.length === 0 ? [UNKNOWN_BOUND] : []),
    ];
  }

  /** Whether an expression may be the receiver. False only if it is certainly a different object. */
  mayBe(expression: Expression, receiver: Bound | undefined): boolean {
    const origin = receiver && this.members.classOf(receiver) && originOf(receiver);
    if (!origin) return true;
    const objects = this.flow.resolve(expression, undefined);
    return objects.length === 0 || objects.some((each) => (originOf(each) ?? origin) === origin);
  }

  /** The value of `this` in a context, if it is an instance of the given class or of a subclass. */
  receiverIn(context: Context | undefined, summary: ClassSummary): Bound | undefined {
    const receiver = context?.receiver;
    return receiver?.value.kind === "object" && this.evaluator.classes.lineage(receiver.value.class).includes(summary)
      ? receiver
      : undefined;
  }

  /** The class whose constructor gets the arguments. The constructors of its bases get only what it passes on. */
  takerOfArguments(summary: ClassSummary): ClassSummary | undefined {
    return this.evaluator.classes
      .lineage(summary)
      .find(({ constructors }) => constructors.some(({ parameters }) => parameters.length > 0));
  }

  private passedToConstructor(
    parameter: Parameter,
    { class: type, madeBy }: Instance,
    context: Context | undefined,
  ): readonly Bound[] {
    const { owner } = parameter;
    if (madeBy && this.takerOfArguments(type) === owner.owner && fits(owner, madeBy)) {
      return this.flow.argumentOf(madeBy, parameter, context?.receiver?.context);
    }
    const lineage = this.evaluator.classes.lineage(type);
    const isChained = (call: Call): boolean =>
      !call.isNew && call.callee.kind !== "name" && lineage.some((each) => each === call.owner.owner);
    return this.index
      .callersOf(owner)
      .filter(isChained)
      .flatMap((call) => this.flow.argumentOf(call, parameter, context));
  }

  /**
   * Whether a method call may be on this receiver, since arguments passed to one object say nothing about another.
   * Classes are compared by name, because a Go method knows its type only by name.
   */
  private mayBeOn({ callee }: Call, { owner }: FunctionSummary, receiver: Bound | undefined): boolean {
    const type = receiver && this.members.classOf(receiver);
    const isItsMethod = type && owner && this.evaluator.classes.lineage(type).some(({ name }) => name === owner.name);
    return !isItsMethod || callee.kind !== "member" || this.mayBe(callee.object, receiver);
  }
}

/** The call or literal that created an object. */
function originOf(bound: Bound): object | undefined {
  return bound.value.kind === "object" ? bound.value.madeBy : isMade(bound) ? bound.value : undefined;
}
