import { addTo, cached, closure } from "../../model/collections";
import type { AwaitedOutput, Construction } from "../../model/source";
import { functionsRunBy } from "../callees";
import {
  argumentFor,
  type Call,
  calleeName,
  type Expression,
  type FunctionSummary,
  type Guard,
  lastName,
  type Wait,
} from "../summary";
import { CreationSearch } from "./creation";
import { isTest } from "./implementations";
import { type OutputPromises, outputPromises } from "./output-promises";
import type { AnalysedProgram } from "./program";

/** Library calls that run a callback once their receiver has settled. */
const CONTINUES = /^(then((Accept|Apply|Compose|Run)(Async)?)?|whenComplete|ContinueWith|add_done_callback)$/;
/** Library calls and members that give a promise which waits for their receiver or their arguments. */
const HANDS_ON =
  /^(all(Settled|Of)?|catch|finally|map|promise|gather|get|wait(_for)?|shield|ensure_future|create_task|Select|WhenAll|WaitAsync|ConfigureAwait|GetAwaiter|Task)$/;

const MAX_DEPTH = 40;
const MAX_OUTPUTS = 20;
const MAX_EXPRESSIONS = 2000;
/** A resource is listed under at most this many of the waits before it, so that a long function takes linear space. */
const MAX_WAITS = 20;

type Found = AwaitedOutput & { readonly creates: Construction[] };

/** An Output that is waited for, and the chain of helper calls that leads to the wait. */
interface Pending {
  readonly output: Expression;
  readonly via: readonly Call[];
  /** The finding in a helper that already reports this wait. Callers only add to that finding's resources. */
  readonly reportedAs?: Found;
}

/** A reported wait that delays a function's calls, starting at the call with index `from`. */
interface Hold {
  readonly found: Found;
  readonly from: number;
  /** A condition around the wait that previews skip. The wait delays no call outside that condition. */
  readonly within?: Guard;
}

/**
 * A function's findings and, for its callers, the Outputs that are waited for when it is called and when its result is
 * awaited.
 */
interface Outcome {
  readonly found: AwaitedOutput[];
  readonly onCall: Pending[];
  readonly onResult: Pending[];
  readonly holds: Hold[];
}

/** The places that wait for an Output which a preview may not know, and after which a resource is created. */
export function awaitedOutputs(program: AnalysedProgram): AwaitedOutput[] {
  const promises = outputPromises(program);
  if (promises.size === 0) return [];
  const search = new WaitSearch(program, promises);
  // Resources that an `apply` callback creates are reported by `resource-in-apply` instead.
  const outsideCallbacks = program.functions.filter((code) => !program.runByCallbacks.has(code));
  // Waiting is how a unit test reads an Output, and no preview runs the test.
  const isUnitTest = (code: FunctionSummary): boolean => isTest(code.file) && !program.isReachable(code);
  return outsideCallbacks.flatMap((code) => (isUnitTest(code) ? [] : search.outcomeOf(code).found));
}

class WaitSearch {
  private readonly outcomes = new Map<FunctionSummary, Outcome>();
  private depth = 0;

  constructor(
    private readonly program: AnalysedProgram,
    private readonly promises: OutputPromises,
  ) {}

  outcomeOf(code: FunctionSummary): Outcome {
    const known = this.outcomes.get(code);
    const outcome: Outcome = { found: [], onCall: [], onResult: [], holds: [] };
    if (known || this.depth > MAX_DEPTH) return known ?? outcome;
    this.outcomes.set(code, outcome);
    this.depth++;
    for (const wait of code.waits ?? []) this.judge(wait, this.promisedBy([wait.on]), code, outcome);
    code.calls.forEach((call, position) => this.judgeCall(call, position, outcome));
    const returned = this.promisedBy(code.results.values);
    outcome.onResult.push(...returned.filter(({ reportedAs }) => reportedAs || outcome.found.length === 0));
    this.listHeldUp(code, outcome.holds);
    this.depth--;
    return outcome;
  }

