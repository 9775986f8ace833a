import { addTo, flatMap } from "../../model/collections";
import { functionsRunBy } from "../callees";
import type { Evaluator } from "../language";
import {
  argumentFor,
  type Call,
  calleeName,
  type Expression,
  type FunctionSummary,
  type Member,
  type Parameter,
} from "../summary";

export interface ApplySite {
  readonly call: Call;
  readonly callback: Expression;
}

export function applySitesAmong(calls: readonly Call[], evaluator: Evaluator): ApplySite[] {
  const sites: ApplySite[] = [];
  for (const call of calls) {
    const callback = evaluator.language.applyCallback(call, evaluator);
    if (callback) sites.push({ call, callback });
  }
  return sites;
}

/** Who calls what, among some calls. */
export class CallIndex {
  private callerIndex?: Map<FunctionSummary, Call[]>;
  private readerIndex?: Map<FunctionSummary, FunctionSummary[]>;
  private getterNames?: ReadonlySet<string | undefined>;
  private handOffIndex?: Map<FunctionSummary, Call[]>;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly calls: readonly Call[],
  ) {}

  callersOf(callee: FunctionSummary): readonly Call[] {
    this.callerIndex ??= this.index((call) => this.evaluator.functionsRunBy(call));
    return this.callerIndex.get(callee) ?? [];
  }

  /** The functions that call a function or, if it is a getter, read it. */
  usersOf(used: FunctionSummary): readonly FunctionSummary[] {
    if (!used.isGetter) return this.callersOf(used).map(({ owner }) => owner);
    this.readerIndex ??= this.indexReaders();
    return this.readerIndex.get(used) ?? [];
  }

  /** Whether any getter has this name, so that reading such a member may run code. */
  isGetterName(name: string): boolean {
    this.getterNames ??= new Set(this.calls.filter(({ owner }) => owner.isGetter).map(({ owner }) => owner.name));
    return this.getterNames.has(name);
  }

  private indexReaders(): Map<FunctionSummary, FunctionSummary[]> {
    const index = new Map<FunctionSummary, FunctionSummary[]>();
    const files = new Set(this.calls.map(({ owner }) => owner.file));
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
    this.handOffIndex ??= this.index((call) => {
      const applied = language.applyCallback(call, this.evaluator);
      const handed = applied ? [applied] : language.callers.each.has(calleeName(call) ?? "") ? call.args : [];
      const values = flatMap(handed, (each) => this.evaluator.evaluate(each));
      return flatMap(values, (value) => functionsRunBy(value, this.evaluator));
    });
    return this.handOffIndex.get(callback) ?? [];
  }

  private index(targets: (call: Call) => readonly FunctionSummary[]): Map<FunctionSummary, Call[]> {
    const index = new Map<FunctionSummary, Call[]>();
    for (const call of this.calls) for (const target of targets(call)) addTo(index, target, call);
    return index;
  }
}

/** The getters that reading a member runs. */
export function gettersRunBy({ object, name }: Member, evaluator: Evaluator): readonly FunctionSummary[] {
  return flatMap(evaluator.evaluate(object), (value) =>
    value.kind === "object" || value.kind === "class" ? evaluator.classes.getters(value, name) : [],
  );
}
