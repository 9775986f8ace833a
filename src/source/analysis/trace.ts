import { addTo, cached, closure, once } from "../../model/collections";
import { functionsRunBy } from "../callees";
import { CORE } from "../sdk";
import {
  argumentFor,
  type Binding,
  type Call,
  calleeName,
  COMPUTED_KEY,
  type Expression,
  type FileSummary,
  type FunctionSummary,
  type Item,
  lastName,
  type Member,
  NULL,
  OPAQUE,
  type Parameter,
  type RecordLiteral,
} from "../summary";
import { CALLED, surely, type Value } from "../values";
import { type CallIndex, callsNamed } from "./calls";
import { entryOf, mayWrite, writesBy } from "./containers";
import type { SummaryEvaluator } from "./evaluator";

/** Past these limits a value's remaining sources are `OPAQUE`, which every caller treats as "could be anything". */
const MAX_SOURCES = 2000;
const MAX_DEPTH = 40;
/** The most aliases of an object that a write to it is recorded for. */
const MAX_NAMES = 50;

/** The core SDK's functions that give their one argument in another type. */
const CONVERSION = /^(id|string(ptr)?|(to)?output|(to|un|create)?secret|from_input|of|create|resourcetransform\w*)$/i;

/**
 * Follows a value back to where it is written: through variables, fields, imports, parameters and results. The evaluator
 * tells what a value is. This tells which code made it. It does not tell one caller of a function from another.
 */
export class Trace {
  private readonly aliases = new Map<Expression, readonly Expression[] | undefined>();
  private depth = 0;

  constructor(
    readonly evaluator: SummaryEvaluator,
    private readonly index: CallIndex,
    private readonly files: readonly FileSummary[],
  ) {}

  /** The expressions that make the value, as opposed to handing it on. */
  originsOf(expression: Expression): Expression[] {
    return this.wayTo(expression).filter((each) => !this.aliasesOf(each));
  }

  /** An expression, its origins, and every alias between them. */
  wayTo(expression: Expression): readonly Expression[] {
    return this.walk(expression, (each) => this.aliasesOf(each) ?? []);
  }

  /**
   * The origins of a value and of everything that it is computed from. The search stops at an origin for which `ends`
   * is true.
   */
  sourcesOf(expression: Expression, ends: (origin: Expression) => boolean = () => false): Expression[] {
    const next = (each: Expression): readonly Expression[] =>
      this.aliasesOf(each) ?? (ends(each) ? [] : this.partsOf(each));
    return this.walk(expression, next).filter((each) => !this.aliasesOf(each));
  }

  /** The expressions that pass their value to this one, one step back. `undefined` means that it is an origin. */
  aliasesOf(expression: Expression): readonly Expression[] | undefined {
    if (this.aliases.has(expression)) return this.aliases.get(expression);
    if (this.depth >= MAX_DEPTH) return [OPAQUE];
    // A value that leads back to itself adds nothing.
    this.aliases.set(expression, []);
    this.depth++;
    const found = this.findAliases(expression);
    this.depth--;
    this.aliases.set(expression, found);
    return found;
  }

  /** Whether some caller passes nothing, or null, for a parameter. */
  mayBeLeftOut(parameter: Parameter): boolean {
    return this.index.callersOf(parameter.owner).some((call) => (argumentFor(call, parameter) ?? NULL) === NULL);
  }

  /** The variables, fields or results that an expression reads. */
  bindingsOf(expression: Expression): readonly Binding[] {
    if (expression.kind === "call") return this.functionsCalledBy(expression).map(({ results }) => results);
    return expression.kind === "name" || expression.kind === "member" ? this.evaluator.bindingsOf(expression) : [];
  }

  /** What an origin is computed from. */
  partsOf(origin: Expression): readonly Expression[] {
    switch (origin.kind) {
      case "member":
        return [origin.object];
      case "element":
        return origin.key ? [origin.of, origin.key] : [origin.of];
      case "call":
        return this.evaluator.resourceOf(origin) ? [] : this.operandsOf(origin);
      case "parameter":
        return this.handedTo(origin);
      case "function":
        return origin.results.values;
      case "list":
        return origin.items;
      case "record":
        return [...spreadsOf(origin), ...origin.fields.map(({ value }) => value)];
      case "text":
      case "opaque":
        return origin.parts;
      default:
        return [];
    }
  }

