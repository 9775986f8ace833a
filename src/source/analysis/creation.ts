import { addTo, cached, closure } from "../../model/collections";
import type { ResourceClass } from "../language";
import type { FileSummary } from "../summary";
import { type Call, calleeName, type Expression, type FunctionSummary, type Member, trimmed } from "../summary";
import type { GiveUp } from "../values";
import { type ApplySite, type CallIndex, gettersRunBy, type Made } from "./calls";
import type { SummaryEvaluator } from "./evaluator";
import { FixedCalls } from "./fixed-calls";
import { Flow } from "./flow";
import type { Bound, Frame } from "./frames";

/** A function that a call may run. */
interface Entry {
  readonly into: Frame;
  /**
   * The other overloads or implementations that the call may run. It certainly creates a resource only if all of them
   * do.
   */
  readonly rivals?: readonly Frame[];
  /** Whether it is only a candidate, which may not reach the call at all. */
  readonly isGuess?: boolean;
}

/** One step from a function into another. */
export interface Step extends Entry {
  readonly at: Call | Member;
  readonly from: FunctionSummary;
  /** Whether a library calls the function once for each item of a collection. */
  readonly repeats: boolean;
  /** Whether the function is the callback of another `apply`. */
  readonly applies?: boolean;
}

/** Why it could not be told whether a callback creates a resource. */
export type Doubt = GiveUp | "candidates";

/** For each frame that leads to a goal: the first step of its shortest path, and all its steps that lead to a goal. */
type Ways = Map<Frame, { readonly length: number; readonly next?: Step; readonly all: Step[] }>;

/** The call path to the first construction that a callback runs. */
export interface Creation extends Made {
  readonly steps: readonly Step[];
  /** Every construction that the callback runs, once for each path to it. */
  readonly all: readonly Made[];
  /** Every function on a path to a construction, once for each path to it. */
  readonly visits: readonly Visit[];
}

/** One run of a function. `step` leads into it, unless it is the callback itself. */
export interface Visit {
  readonly step?: Step;
  /** Whether it runs as part of constructing one of the program's own resource classes. */
  readonly isInResource: boolean;
  /** The constructions in the function's own body. */
  readonly made: readonly Made[];
}

/**
 * The most paths listed to one function. Recursion, and helpers that share helpers, can make their number unbounded.
 */
const MOST_WAYS = 32;

interface Body {
  readonly creates?: Made;
  readonly all: readonly Made[];
  readonly gaveUp?: GiveUp;
  readonly steps: readonly Step[];
}

/**
 * Finds the call path from an `apply` callback to a construction. A nested `apply` ends the path, since only the
 * nearest `apply` is reported. The exception is an `apply` in a helper that is also called outside any callback, or
 * that is called through an interface. That helper is a mistake by itself, and calling it from a callback is a second
 * mistake, which a waiver on the helper must not hide.
 */
export class CreationSearch {
  /** The functions that some `apply` callback can run. */
  readonly explored = new Set<FunctionSummary>();
  /** The `apply` calls that may lead to a construction, but are not certain to. */
  readonly doubts = new Map<ApplySite, Doubt>();
  private readonly flow: Flow;
  private readonly fixed: FixedCalls;
  private readonly bodies = new Map<Frame, Body>();
  /** For each frame, the steps that lead into it. */
  private readonly arrivals = new Map<Frame, [Frame, Step][]>();

  /** The methods that are reached only by dynamic dispatch, as through an interface. */
  private readonly dispatched = new Set<FunctionSummary>();

  private readonly isShared = cached((helper: FunctionSummary): boolean => {
    if (this.index.callersOf(helper).some(({ owner }) => !this.explored.has(owner))) return true;
    const isApplied = (code: FunctionSummary): boolean =>
      this.index.handOffsOf(code).some((call) => this.evaluator.language.applyCallback(call, this.evaluator));
    const runners = (code: FunctionSummary): FunctionSummary[] =>
      isApplied(code) ? [] : [...this.index.callersOf(code), ...this.index.handOffsOf(code)].map(({ owner }) => owner);
    return this.dispatched.size > 0 && closure(helper, runners).some((code) => this.dispatched.has(code));
  });

  constructor(
    private readonly evaluator: SummaryEvaluator,
    private readonly index: CallIndex,
    files: readonly FileSummary[],
  ) {
    this.flow = new Flow(evaluator, index, files);
    this.fixed = new FixedCalls(evaluator, this.flow, (code) => this.getterMentionsIn(code).length > 0);
  }

