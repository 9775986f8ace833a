import { addTo, cachedWeakly, countEach, onlyOf } from "../../model/collections";
import { camelCase } from "../fields";
import {
  type Binding,
  type Call,
  calleeName,
  COMPUTED_KEY,
  type Expression,
  type Field,
  type FieldAssignment,
  type FileSummary,
  type Guard,
  guardsFrom,
  type Name,
  NULL,
  OPAQUE,
  variableOf,
} from "../summary";
import type { Span } from "../syntax";
import { provenanceOf } from "./provenance";
import { usualKey } from "./provider-inputs";
import type { Trace } from "./trace";

/** The keys that an object has on each path through the code. `undefined` means that it may have other keys too. */
type KeySets = readonly (readonly string[])[] | undefined;

/** A key that a statement sets, and the `if` statements around that statement, outermost first. */
interface Setting {
  readonly key: string;
  readonly statement: number;
  readonly conditions: readonly Guard[];
}

const NO_KEYS: KeySets = [[]];
const MAX_KEY_SETS = 256;
const MAX_DEPTH = 8;
/** A branch with one of these words may never get as far as the construction. */
const LEAVES = /\b(return|throw|raise|panic|continue|break|[eE]xit|Fatal\w*)\b/;

/**
 * The input keys that a construction gets on each path through the code. `undefined` if some keys are unknown, or there
 * is only one path.
 */
export function inputsOnEachBranch(call: Call, trace: Trace): KeySets {
  const reader = new KeyReader(trace);
  const inputs = call.args[trace.evaluator.language.leadingArguments + 1];
  if (call.spread && !inputs) return undefined;
  const named = call.named.filter(({ key }) => key !== "opts" && key !== "options");
  const sets = product([
    inputs ? reader.keysOf(inputs, call.owner.file, 0) : NO_KEYS,
    reader.keysOfFields(named, call.owner.file, 0),
  ]);
  return sets && sets.length > 1 ? sets.map((keys) => keys.map((key) => usualKey(camelCase(key)))) : undefined;
}

class KeyReader {
  constructor(private readonly trace: Trace) {}

  keysOf(object: Expression, file: FileSummary, depth: number): KeySets {
    if (depth > MAX_DEPTH) return undefined;
    const inner = (part: Expression): KeySets => this.keysOf(part, file, depth + 1);
    switch (object.kind) {
      case "literal":
        return object.value === null ? NO_KEYS : undefined;
      case "record":
        return product([this.keysOfFields(object.fields, file, depth), ...object.spreads.map(inner)]);
      case "either": {
        const options = object.isAnd ? [NULL, ...object.options.slice(1)] : object.options;
        return object.on && this.canDiffer(object.on) ? union(options.map(inner)) : undefined;
      }
      case "name":
        return this.keysOfVariable(object, file, depth);
      case "call":
        return this.keysOfResult(object, file, depth);
      default:
        return undefined;
    }
  }

  keysOfFields(fields: readonly Field[], file: FileSummary, depth: number): KeySets {
    return product(
      fields.map(({ key, value }) => {
        if (key === COMPUTED_KEY) return undefined;
        if (key === "**" || key === "args") return this.keysOf(value, file, depth + 1);
        return value === NULL ? NO_KEYS : this.mayBeNull(value, file) ? [[], [key]] : [[key]];
      }),
    );
  }

  private keysOfResult(call: Call, file: FileSummary, depth: number): KeySets {
    const { evaluator } = this.trace;
    const helper = onlyOf(this.trace.functionsCalledBy(call));
    if (helper) {
      const { values, guard } = helper.results;
      if (values.length > 1 && !(guard && this.canDiffer(guard.on))) return undefined;
      return union(values.map((value) => this.keysOf(value, helper.file, depth + 1)));
    }
    const result = onlyOf(evaluator.evaluate(call));
    if (result?.kind === "record") return this.keysOf(result, file, depth + 1);
    // A builder starts empty, and each method of its chain sets one key.
    const { root, methods } = chainOf(call);
    const start = methods.indexOf("builder");
    const keys = methods.slice(start + 1).filter((method) => method !== "build");
    if (start >= 0) return call.args.length > 0 && keys.length === 0 ? undefined : [keys];
    return methods.at(-1) === "build" ? product([this.keysOf(root, file, depth + 1), [keys]]) : undefined;
  }

  private keysOfVariable(use: Name, file: FileSummary, depth: number): KeySets {
    const binding = variableOf(use);
    if (!binding) return undefined;
    const changes = changesTo(binding, use, file);
    // Any other mention may change the object, or check that it has a key.
    if (mentionCountsIn(file).get(binding) !== changes.length + 1) return undefined;
    if (changes.some(({ keys }) => keys.includes(COMPUTED_KEY))) return undefined;
    // Python's front end also lists each assignment to a field among the variable's values.
    const values = binding.values.filter((value) => value.kind !== "record" || !value.spreads.includes(OPAQUE));
    const isReplaced = values.length === 2 && this.isSkippable(binding.guard, use);
    if (values.length > 1 && !isReplaced) return undefined;
    // A struct that is declared without a value starts empty.
    const initial = values.length === 0 ? NO_KEYS : union(values.map((value) => this.keysOf(value, file, depth + 1)));
    const settings = changes.flatMap(({ keys, statement, guard }) => {
      const conditions = guardsFrom(guard).filter((each) => this.isChoice(each, use));
      return keys.map((key) => ({ key, statement, conditions: conditions.toReversed() }));
    });
    return product([initial, keysSetBy(settings, file)]);
  }

