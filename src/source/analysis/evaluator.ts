import { cached } from "../../model/collections";
import { functionsRunBy } from "../callees";
import type { Evaluator, Language, ResourceClass, Workspace } from "../language";
import { givesOutput, instanceOfSdkType, memberOfOutput, memberOfResource } from "../sdk";
import type { Import, Item, Name, RecordLiteral, Scope } from "../summary";
import {
  argumentFor,
  type Binding,
  type Call,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  type Member,
} from "../summary";
import { CALLED, GAVE_UP, isGiveUp, MAX_PATH, MAX_VALUES, OUTPUT, step, surely, UNKNOWN, type Value } from "../values";
import type { ProgramFrontEnd } from "../workspace";
import { Classes } from "./classes";
import { Names } from "./names";

/** Past this the evaluation gives up. It keeps the stack shallow, whatever the source. */
const MAX_DEPTH = 120;
/** Past this many values, those that are plain data are dropped. */
const MANY_VALUES = 32;
const RESOURCE: readonly Value[] = [{ kind: "resource", declared: false }];
const DECLARED_RESOURCE: readonly Value[] = [{ kind: "resource", declared: true }];
const GIVEN_UP = [GAVE_UP.limit];

/** Kinds of value that are less informative than a declared type. */
const VAGUE = new Set<Value["kind"]>(["unknown", "argument", "external"]);

/** String methods that leave a stringified Output recognisable. */
const KEEPS_TEXT = /^(to_?)?(lower|upper)(_?case|invariant)?$|^(trim|strip|replace(all)?)$/i;

/**
 * Kinds of value on which every member lookup succeeds. A member declared outside its class must therefore be looked up
 * first.
 */
const HAS_ANY_MEMBER = new Set<Value["kind"]>(["external", "argument", "resource", "output"]);

type Remembered = Import | Item | Call | Extract<Expression, { kind: "either" | "instance" }>;

/** Works out what expressions of one language stand for, across files, by following bindings. It runs no code. */
export class SummaryEvaluator implements Evaluator {
  readonly language: Language;
  readonly classes: Classes;
  private readonly names: Names;
  private readonly known = new Map<object, readonly Value[]>();
  /** A key of `known` for one member of one record. */
  private readonly keyFor = cached((record: object) => cached((name: string) => ({ record, name })));
  private depth = 0;

  constructor(
    readonly frontEnd: ProgramFrontEnd,
    workspace: Workspace,
    files: readonly FileSummary[],
  ) {
    this.language = frontEnd.language;
    this.names = new Names(this, frontEnd.resolver, workspace);
    this.classes = new Classes(this, files);
  }

  evaluate(expression: Expression): readonly Value[] {
    switch (expression.kind) {
      case "function":
      case "class":
      case "record":
      case "list":
      case "literal":
      case "text":
        return [expression];
      case "opaque":
        return UNKNOWN;
      case "parameter":
        return [{ kind: "argument", parameter: expression, path: [] }];
      case "self":
        return [{ kind: "object", class: expression.class, orSubclass: true }];
      case "super":
        return this.classes.basesOf(expression.class);
      case "name":
        return this.names.lookUp(expression);
      case "member":
        return this.valuesOfMember(expression);
      default:
        return this.known.get(expression) ?? this.once(expression, this.compute);
    }
  }

  private readonly compute = (expression: Remembered): readonly Value[] => {
    switch (expression.kind) {
      case "import":
        return this.names.imported(this.frontEnd.resolver.resolve(expression, this.frontEnd.program));
      case "element":
        return this.each(expression.of, (value) => this.elementOf(value, expression));
      case "either":
        return this.union(expression.options);
      case "instance":
        return this.each(expression.type, this.instanceOf);
      case "call":
        return this.resultOf(expression);
    }
  };

  /**
   * Not cached: members are many and cheap to evaluate, and every cycle passes through some other expression that is
   * cached.
   */
  private valuesOfMember(member: Member): readonly Value[] {
    if (this.depth >= MAX_DEPTH) return GIVEN_UP;
    this.depth++;
    const objects = this.evaluate(member.object);
    const values =
      objects.length === 1 ? this.memberOf(objects[0] as Value, member) : this.memberOfEach(objects, member);
    this.depth--;
    return values;
  }

  private memberOfEach(objects: readonly Value[], member: Member): readonly Value[] {
    return limited(objects.flatMap((object) => this.memberOf(object, member)));
  }

  /**
   * The values of a variable, field or result: the assigned values if they are more informative, otherwise its declared
   * type.
   */
  valuesOf(binding: Binding): readonly Value[] {
    return this.known.get(binding) ?? this.once(binding, this.heldBy);
  }