  /** A call's arguments, after its receiver if that is a value. */
  operandsOf(call: Call): Expression[] {
    const receiver = this.receiverOf(call);
    return [...(receiver ? [receiver] : []), ...call.args, ...call.named.map(({ value }) => value)];
  }

  /** The value whose method is called, or `undefined` if that is a module or a class. */
  receiverOf({ callee }: Call): Expression | undefined {
    if (callee.kind !== "member") return undefined;
    const values = this.evaluator.evaluate(callee.object);
    return values.length > 0 && values.every(isNamespace) ? undefined : callee.object;
  }

  /** What a call calls in the core SDK, such as `Config.().get`. */
  coreNameOf({ callee }: Call): string | undefined {
    const { evaluator } = this;
    for (const value of evaluator.evaluate(callee)) {
      const symbol = value.kind === "external" ? evaluator.language.sdkSymbol(value) : undefined;
      if (symbol?.package === CORE) return symbol.path.join(".");
    }
    return undefined;
  }

  /** The program's own functions that a call runs, except constructors. */
  functionsCalledBy(call: Call): FunctionSummary[] {
    if (this.evaluator.resourceOf(call)) return [];
    return this.evaluator
      .evaluate(call.callee)
      .flatMap((value) => (value.kind === "function" ? [value] : value.kind === "closure" ? [value.function] : []));
  }

  private walk(start: Expression, next: (each: Expression) => readonly Expression[]): readonly Expression[] {
    const found = closure(start, next, MAX_SOURCES);
    return found.length < MAX_SOURCES ? found : [...found, OPAQUE];
  }

  private findAliases(expression: Expression): readonly Expression[] | undefined {
    switch (expression.kind) {
      case "name":
        return this.heldBy(this.bindingsOf(expression));
      case "member": {
        const held = this.heldBy(this.bindingsOf(expression));
        if (held && !this.isOfDataClass(expression)) return held;
        return this.within(expression.object, (origin) => this.fieldOf(origin, expression));
      }
      case "element":
        return this.within(expression.of, (origin) => itemsOf(origin, expression));
      case "either":
        // A cast adds a type, and no value.
        return expression.options.filter(({ kind }) => kind !== "instance");
      case "parameter": {
        const passed = this.index.argumentsFor(expression);
        const handed = this.handedTo(expression);
        if (passed.length === 0) return undefined;
        return handed.length > 0 ? [...passed, { kind: "opaque", parts: handed }] : passed;
      }
      case "call": {
        const results = this.bindingsOf(expression);
        if (results.length > 0) return results.flatMap(({ values }) => values);
        const isConversion = expression.args.length === 1 && CONVERSION.test(calleeName(expression) ?? "");
        return isConversion && this.coreNameOf(expression) ? expression.args : undefined;
      }
      default:
        return undefined;
    }
  }

  private heldBy(bindings: readonly Binding[]): Expression[] | undefined {
    const values = bindings.flatMap((binding) => [
      ...binding.values.flatMap((value) =>
        value.kind === "function" && value.isGetter ? value.results.values : value,
      ),
      ...(this.additions().get(binding) ?? []),
    ]);
    return values.length > 0 ? values : undefined;
  }

  private isOfDataClass({ object, name }: Member): boolean {
    if (!this.evaluator.evaluate(object).some(({ kind }) => kind === "object")) return false;
    const origins = this.originsOf(object);
    return origins.length > 0 && origins.every((origin) => this.fieldGiven(origin, name));
  }

  /** A data class declares a field, and gets its value as a named argument that no constructor of its own takes. */
  private fieldGiven(origin: Expression, name: string): Expression | undefined {
    if (origin.kind !== "call") return undefined;
    const isPassedOn = (callee: Value): boolean =>
      callee.kind === "class" &&
      !functionsRunBy(callee, this.evaluator).some(({ parameters }) => parameters.some((each) => each.name === name));
    const given = origin.named.find(({ key }) => key === name);
    return given && surely(this.evaluator.evaluate(origin.callee), isPassedOn) ? given.value : undefined;
  }