  /** Explores from all callbacks at once, so that each function is looked at once however many lead to it. */
  search(sites: readonly ApplySite[]): Map<ApplySite, Creation> {
    const starts = sites.map(({ call, callback }) => this.callbackEntries(callback, call));
    this.explore(starts.flatMap((entries) => entries));
    const sure = this.findWays(({ creates }) => !!creates, isSure);
    const possible = this.findWays(
      ({ creates, gaveUp }) => !!(creates ?? gaveUp),
      () => true,
    );
    const found = new Map<ApplySite, Creation>();
    sites.forEach((site, position) => {
      const entries = starts[position] ?? [];
      const start = entries.find((entry) => sure.has(entry.into) && isSure(entry, sure));
      const { steps, end } = this.follow(
        start ?? entries.find(({ into }) => possible.has(into)),
        start ? sure : possible,
      );
      const doubt = end?.creates
        ? "candidates"
        : (end?.gaveUp ?? giveUpAmong(this.flow.resolve(site.callback, undefined)));
      if (start && end?.creates) {
        const visits = this.visitsFrom(start.into, sure);
        found.set(site, { ...end.creates, steps, visits, all: visits.flatMap(({ made }) => made) });
      } else if (doubt) this.doubts.set(site, doubt);
    });
    return found;
  }

  private explore(starts: readonly Entry[]): void {
    for (const { into } of starts) this.arrivals.set(into, []);
    for (const frame of this.arrivals.keys()) {
      const body = this.bodyOf(frame);
      this.bodies.set(frame, body);
      for (const step of body.steps) addTo(this.arrivals, step.into, [frame, step]);
    }
    const surely = (entries: readonly Entry[]): Frame[] =>
      entries.filter(({ isGuess, rivals }) => !isGuess || rivals).map(({ into }) => into);
    const run = new Set(surely(starts));
    for (const frame of run) {
      this.explored.add(frame.function);
      for (const into of surely(this.bodies.get(frame)?.steps ?? [])) run.add(into);
    }
  }

  /**
   * Searches backwards from the goals, and gives each frame's first step on a shortest path. In a tie, the step that
   * comes first in the source wins.
   */
  private findWays(isGoal: (body: Body) => boolean, counts: (step: Step, ways: Ways) => boolean): Ways {
    // Callbacks run late, so a lazy value that is also used outside them has been computed by then.
    const hasRun = cached((lazy: FunctionSummary) => this.index.usersOf(lazy).some((user) => !this.explored.has(user)));
    const ways: Ways = new Map();
    for (const [frame, body] of this.bodies) if (isGoal(body)) ways.set(frame, { length: 0, all: [] });
    for (const [frame, { length }] of ways) {
      if (frame.function.runsOnce && hasRun(frame.function)) continue;
      for (const [caller, step] of this.arrivals.get(frame) ?? []) {
        if ((step.applies && !this.isShared(step.from)) || !counts(step, ways)) continue;
        const known = ways.get(caller);
        const isEarlier = known?.length === length + 1 && step.at.start < (known.next?.at.start ?? 0);
        const all = known?.all ?? [];
        all.push(step);
        if (!known || isEarlier) ways.set(caller, { length: length + 1, next: step, all });
      }
    }
    return ways;
  }

  private follow(start: Entry | undefined, ways: Ways): { steps: Step[]; end?: Body } {
    const steps: Step[] = [];
    if (!start) return { steps };
    for (let step = ways.get(start.into)?.next; step; step = ways.get(step.into)?.next) steps.push(step);
    return { steps, end: this.bodies.get((steps.at(-1) ?? start).into) };
  }

  private visitsFrom(start: Frame, ways: Ways): Visit[] {
    const madeIn = (frame: Frame): readonly Made[] => this.bodies.get(frame)?.all ?? [];
    const counts = new Map<Frame, number>();
    const visits: Visit[] = [{ made: madeIn(start), isInResource: false }];
    for (const caller of visits) {
      for (const step of ways.get(caller.step?.into ?? start)?.all ?? []) {
        const count = (counts.get(step.into) ?? 0) + 1;
        counts.set(step.into, count);
        if (count > MOST_WAYS) continue;
        const isInResource = caller.isInResource || caller.made.some(({ call }) => call === step.at);
        visits.push({ step, made: madeIn(step.into), isInResource });
      }
    }
    return visits;
  }