  private judgeCall(call: Call, position: number, outcome: Outcome): void {
    const name = calleeName(call) ?? "";
    const wait = { ...call, on: call, callsBefore: position + 1, blocks: true };
    if (CONTINUES.test(name)) {
      const pending = this.promisedBy(call.callee.kind === "member" ? [call.callee.object] : []);
      const created = pending.length > 0 ? (this.createdIn(call.owner).get(call) ?? []) : [];
      const reported = [...pending, ...this.report(wait, pending, created[0], call.owner, outcome)];
      for (const { creates } of findingsBehind(reported)) for (const each of created) creates.push(each);
      return;
    }
    const blocks = this.program.evaluator.language.waiting.blocks.includes(name);
    const own = this.inHelpers(call, "onCall");
    this.judge(
      wait,
      own ?? (blocks ? this.promisedBy([call, ...this.program.trace.operandsOf(call)]) : []),
      call.owner,
      outcome,
    );
  }

  private judge(wait: Wait, pending: readonly Pending[], code: FunctionSummary, outcome: Outcome): void {
    if (pending.length === 0) return;
    // If previews skip the branch that waits, the wait does not delay code outside that branch.
    const skipped = guardsOf(wait).find(({ on }) => this.asksForPreview(on));
    const next = this.nextCreatingCalls(code)[wait.callsBefore];
    const left =
      next && (!skipped || guardsOf(next).includes(skipped))
        ? [
            ...pending.filter(({ reportedAs }) => reportedAs),
            ...this.report(wait, pending, this.createdIn(code).get(next)?.[0], code, outcome),
          ]
        : pending;
    for (const found of findingsBehind(left)) outcome.holds.push({ found, from: wait.callsBefore, within: skipped });
    if (!skipped) (wait.blocks ? outcome.onCall : outcome.onResult).push(...left);
  }

  private listHeldUp(code: FunctionSummary, holds: Hold[]): void {
    holds.sort((a, b) => a.from - b.from);
    holds.forEach(({ found, from, within }, index) => {
      const later = code.calls.slice(from, holds[index + MAX_WAITS]?.from);
      for (const call of later.filter((each) => !within || guardsOf(each).includes(within))) {
        for (const each of this.createdIn(code).get(call) ?? []) found.creates.push(each);
      }
    });
  }

  /**
   * Reports the wait if its Output may be unknown and a resource follows. Returns that Output linked to the finding, or
   * an empty list.
   */
  private report(
    wait: Wait,
    pending: readonly Pending[],
    created: Construction | undefined,
    { file }: FunctionSummary,
    outcome: Outcome,
  ): Pending[] {
    const unknown = created && pending.find((each) => !each.reportedAs && this.mayBeUnknown(each));
    if (!unknown) return [];
    const location = this.program.workspace.file(file.path).locate(wait, wait.statement);
    const found = { language: file.language, location, created, creates: [] };
    outcome.found.push(found);
    return [{ ...unknown, reportedAs: found }];
  }

  /** The Outputs that have to be known before these promises settle. */
  private promisedBy(expressions: readonly Expression[]): Pending[] {
    const { trace } = this.program;
    const pending: Pending[] = [];
    const behind = (each: Expression): readonly Expression[] => {
      const outputs = [each, ...trace.bindingsOf(each)].flatMap((key) => this.promises.get(key) ?? []);
      const inHelpers = each.kind === "call" ? this.inHelpers(each, "onResult") : undefined;
      pending.push(...outputs.map((output) => ({ output, via: [] })), ...(inHelpers ?? []));
      if (each.kind === "function") pending.push(...foremost(this.outcomeOf(each).onResult));
      if (outputs.length > 0 || inHelpers) return [];
      if (each.kind === "call") {
        const name = calleeName(each) ?? "";
        return HANDS_ON.test(name) || CONTINUES.test(name) ? trace.operandsOf(each) : [];
      }
      if (each.kind === "list") return each.items;
      return each.kind === "member" && HANDS_ON.test(each.name) ? [each.object] : (trace.aliasesOf(each) ?? []);
    };
    closure<Expression>({ kind: "either", options: expressions }, behind, MAX_EXPRESSIONS);
    return foremost(pending);
  }

