import { addTo } from "../../model/collections";
import { functionsRunBy } from "../callees";
import type { Evaluator, ResourceClass } from "../language";
import {
  argumentFor,
  type Call,
  calleeName,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  type Member,
  type Parameter,
} from "../summary";
import type { Value } from "../values";
import type { SummaryEvaluator } from "./evaluator";

export interface ApplySite {
  readonly call: Call;
  readonly callback: Expression;
}

/** A call that declares a resource. */
export interface Made {
  readonly call: Call;
  readonly resource: ResourceClass;
}

interface SortedCalls {
  readonly sites: ApplySite[];
  readonly made: Made[];
  /** The calls that may run the program's own code, or pass it to an `apply` or to a library's loop. */
  readonly leading: Call[];
  readonly callers: Map<FunctionSummary, Call[]>;
}

/** Classifies every call in a single pass, since each pass over a large program is limited by memory access. */
export function sortCalls(functions: readonly FunctionSummary[], evaluator: SummaryEvaluator): SortedCalls {
  const sorted: SortedCalls = { sites: [], made: [], leading: [], callers: new Map() };
  const sort = (call: Call): void => {
    const callback = evaluator.language.applyCallback(call, evaluator);
    if (callback) sorted.sites.push({ call, callback });
    const callees = evaluator.evaluate(call.callee);
    const resource = evaluator.resourceAmong(callees, call);
    if (resource) sorted.made.push({ call, resource });
    const handsOn = callback || evaluator.language.callers.each.has(calleeName(call) ?? "");
    if (!handsOn && callees.every(isOutside)) return;
    sorted.leading.push(call);
    for (const callee of callees) for (const run of functionsRunBy(callee, evaluator)) addTo(sorted.callers, run, call);
  };
  for (const { calls } of functions) calls.forEach(sort);
  return sorted;
}

function isOutside({ kind }: Value): boolean {
  return kind === "external" || kind === "unknown";
}

/** The calls whose callee ends in a name that `isWanted` accepts. */
export function callsNamed(files: readonly FileSummary[], isWanted: (name: string) => boolean): readonly Call[] {
  const functions = files.flatMap((file) => (file.calleeNames.some(isWanted) ? file.functions : []));
  return functions.flatMap(({ calls }) => calls.filter((call) => isWanted(calleeName(call) ?? "")));
}

/** Who calls what, among some functions. */
export class CallIndex {
  private readerIndex?: Map<FunctionSummary, FunctionSummary[]>;
  private getterNames?: ReadonlySet<string | undefined>;
  private handOffIndex?: Map<FunctionSummary, Call[]>;

  /** `calls` need only be those that may run the program's own code, or hand it to an `apply` or a library. */
  constructor(
    private readonly evaluator: Evaluator,
    private readonly functions: readonly FunctionSummary[],
    private readonly calls: readonly Call[],
    private callerIndex?: ReadonlyMap<FunctionSummary, readonly Call[]>,
  ) {}

  callersOf(callee: FunctionSummary): readonly Call[] {
    this.callerIndex ??= indexOf(this.calls, (call) => this.evaluator.functionsRunBy(call));
    return this.callerIndex.get(callee) ?? [];
  }

  /** The functions that call a function or, if it is a getter, read it. */
  usersOf(used: FunctionSummary): readonly FunctionSummary[] {
    if (!used.isGetter) return this.callersOf(used).map(({ owner }) => owner);
    this.readerIndex ??= this.indexReaders();
    return this.readerIndex.get(used) ?? [];
  }

  /** Whether any getter that calls something has this name, so that reading such a member may run code. */
  isGetterName(name: string): boolean {
    this.getterNames ??= new Set(
      this.functions.filter((code) => code.isGetter && code.calls.length > 0).map((code) => code.name),
    );
    return this.getterNames.has(name);
  }

  private indexReaders(): Map<FunctionSummary, FunctionSummary[]> {
    const index = new Map<FunctionSummary, FunctionSummary[]>();
    const files = new Set(this.functions.filter(({ calls }) => calls.length > 0).map(({ file }) => file));
    for (const reader of [...files].flatMap((file) => file.functions)) {
      for (const mention of reader.mentions) {
        if (mention.kind !== "member") continue;
        for (const getter of gettersRunBy(mention, this.evaluator)) addTo(index, getter, reader);
      }
    }
    return index;
  }

  /** What the known callers pass for a parameter. */
  argumentsFor(parameter: Parameter): Expression[] {
    return this.callersOf(parameter.owner).flatMap((call) => argumentFor(call, parameter) ?? []);
  }

  /** The `apply` calls, and the library calls such as `map`, that a function is handed to. */
  handOffsOf(callback: FunctionSummary): readonly Call[] {
    const { language } = this.evaluator;
    this.handOffIndex ??= indexOf(this.calls, (call) => {
      const applied = language.applyCallback(call, this.evaluator);
      const handed = applied ? [applied] : language.callers.each.has(calleeName(call) ?? "") ? call.args : [];
      const values = handed.flatMap((each) => this.evaluator.evaluate(each));
      return values.flatMap((value) => functionsRunBy(value, this.evaluator));
    });
    return this.handOffIndex.get(callback) ?? [];
  }
}

function indexOf(
  calls: readonly Call[],
  targets: (call: Call) => readonly FunctionSummary[],
): Map<FunctionSummary, Call[]> {
  const index = new Map<FunctionSummary, Call[]>();
  for (const call of calls) for (const target of targets(call)) addTo(index, target, call);
  return index;
}

/** The getters that reading a member runs. */
export function gettersRunBy({ object, name }: Member, evaluator: Evaluator): readonly FunctionSummary[] {
  return evaluator
    .evaluate(object)
    .flatMap((value) =>
      value.kind === "object" || value.kind === "class" ? evaluator.classes.getters(value, name) : [],
    );
}