  private readonly heldBy = ({ values, type }: Binding): readonly Value[] => {
    const assigned = this.union(values);
    if (!type) return assigned.length > 0 ? assigned : UNKNOWN;
    if (assigned.length > 0 && !assigned.some(({ kind }) => VAGUE.has(kind))) return assigned;
    const declared = this.each(type, this.instanceOf);
    return surely(declared, ({ kind }) => kind === "output" || kind === "resource")
      ? declared
      : assigned.concat(declared);
  };

  resourceOf(call: Call): ResourceClass | undefined {
    return this.resourceAmong(this.evaluate(call.callee), call);
  }

  functionsRunBy(call: Call): readonly FunctionSummary[] {
    return this.evaluate(call.callee).flatMap((callee) => functionsRunBy(callee, this));
  }

  /** `resourceOf` for a call whose callee has been evaluated. */
  resourceAmong(callees: readonly Value[], call: Call): ResourceClass | undefined {
    if (call.callee.kind === "super") return undefined;
    if (callees.length === 1) return this.resourceCalled(callees[0] as Value, call);
    let first: ResourceClass | undefined;
    for (const callee of callees) {
      const resource = this.resourceCalled(callee, call);
      first ??= resource;
      // Wildcard imports can offer one class name from several packages.
      if (first && resource && resource.package !== first.package) return { ...first, package: undefined };
    }
    return first;
  }

  memberOf(value: Value, member: Member): readonly Value[] {
    const { resolver } = this.frontEnd;
    if (HAS_ANY_MEMBER.has(value.kind)) {
      return resolver.outsideMember?.(value, member, this) ?? this.findMember(value, member) ?? UNKNOWN;
    }
    const found = this.findMember(value, member) ?? resolver.outsideMember?.(value, member, this);
    return (
      found ?? (value.kind === "object" && this.classes.inheritsOutput(value.class, member.name) ? OUTPUT : UNKNOWN)
    );
  }

  /** The variables or fields that a name or a member stands for. */
  bindingsOf(place: Name | Member): readonly Binding[] {
    if (place.kind === "name") return this.names.bindingsOf(place);
    return this.evaluate(place.object).flatMap((object) => this.bindingsIn(object, place.name));
  }

  bindingsIn(holder: Value, name: string): readonly Binding[] {
    if (holder.kind === "module") return this.names.bindingsIn(holder.module, name);
    return holder.kind === "class" || holder.kind === "object" ? this.classes.bindings(holder, name) : [];
  }