  private bodyOf(frame: Frame): Body {
    const steps = [...this.getterSteps(frame)];
    const all: Made[] = [];
    let gaveUp: GiveUp | undefined;
    for (const call of frame.function.calls) {
      const callback = this.evaluator.language.applyCallback(call, this.evaluator);
      const callees = callback ? [] : this.flow.resolve(call.callee, frame);
      const resource = this.evaluator.resourceOf(call) ?? this.passedResource(call, callees);
      if (resource) all.push({ call, resource });
      const isTooDeep = callees.some(({ value }) => value.kind === "class" && this.evaluator.classes.isTooDeep(value));
      gaveUp ??= isTooDeep ? "limit" : giveUpAmong(callees);
      // The search goes on past a construction, since the callback's value may be in the names of later resources.
      const own = entriesOf(callees, (callee) => this.flow.enter(callee, call, frame, this.needsArguments(callee)));
      const entries = callback
        ? this.callbackEntries(callback, call, frame)
        : own.length > 0
          ? own
          : this.handedEntries(call, frame);
      const named = own.length > 0 && call.callee.kind === "member" ? this.evaluator.evaluate(call.callee) : undefined;
      if (named?.every((value) => value.kind !== "class")) {
        for (const { into } of own) if (!named.includes(into.function)) this.dispatched.add(into.function);
      }
      const repeats = !callback && own.length === 0 && this.evaluator.language.callers.each.has(calleeName(call) ?? "");
      for (const { into, rivals, isGuess } of entries)
        steps.push({ into, rivals, isGuess, at: call, from: frame.function, repeats, applies: !!callback });
    }
    return { creates: all[0], all: trimmed(all), gaveUp, steps: trimmed(steps) };
  }

  /** A resource class that reached the call as an argument, or in a collection. */
  private passedResource(call: Call, callees: readonly Bound[]): ResourceClass | undefined {
    if (call.callee.kind === "super") return undefined;
    for (const { value, guess } of callees) {
      const resource = !guess && value.kind !== "function" && this.evaluator.resourceCalled(value, call);
      if (resource) return resource;
    }
    return undefined;
  }

  /** The functions that a library calls, as `map` and `then` do. */
  private handedEntries(call: Call, frame: Frame): Entry[] {
    const { each, once } = this.evaluator.language.callers;
    const name = calleeName(call) ?? "";
    if (!each.has(name) && !once.has(name)) return [];
    const args = [...call.args, ...call.named.map(({ value }) => value)];
    return args.flatMap((argument) => this.callbackEntries(argument, call, frame));
  }

  private callbackEntries(callback: Expression, call: Call, frame?: Frame): Entry[] {
    return entriesOf(this.flow.resolve(callback, frame), (each) =>
      this.flow.handTo(each, call, frame, this.needsArguments(each)),
    );
  }

  private getterSteps(frame: Frame): readonly Step[] {
    return this.getterMentionsIn(frame.function).flatMap((mention) =>
      this.flow
        .gettersRunBy(mention, frame)
        .map((into) => ({ at: mention, from: frame.function, into, repeats: false })),
    );
  }

  /** The members that may be getters. */
  private getterMentionsIn({ mentions }: FunctionSummary): Member[] {
    return mentions.filter(
      (each): each is Member =>
        each.kind === "member" && (this.index.isGetterName(each.name) || gettersRunBy(each, this.evaluator).length > 0),
    );
  }

  private needsArguments({ value }: Bound): boolean {
    return !this.fixed.ignoresArguments(value);
  }
}

function isSure({ isGuess, rivals }: Entry, ways: Ways): boolean {
  return rivals ? rivals.every((rival) => ways.has(rival)) : !isGuess;
}

function giveUpAmong(callees: readonly Bound[]): GiveUp | undefined {
  for (const { value } of callees) if (value.kind === "unknown" && value.gaveUp) return value.gaveUp;
  return undefined;
}

function entriesOf(callees: readonly Bound[], enter: (callee: Bound) => Frame[]): Entry[] {
  const all = callees.flatMap((callee) => enter(callee).map((into) => ({ into, guess: callee.guess })));
  const implementations = all.filter(({ guess }) => guess === "implementation").map(({ into }) => into);
  const overloadsOf = ({ function: { arity, owner } }: Frame): Frame[] | undefined =>
    arity &&
    all
      .map(({ into }) => into)
      .filter(({ function: other }) => other.arity && other.owner === owner && other.name !== undefined);
  return all.map(({ into, guess }) => {
    if (guess) return { into, isGuess: true, rivals: guess === "implementation" ? implementations : undefined };
    return {
      into,
      rivals: overloadsOf(into)?.filter(
        ({ function: other }) => other !== into.function && other.name === into.function.name,
      ),
    };
  });
}