  /** Whether a value is `c ? x : null`, or a variable that only one branch fills. */
  private mayBeNull(value: Expression, file: FileSummary): boolean {
    if (value.kind === "either") {
      // In `x ?? null`, the value is whatever `x` is.
      const isChoice = value.isAnd || (value.options.includes(NULL) && value.on !== value.options[0]);
      return isChoice && value.on !== undefined && this.canDiffer(value.on);
    }
    const binding = value.kind === "name" ? variableOf(value) : undefined;
    if (value.kind !== "name" || !binding || mentionCountsIn(file).get(binding) !== 1) return false;
    const given = onlyOf(binding.values.filter((each) => each !== NULL));
    if (given?.kind === "either" && this.mayBeNull(given, file)) return true;
    return given !== undefined && this.isSkippable(binding.guard, value);
  }

  /** Whether a guard is an `if` that has ended before an expression is used. */
  private isChoice({ branches, on }: Guard, use: Name): boolean {
    return branches !== undefined && branches.every(({ end }) => end <= use.start) && this.canDiffer(on);
  }

  private isSkippable(guard: Guard | undefined, use: Name): boolean {
    return guard !== undefined && this.isChoice(guard, use) && guard.branches?.some(isEmpty) === true;
  }

  /** A condition that is made of literals alone goes the same way in every run. */
  private canDiffer(condition: Expression): boolean {
    return provenanceOf(condition, this.trace).size > 0;
  }
}

/** The statements that set keys of a variable's object: by assignment, or by a builder's methods. */
function changesTo(
  binding: Binding,
  use: Name,
  file: FileSummary,
): (Pick<FieldAssignment, "statement" | "guard"> & { readonly keys: readonly string[] })[] {
  const assignments = file.fieldAssignments.filter(({ variable }) => variableOf(variable) === binding);
  const isBuilder = binding.values.some((value) => chainOf(value).methods.includes("builder"));
  // A chain's outermost call is listed last, so it ends up in the map and stands for the whole chain.
  const chains = new Map<Name, Call>();
  for (const call of isBuilder ? file.functions.flatMap(({ calls }) => calls) : []) {
    const { root } = chainOf(call);
    if (root.kind === "name" && root !== use && variableOf(root) === binding) chains.set(root, call);
  }
  return [
    ...assignments.map((each) => ({ ...each, keys: [each.key ?? COMPUTED_KEY] })),
    ...[...chains.values()].map((call) => ({ ...call, keys: chainOf(call).methods })),
  ];
}

function keysSetBy(settings: readonly Setting[], file: FileSummary): KeySets {
  const byCondition = new Map<Guard | undefined, Setting[]>();
  for (const setting of settings) addTo(byCondition, setting.conditions[0], setting);
  return product(
    [...byCondition].map(([condition, group]) => {
      if (!condition?.branches) return [group.map(({ key }) => key)];
      const inBranch = ({ start, end }: Span): Setting[] =>
        group
          .filter(({ statement }) => statement >= start && statement < end)
          .map((setting) => ({ ...setting, conditions: setting.conditions.slice(1) }));
      const leaves = ({ start, end }: Span): boolean => LEAVES.test(file.text.slice(start, end));
      // If a branch both sets keys and may exit early, the paths inside it are not told apart.
      const keysAfter = (branch: Span): KeySets => {
        const inner = inBranch(branch);
        if (!leaves(branch)) return keysSetBy(inner, file);
        return inner.length > 0 ? [inner.map(({ key }) => key)] : [];
      };
      return union(condition.branches.map(keysAfter));
    }),
  );
}

/** `a`, and the methods `b` and `c`, in `a.b().c()`. */
function chainOf(expression: Expression): { root: Expression; methods: string[] } {
  const methods: string[] = [];
  let root = expression;
  for (; root.kind === "call" && root.callee.kind === "member"; root = root.callee.object) {
    methods.unshift(calleeName(root) ?? "");
  }
  return { root, methods };
}

const mentionCountsIn = cachedWeakly(({ functions }: FileSummary) =>
  countEach(functions.flatMap(({ mentions }) => mentions.map((each) => each.kind === "name" && variableOf(each)))),
);

function isEmpty({ start, end }: Span): boolean {
  return start === end;
}

/** The keys where any one of the parts applies. */
function union(parts: readonly KeySets[]): KeySets {
  return parts.includes(undefined) ? undefined : parts.flatMap((sets) => sets ?? []);
}

/** The keys where all the parts apply. */
function product(parts: readonly KeySets[]): KeySets {
  let sets: (readonly string[])[] = [[]];
  for (const part of parts) {
    if (!part || sets.length * part.length > MAX_KEY_SETS) return undefined;
    sets = sets.flatMap((keys) => part.map((more) => [...keys, ...more]));
  }
  return sets;
}
