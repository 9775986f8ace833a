import { cached, flatMap } from "../../model/collections";
import { functionsRunBy } from "../callees";
import type { Evaluator, Language, ResourceClass, Workspace } from "../language";
import { givesOutput, instanceOfSdkType, memberOfOutput, memberOfResource } from "../sdk";
import type { Item, Name, Scope } from "../summary";
import {
  argumentFor,
  type Binding,
  type Call,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  type Member,
  trimmed,
} from "../summary";
import { CALLED, GAVE_UP, isGiveUp, MAX_PATH, MAX_VALUES, OUTPUT, step, UNKNOWN, type Value } from "../values";
import type { FrontEnd } from "../workspace";
import { Classes } from "./classes";
import { Names } from "./names";

/** Past this the evaluation gives up. It keeps the stack shallow, whatever the source. */
const MAX_DEPTH = 120;
/** Past this many values, those that are plain data are dropped. */
const MANY_VALUES = 32;
const GIVEN_UP = [GAVE_UP.limit];

/** Values that tell less than a declared type does. */
const VAGUE = new Set<Value["kind"]>(["unknown", "argument", "external"]);

/** String methods that leave a stringified Output recognisable. */
const KEEPS_TEXT = /^(to_?)?(lower|upper)(_?case|invariant)?$|^(trim|strip|replace(all)?)$/i;

/** Values that are taken to have any member, so a declaration of one outside their class has to be sought first. */
const HAS_ANY_MEMBER = new Set<Value["kind"]>(["external", "argument", "resource", "output"]);

/** What a call declares, and those of its callees that may be the program's own. */
interface Target {
  readonly resource: ResourceClass | undefined;
  readonly own: readonly Value[];
}

const NO_TARGET: Target = { resource: undefined, own: [] };

/** Works out what expressions of one language stand for, across files, by following bindings. It runs no code. */
export class SummaryEvaluator implements Evaluator {
  readonly language: Language;
  readonly classes: Classes;
  private readonly names: Names;
  private readonly known = new Map<object, readonly Value[]>();
  private readonly targets = new Map<Call, Target>();
  /** A key of `known` for one member of one record. */
  private readonly keyFor = cached((record: object) => cached((name: string) => ({ record, name })));
  private depth = 0;