  /** The `this` that a bare name is a member of. */
  implicitSelf({ name, scope: innermost }: Name): Expression | undefined {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      for (const each of scope.wildcards) {
        if (each.kind === "self" && this.bindingsIn(each.class, name).length > 0) return each;
      }
    }
    return undefined;
  }

  resourceCalled(callee: Value, call: Call): ResourceClass | undefined {
    if (callee.kind === "class") return this.classes.resourceClass(callee);
    if (callee.kind === "function") return this.language.resourceMadeBy?.(callee, this);
    return callee.kind === "external" ? this.language.resourceOf(callee, call, this) : undefined;
  }

  private findMember(value: Value, member: Member): readonly Value[] | undefined {
    const { name } = member;
    switch (value.kind) {
      case "module":
        return this.names.inModule(value.module, name);
      case "external":
        return step(value, name);
      case "class":
      case "object":
        return this.classes.member(value, name);
      case "record":
        return this.inRecord(value, member);
      case "argument":
        return value.path.length < MAX_PATH
          ? [{ kind: "argument", parameter: value.parameter, path: value.path.concat(name) }]
          : UNKNOWN;
      case "resource":
        return memberOfResource(value, name);
      case "output":
        return memberOfOutput(name);
      case "text":
        return KEEPS_TEXT.test(name) ? [value] : undefined;
      default:
        return undefined;
    }
  }

  private inRecord(record: RecordLiteral, member: Member): readonly Value[] | undefined {
    const field = record.fields.findLast(({ key }) => key === member.name);
    if (field) return this.known.get(field) ?? this.once(field, () => this.evaluate(field.value));
    if (record.spreads.length === 0) return undefined;
    const key = this.keyFor(record)(member.name);
    const inSpreads = (): readonly Value[] => this.union(record.spreads.map((object) => ({ ...member, object })));
    return this.known.get(key) ?? this.once(key, inSpreads);
  }

  private elementOf(value: Value, { takesKeys, position, key }: Item): readonly Value[] {
    // A tuple's items are unrelated to each other, and its literal may not show which item has which index.
    if (position !== undefined && !key) return UNKNOWN;
    if (takesKeys && value.kind === "record") return UNKNOWN;
    if (value.kind === "list") return this.union(value.items);
    if (value.kind === "record") return this.union(value.fields.map((field) => field.value));
    if (value.kind === "external") return step(value, CALLED);
    return value.kind === "output" ? OUTPUT : UNKNOWN;
  }

  private readonly instanceOf = (type: Value): readonly Value[] => {
    if (type.kind === "class") return [{ kind: "object", class: type }];
    if (type.kind === "list")
      return [{ kind: "list", items: type.items.map((of) => ({ kind: "instance", type: of })) }];
    if (type.kind !== "external") return UNKNOWN;
    const symbol = this.language.sdkSymbol(type);
    return (symbol && instanceOfSdkType(symbol)) ?? step(type, CALLED);
  };

  private resultOf(call: Call): readonly Value[] {
    if (this.language.applyCallback(call, this)) return OUTPUT;
    const callees = this.evaluate(call.callee);
    const resource = this.resourceAmong(callees, call);
    // A component package may hold plain values as well as Outputs, so only its commonest members are trusted.
    if (resource?.package || resource?.kind === "read") {
      return resource.package === "awsx" ? DECLARED_RESOURCE : RESOURCE;
    }
    const results = callees.flatMap((callee) => this.resultOfCalling(callee, call));
    return callees.length === 1 ? results : limited(results);
  }

  private resultOfCalling(callee: Value, call: Call): readonly Value[] {
    switch (callee.kind) {
      case "function":
        return this.returnedBy(callee, call);
      case "closure":
        return this.returnedBy(callee.function, call);
      case "class":
        return [{ kind: "object", class: callee, madeBy: call }];
      case "output":
      case "text":
        return [callee];
      case "external": {
        const symbol = this.language.sdkSymbol(callee);
        const special = this.language.resultOf?.(callee, call, this);
        return special ?? (symbol && givesOutput(symbol) ? OUTPUT : step(callee, CALLED));
      }
      default:
        return UNKNOWN;
    }
  }

  private returnedBy(callee: FunctionSummary, call: Call): readonly Value[] {
    return this.valuesOf(callee.results).flatMap((value): readonly Value[] => {
      if (value.kind === "function" && value.parent === callee) {
        return [{ kind: "closure", function: value, madeBy: call }];
      }
      if (value.kind !== "argument" || value.parameter.owner !== callee) return [value];
      const argument = value.path.length === 0 && argumentFor(call, value.parameter);
      return argument ? this.evaluate(argument) : UNKNOWN;
    });
  }

  private each(expression: Expression, map: (value: Value) => readonly Value[]): readonly Value[] {
    const values = this.evaluate(expression);
    return values.length === 1 ? map(values[0] as Value) : limited(values.flatMap(map));
  }

  union(expressions: readonly Expression[]): readonly Value[] {
    if (expressions.length === 1) return this.evaluate(expressions[0] as Expression);
    const values: Value[] = [];
    for (const expression of expressions) for (const value of this.evaluate(expression)) values.push(value);
    return limited(values);
  }

  /** Computes a value and caches it. During the computation the cache holds `UNKNOWN`, which breaks cycles. */
  private once<Key extends object>(key: Key, compute: (key: Key) => readonly Value[]): readonly Value[] {
    if (this.depth >= MAX_DEPTH) return GIVEN_UP;
    this.known.set(key, UNKNOWN);
    this.depth++;
    const values = compute(key);
    this.depth--;
    this.known.set(key, values);
    return values;
  }

  nested(compute: () => readonly Value[]): readonly Value[] {
    if (this.depth >= MAX_DEPTH) return GIVEN_UP;
    this.depth++;
    const values = compute();
    this.depth--;
    return values;
  }
}

function limited(values: readonly Value[]): readonly Value[] {
  if (values.length < 2) return values;
  const distinct = [...new Set(values)];
  if (distinct.length <= MANY_VALUES) return distinct;
  const kept = distinct.filter((value, position) => position < MANY_VALUES || !isData(value));
  if (kept.length > MAX_VALUES) return [...kept.slice(0, MAX_VALUES), ...GIVEN_UP];
  return kept.length < distinct.length ? [...kept, ...UNKNOWN] : kept;
}

function isData(value: Value): boolean {
  if (value.kind === "record")
    return value.spreads.length === 0 && value.fields.every((field) => field.value.kind === "literal");
  if (value.kind === "external") return value.path.includes(CALLED);
  return !isGiveUp(value) && /^(literal|text|output|resource|unknown|argument)$/.test(value.kind);
}