  /** The Outputs that the called helpers wait for, or `undefined` if the call is to a library. */
  private inHelpers(call: Call, when: "onCall" | "onResult"): Pending[] | undefined {
    const helpers = this.helpersOf(call);
    if (helpers.length === 0) return undefined;
    const pending = foremost(helpers.flatMap((helper) => this.outcomeOf(helper)[when]));
    return pending.map((each) => ({ ...each, via: [...each.via, call] }));
  }

  /** Config, stack references, reads and invokes are known in a preview, unless a managed resource feeds them. */
  private mayBeUnknown({ output, via }: Pending): boolean {
    const { evaluator, trace } = this.program;
    // One helper may unwrap a stack reference for this caller, and a new resource's ID for another.
    const passed = new Map<Expression, Expression | undefined>(
      via.flatMap((call) =>
        this.helpersOf(call).flatMap(({ parameters }) =>
          parameters.map((each) => [each, argumentFor(call, each)] as const),
        ),
      ),
    );
    const behind = (each: Expression): readonly Expression[] => {
      const argument = passed.get(each);
      if (argument) return [argument];
      // The result of an `apply` is known whenever its input is, so the callback is not followed.
      return each.kind === "function" ? [] : (trace.aliasesOf(each) ?? trace.partsOf(each));
    };
    return closure(output, behind, MAX_EXPRESSIONS).some((each) => {
      if (each.kind === "call") return /^(resource|component)$/.test(evaluator.resourceOf(each)?.kind ?? "");
      // A library's function may be given any Output.
      const isOpen = each.kind === "parameter" && each.owner.name !== undefined && behind(each).length === 0;
      return isOpen && !/ctx|context|config|ref/i.test(each.name ?? "");
    });
  }

  private readonly asksForPreview = cached((condition: Expression): boolean => {
    const sources = this.program.trace.sourcesOf(condition);
    return sources.some((each) => /dry_?run/i.test(lastName(each.kind === "call" ? each.callee : each) ?? ""));
  });

  private helpersOf({ callee }: Call): FunctionSummary[] {
    const { evaluator } = this.program;
    return evaluator.evaluate(callee).flatMap((value) => functionsRunBy(value, evaluator));
  }

  /**
   * The resources that each of a function's calls creates, directly or through its callee or a callback, nearest first.
   */
  private readonly createdIn = cached(({ calls }: FunctionSummary) => {
    const { evaluator, index, files, constructions } = this.program;
    const { each, once } = evaluator.language.callers;
    const sites = calls.flatMap((call) => {
      const name = calleeName(call) ?? "";
      const callbacks = each.has(name) || once.has(name) || CONTINUES.test(name) ? call.args : [];
      return [call.callee, ...callbacks].map((callback) => ({ call, callback }));
    });
    const creations = new CreationSearch(evaluator, index, files).search(sites);
    const created = new Map<Call, Construction[]>();
    const add = (call: Call, made: Call): void => {
      const construction = constructions.get(made);
      if (construction) addTo(created, call, construction);
    };
    for (const call of calls) add(call, call);
    for (const [{ call }, { call: nearest, all }] of creations) {
      const at = all.findIndex((each) => each.call === nearest);
      add(call, nearest);
      for (const each of all.filter((_, index) => index !== at)) add(call, each.call);
    }
    return created;
  });

  /** For each of a function's calls: the first from there on that creates a resource. */
  private readonly nextCreatingCalls = cached((code: FunctionSummary) => {
    let next: Call | undefined;
    return [...code.calls]
      .reverse()
      .map((call) => (next = this.createdIn(code).get(call) ? call : next))
      .reverse();
  });
}

/** Puts the Outputs that are not yet reported first, and keeps at most `MAX_OUTPUTS`. */
function foremost(pending: readonly Pending[]): Pending[] {
  const [open, reported] = [pending.filter((each) => !each.reportedAs), pending.filter((each) => each.reportedAs)];
  return [...open, ...reported].slice(0, MAX_OUTPUTS);
}

function findingsBehind(pending: readonly Pending[]): Set<Found> {
  return new Set(pending.flatMap(({ reportedAs }) => reportedAs ?? []));
}

function guardsOf({ guard }: { readonly guard?: Guard }): Guard[] {
  return guard ? closure(guard, ({ outer }) => (outer ? [outer] : []), MAX_DEPTH) : [];
}