  constructor(
    private readonly frontEnd: FrontEnd,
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
      case "import":
        return this.once(expression, () => this.names.imported(this.frontEnd.resolver.resolve(expression)));
      case "name":
        return this.names.lookUp(expression);
      case "member":
        // Members are many and cheap, and any cycle passes through something that is remembered.
        return this.nested(() => this.each(expression.object, (value) => this.memberOf(value, expression)));
      case "element":
        return this.once(expression, () => this.each(expression.of, (value) => this.elementOf(value, expression)));
      case "either":
        return this.once(expression, () => this.union(expression.options));
      case "instance":
        return this.once(expression, () => this.each(expression.type, (type) => this.instanceOf(type)));
      case "call":
        return this.once(expression, () => this.resultOf(expression));
    }
  }

  /** What a variable, field or result holds: what is assigned to it where that tells more, else its declared type. */
  valuesOf(binding: Binding): readonly Value[] {
    return this.once(binding, () => {
      const assigned = this.union(binding.values);
      const isVague = assigned.length === 0 || assigned.some(({ kind }) => VAGUE.has(kind));
      if (!binding.type || !isVague) return assigned.length > 0 ? assigned : UNKNOWN;
      const declared = this.each(binding.type, (type) => this.instanceOf(type));
      const isSdk = declared.length > 0 && declared.every(({ kind }) => kind === "output" || kind === "resource");
      return isSdk ? declared : [...assigned, ...declared];
    });
  }

  resourceOf(call: Call): ResourceClass | undefined {
    return this.targetOf(call).resource;
  }

  functionsRunBy(call: Call): readonly FunctionSummary[] {
    return flatMap(this.targetOf(call).own, (callee) => functionsRunBy(callee, this));
  }

  /** Every call is asked about several times. An answer is kept unless it may rest on one that is unfinished. */
  private targetOf(call: Call): Target {
    const known = this.targets.get(call);
    if (known) return known;
    const callees = this.evaluate(call.callee);
    const resource = call.callee.kind === "super" ? undefined : this.resourceAmong(callees, call);
    const own = callees.filter(({ kind }) => kind !== "external" && kind !== "unknown");
    const target = resource || own.length > 0 ? { resource, own: trimmed(own) } : NO_TARGET;
    if (this.depth === 0) this.targets.set(call, target);
    return target;
  }

  private resourceAmong(callees: readonly Value[], call: Call): ResourceClass | undefined {
    if (callees.length === 1) return this.resourceCalled(callees[0] as Value, call);
    const found = callees.map((callee) => this.resourceCalled(callee, call));
    const [first, ...others] = found.filter((resource) => resource !== undefined);
    // Wildcard imports can offer one class name from several packages.
    return first && others.some((other) => other.package !== first.package) ? { ...first, package: undefined } : first;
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
      const self = scope.wildcards.find((each) => each.kind === "self" && this.bindingsIn(each.class, name).length > 0);
      if (self) return self;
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
      case "record": {
        const field = value.fields.findLast(({ key }) => key === name);
        if (field) return this.once(field, () => this.evaluate(field.value));
        if (value.spreads.length === 0) return undefined;
        const inSpreads = (): readonly Value[] => this.union(value.spreads.map((object) => ({ ...member, object })));
        return this.once(this.keyFor(value)(name), inSpreads);
      }
      case "argument":
        return value.path.length < MAX_PATH ? [{ ...value, path: [...value.path, name] }] : UNKNOWN;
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

  private elementOf(value: Value, { takesKeys, position, key }: Item): readonly Value[] {
    // The items of a tuple have nothing in common, and its literal may not show them in their places.
    if (position !== undefined && !key) return UNKNOWN;
    if (takesKeys && value.kind === "record") return UNKNOWN;
    if (value.kind === "list") return this.union(value.items);
    if (value.kind === "record") return this.union(value.fields.map((field) => field.value));
    if (value.kind === "external") return step(value, CALLED);
    return value.kind === "output" ? OUTPUT : UNKNOWN;
  }

  private instanceOf(type: Value): readonly Value[] {
    if (type.kind === "class") return [{ kind: "object", class: type }];
    if (type.kind === "list")
      return [{ kind: "list", items: type.items.map((of) => ({ kind: "instance", type: of })) }];
    if (type.kind !== "external") return UNKNOWN;
    const symbol = this.language.sdkSymbol(type);
    return (symbol && instanceOfSdkType(symbol)) ?? step(type, CALLED);
  }

  private resultOf(call: Call): readonly Value[] {
    if (this.language.applyCallback(call, this)) return OUTPUT;
    const resource = this.resourceOf(call);
    // A component package may hold plain values as well as Outputs, so only its commonest members are trusted.
    if (resource?.package || resource?.kind === "read") {
      return [{ kind: "resource", declared: resource.package === "awsx" }];
    }
    return this.each(call.callee, (callee) => {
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
    });
  }

  private returnedBy(callee: FunctionSummary, call: Call): readonly Value[] {
    return flatMap(this.valuesOf(callee.results), (value): readonly Value[] => {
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
    return values.length === 1 ? map(values[0] as Value) : limited(flatMap(values, map));
  }

  union(expressions: readonly Expression[]): readonly Value[] {
    if (expressions.length === 1) return this.evaluate(expressions[0] as Expression);
    return limited(flatMap(expressions, (expression) => this.evaluate(expression)));
  }

  /** While a value is being computed it is unknown, which ends cycles. */
  private once(key: object, compute: () => readonly Value[]): readonly Value[] {
    let values = this.known.get(key);
    if (values) return values;
    if (this.depth >= MAX_DEPTH) return GIVEN_UP;
    this.known.set(key, UNKNOWN);
    this.known.set(key, (values = this.nested(compute)));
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