  /**
   * Applies `look` to each origin of a holder. Returns `undefined` if the holder is itself an origin and is not a
   * record or a list.
   */
  private within(holder: Expression, look: (origin: Expression) => readonly Expression[]): Expression[] | undefined {
    const isClosed = holder.kind !== "record" && holder.kind !== "list" && !this.aliasesOf(holder);
    return isClosed ? undefined : this.originsOf(holder).flatMap(look);
  }

  private fieldOf(origin: Expression, member: Member): readonly Expression[] {
    if (origin.kind === "literal" && origin.value === null) return [];
    const given = this.fieldGiven(origin, member.name);
    if (given) return [given];
    const fields = origin.kind === "record" ? origin.fields : [];
    const named = fields.filter(({ key }) => key === member.name).map(({ value }) => value);
    if (named.length > 0) return named;
    if (origin.kind === "record") {
      const computed = fields.filter(({ key }) => key === COMPUTED_KEY).map(({ value }) => value);
      return [...computed, ...spreadsOf(origin).map((object) => this.memberOn(object)(member))];
    }
    return [origin.kind === "list" ? origin : this.memberOn(origin)(member)];
  }

  /** The same member of another object. Each is made once, so that a cycle comes back to it. */
  private readonly memberOn = cached((object: Expression) => {
    const named = cached((name: string): Member => ({ kind: "member", object, name, start: 0 }));
    return ({ name }: Member) => named(name);
  });

  /** What an `apply`, or a library call such as `map`, passes to a callback. */
  private handedTo({ owner }: Parameter): Expression[] {
    const isCallback = (each: Expression): boolean => this.evaluator.evaluate(each).includes(owner);
    return this.index.handOffsOf(owner).flatMap((call) => this.operandsOf(call).filter((each) => !isCallback(each)));
  }

  /** What is put into the object or the collection that a variable holds, after it was made. */
  private readonly additions = once(() => {
    const added = new Map<Binding, Expression[]>();
    const namesFor = (holder: Expression): readonly Expression[] => {
      if (holder.kind === "parameter") return this.index.argumentsFor(holder);
      return holder.kind === "call" ? [] : this.bindingsOf(holder).flatMap(({ values }) => values);
    };
    const add = (holder: Expression, more: Expression): void => {
      const names = closure(holder, namesFor, MAX_NAMES).filter(({ kind }) => kind === "name" || kind === "member");
      for (const binding of names.flatMap((name) => this.bindingsOf(name))) addTo(added, binding, more);
    };
    for (const file of this.files) {
      for (const { place, value, adds } of file.writes.concat(callsNamed([file], mayWrite).flatMap(writesBy))) {
        if (adds || place.kind === "name") add(place, value);
        else add(holderOf(place), entryOf(lastName(place), value));
      }
    }
    return added;
  });
}

/**
 * A record's spreads, without the bare `OPAQUE` that only marks it as changed later. `Trace` finds those changes
 * separately.
 */
export function spreadsOf({ spreads }: RecordLiteral): Expression[] {
  return spreads.filter((spread) => spread !== OPAQUE);
}

function itemsOf(origin: Expression, element: Item): readonly Expression[] {
  if (origin.kind === "list") return origin.items;
  if (origin.kind !== "record") return [{ ...element, of: origin }];
  const spread = spreadsOf(origin).map((of) => ({ ...element, of }));
  return [...origin.fields.map(({ value }) => value), ...spread];
}

function isNamespace(value: Value): boolean {
  return (
    value.kind === "module" || value.kind === "class" || (value.kind === "external" && !value.path.includes(CALLED))
  );
}

/** The object that a member or an element is in. */
export function holderOf(place: Expression): Expression {
  return place.kind === "member" ? place.object : place.kind === "element" ? place.of : OPAQUE;
}

/** `c` in `a.b.c` and in `a.b.c(…)`. */
export function lastWordOf(expression: Expression): string {
  return lastName(expression.kind === "call" ? expression.callee : expression) ?? "";
}

export function stringOf(expression: Expression | undefined): string | undefined {
  return expression?.kind === "literal" && typeof expression.value === "string" ? expression.value : undefined;
}
