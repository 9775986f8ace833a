import { addTo, cached } from "../../model/collections";
import type { Evaluator, ResourceClass } from "../language";
import { type Call, calleeName, type Expression, type FunctionSummary, type Member } from "../summary";
import { type ApplySite, type CallIndex, gettersRunBy } from "./calls";
import { type Frame, Frames } from "./frames";

/** One step from a function into another. */
export interface Step {
  readonly at: Call | Member;
  readonly from: FunctionSummary;
  readonly into: Frame;
  /** Whether a library calls the function once for each item of a collection. */
  readonly repeats: boolean;
  /** Whether the function is the callback of another `apply`. */
  readonly applies?: boolean;
  /** The overloads that the call may mean. Types would tell which, so the step counts only if all of them create. */
  readonly overloads?: readonly Frame[];
}

export interface Creation {
  readonly steps: readonly Step[];
  readonly call: Call;
  readonly resource: ResourceClass;
}

interface Body {
  readonly creates?: Omit<Creation, "steps">;
  readonly steps: readonly Step[];
}

/**
 * Finds the way from an `apply` callback to a construction. A nested `apply` ends the way, as it is the nearer one,
 * unless it is in a helper that the program also calls outside any callback. That helper is wrong by itself, and
 * calling it from a callback is a second mistake, which a waiver on the helper must not hide.
 */
export class CreationSearch {
  /** The functions that some `apply` callback can run. */
  readonly explored = new Set<FunctionSummary>();
  private readonly frames: Frames;
  private readonly bodies = new Map<Frame, Body>();
  /** For each frame explored: its first step on a shortest way to a construction, if it has one. */
  private readonly ways = new Map<Frame, { readonly length: number; readonly next?: Step }>();

  constructor(
    private readonly evaluator: Evaluator,
    private readonly index: CallIndex,
  ) {
    this.frames = new Frames(evaluator, index);
  }

  /** Explores from all callbacks at once, so that each function is looked at once however many lead to it. */
  search(sites: readonly ApplySite[]): Map<ApplySite, Creation> {
    const starts = sites.map(({ callback }) => this.callbackFrames(callback));
    this.findWays(this.explore(starts.flat()));
    const found = new Map<ApplySite, Creation>();
    sites.forEach((site, position) => {
      const start = starts[position]?.find((frame) => this.ways.has(frame));
      const creation = start && this.follow(start);
      if (creation) found.set(site, creation);
    });
    return found;
  }

  /** Gives, for each frame, the steps that lead into it. */
  private explore(starts: readonly Frame[]): Map<Frame, [Frame, Step][]> {
    const arrivals = new Map<Frame, [Frame, Step][]>(starts.map((frame) => [frame, []]));
    for (const frame of arrivals.keys()) {
      const body = this.bodyOf(frame);
      this.bodies.set(frame, body);
      this.explored.add(frame.function);
      for (const step of body.steps) addTo(arrivals, step.into, [frame, step]);
    }
    return arrivals;
  }

  /** Works backwards from the constructions. Of equally short ways the first in the source wins. */
  private findWays(arrivals: ReadonlyMap<Frame, readonly [Frame, Step][]>): void {
    const isShared = cached((helper: FunctionSummary) =>
      this.index.callersOf(helper).some(({ owner }) => !this.explored.has(owner)),
    );
    // Callbacks run late, so what the program also asks for outside them is there by then.
    const hasRun = cached((lazy: FunctionSummary) => this.index.usersOf(lazy).some((user) => !this.explored.has(user)));
    for (const [frame, { creates }] of this.bodies) if (creates) this.ways.set(frame, { length: 0 });
    for (const [frame, { length }] of this.ways) {
      if (frame.function.runsOnce && hasRun(frame.function)) continue;
      for (const [caller, step] of arrivals.get(frame) ?? []) {
        if (step.applies && !isShared(step.from)) continue;
        if (step.overloads?.some((other) => !this.ways.has(other))) continue;
        const known = this.ways.get(caller);
        const isEarlier = known?.length === length + 1 && step.at.start < (known.next?.at.start ?? 0);
        if (!known || isEarlier) this.ways.set(caller, { length: length + 1, next: step });
      }
    }
  }

  private follow(start: Frame): Creation | undefined {
    const steps: Step[] = [];
    for (let step = this.ways.get(start)?.next; step; step = this.ways.get(step.into)?.next) steps.push(step);
    const creates = this.bodies.get(steps.at(-1)?.into ?? start)?.creates;
    return creates && { ...creates, steps };
  }

  private bodyOf(frame: Frame): Body {
    const { evaluator } = this;
    const { calls } = frame.function;
    const steps = this.getterSteps(frame);
    let creates: Body["creates"];
    for (const call of calls) {
      const resource = evaluator.resourceOf(call) ?? this.passedResource(call, frame);
      if (resource) creates ??= { call, resource };
      // Even past a construction, since the callback's value may name more resources further on.
      steps.push(...this.stepsOf(call, frame));
    }
    return { creates, steps };
  }

  /** A resource class that reached the call as an argument. */
  private passedResource(call: Call, frame: Frame): ResourceClass | undefined {
    if (call.callee.kind === "super") return undefined;
    const { evaluator } = this;
    for (const { value } of this.frames.resolve(call.callee, frame)) {
      if (value.kind === "class") return evaluator.classes.resourceClass(value);
      const resource = value.kind === "external" && evaluator.language.resourceOf(value, call, evaluator);
      if (resource) return resource;
    }
    return undefined;
  }

  private stepsOf(call: Call, frame: Frame): Step[] {
    const step = (repeats: boolean) => (into: Frame) => ({ at: call, from: frame.function, into, repeats });
    const callback = this.evaluator.language.applyCallback(call, this.evaluator);
    if (callback) return this.callbackFrames(callback, frame).map((into) => ({ ...step(false)(into), applies: true }));

    const own = this.frames.resolve(call.callee, frame).flatMap((bound) => this.frames.enter(bound, call, frame));
    if (own.length > 0) return own.map((into) => ({ ...step(false)(into), overloads: overloadsOf(into, own) }));

    const { each, once } = this.evaluator.language.callers;
    const name = calleeName(call) ?? "";
    if (!each.has(name) && !once.has(name)) return [];
    return [...call.args, ...call.named.map(({ value }) => value)]
      .flatMap((argument) => this.callbackFrames(argument, frame))
      .map(step(each.has(name)));
  }

  private callbackFrames(callback: Expression, frame?: Frame): Frame[] {
    return this.frames.resolve(callback, frame).flatMap((bound) => this.frames.enter(bound));
  }

  private getterSteps(frame: Frame): Step[] {
    const { evaluator } = this;
    return frame.function.mentions.flatMap((mention) => {
      if (mention.kind !== "member") return [];
      return gettersRunBy(mention, evaluator)
        .flatMap((value) => this.frames.enter({ value }))
        .map((into) => ({ at: mention, from: frame.function, into, repeats: false }));
    });
  }
}

function overloadsOf({ function: { arity, owner } }: Frame, candidates: readonly Frame[]): Frame[] | undefined {
  return arity && candidates.filter(({ function: other }) => other.arity && other.owner === owner);
}
