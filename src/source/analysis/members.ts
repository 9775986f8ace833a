import { cached } from "../../model/collections";
import type { List } from "../summary";
import {
  type ClassSummary,
  COMPUTED_KEY,
  type Expression,
  type Item,
  lastName,
  type Member,
  memberNamed,
  type RecordLiteral,
} from "../summary";
import { GAVE_UP, isGiveUp, type Value } from "../values";
import { literalKey } from "./containers";
import type { SummaryEvaluator } from "./evaluator";
import { type Bound, type Following, type Frames, guessedIf, isMade, isOpen, UNKNOWN_BOUND } from "./frames";
import type { Implementations } from "./implementations";

function isImplemented({ value }: Bound): boolean {
  return value.kind === "function" && !value.isAbstract;
}

/** Reads the members and the items of values. */
export class Members {
  private readonly structOf = cached(({ items, type }: List): Value => ({
    kind: "record",
    fields: [],
    spreads: items,
    type,
  }));
  private readonly keyFor = cached((struct: Value) => cached((name: string) => ({ struct, name })));

  constructor(
    private readonly flow: Following,
    private readonly evaluator: SummaryEvaluator,
    private readonly frames: Frames,
    private readonly implementations: Implementations,
  ) {}

  of(objects: readonly Bound[], member: Member): readonly Bound[] {
    const found = objects.flatMap((object) => guessedIf(object.guess, this.ofOne(object, member)));
    if (!objects.some(isOpen) && found.some(isImplemented)) return found;
    if (!objects.some(({ value }) => value.kind === "record" || value.kind === "object")) return found;
    const computed = found.every(isOpen) ? this.underKey(objects, COMPUTED_KEY) : [];
    return [...found, ...guessedIf("weak", computed), ...objects.flatMap((object) => this.implemented(object, member))];
  }

  itemsOf(collections: readonly Bound[], item: Omit<Item, "kind" | "of"> = {}): readonly Bound[] {
    const key = literalKey(item.key, this.evaluator);
    const keyed = key === undefined ? [] : this.underKey(collections, key);
    return keyed.length > 0 ? keyed : collections.flatMap((each) => guessedIf(each.guess, this.itemsOfOne(each, item)));
  }

  classOf({ value }: Bound): ClassSummary | undefined {
    if (value.kind === "object") return value.class;
    const type = value.kind === "record" || value.kind === "list" ? value.type : undefined;
    return type && this.evaluator.evaluate(type).find((each) => each.kind === "class");
  }

  private itemsOfOne(collection: Bound, { position, takesKeys }: Omit<Item, "kind" | "of">): readonly Bound[] {
    const { value, context } = collection;
    if (value.kind === "list") {
      const isTuple =
        position !== undefined && value.items.every(({ kind }, at) => kind !== "element" || at === position);
      const placed = isTuple ? value.items[position] : undefined;
      return (placed ? [placed] : value.items).flatMap((item) => this.flow.resolve(item, context));
    }
    // A map is modelled as its values, so each value also stands for its `[key, value]` entry.
    if (position !== undefined) return position === 1 && !isOpen(collection) ? [collection] : [UNKNOWN_BOUND];
    if (value.kind !== "record" || takesKeys) return isGiveUp(value) ? [collection] : [UNKNOWN_BOUND];
    return this.withSpreads(collection).flatMap((record) =>
      (record.value as RecordLiteral).fields.flatMap((field) => this.flow.resolve(field.value, record.context)),
    );
  }

  private ofOne(holder: Bound, member: Member): readonly Bound[] {
    const object = this.asStruct(holder);
    const { value } = object;
    if (isGiveUp(value) || this.standsForItself(value, member.name)) return [object];
    if (value.kind === "module" && value.module.isMissing) return [{ value: GAVE_UP.missing }];
    return this.heldBy(object, member).flatMap((each) => {
      // Some languages run a function through a method, such as `Invoke` or `accept`.
      if (each.value === value) return [object];
      if (each.value.kind !== "function") return [each];
      const method = each.receiver || !this.takes(each.value, object) ? each : { ...each, receiver: object };
      return each.value.isGetter ? this.flow.resultsOf(method) : [method];
    });
  }

  /** In C#, `Values` of a dictionary and `Value` of an entry are modelled as the object itself. */
  private standsForItself(value: Value, name: string): boolean {
    if (value.kind === "list" || value.kind === "record") return name === "Values";
    const isEntry = name === "Value" && (value.kind === "function" || value.kind === "object");
    return isEntry && this.evaluator.bindingsIn(value, name).length === 0;
  }

  private heldBy(object: Bound, member: Member): readonly Bound[] {
    const { value } = object;
    const given = value.kind === "record" ? this.inRecord(object, member) : this.givenToDataClass(object, member);
    const struct = value.kind === "record" ? this.classOf(object) : undefined;
    const holder: Value = struct ? { kind: "object", class: struct } : value;
    const bindings = this.evaluator.bindingsIn(holder, member.name);
    if (bindings.length === 0) return given.length > 0 ? given : this.undeclared(object, member);
    const context = holder.kind === "object" ? this.frames.within(object) : undefined;
    const held = bindings.flatMap((binding) => this.flow.resolveBinding(binding, context));
    // An initialised field holds its initial value and later assignments, not every value of its declared type.
    const isGained = (each: Bound): boolean =>
      isMade(each) || each.value.kind === "function" || each.value.kind === "list";
    return given.length > 0 ? [...given, ...held.filter(isGained)] : held;
  }

  /** Whether a function gets the object that it is read from as its receiver. */
  private takes({ owner, parameters }: Extract<Value, { kind: "function" }>, { value }: Bound): boolean {
    if (parameters[0]?.index === -1) return value.kind === "object" || value.kind === "record" || value.kind === "list";
    return value.kind === "object" && !!owner && this.evaluator.classes.lineage(value.class).includes(owner);
  }

  /** A member that only the language knows how to find, or that a struct has from one that it embeds. */
  private undeclared(object: Bound, member: Member): readonly Bound[] {
    const { value, context } = object;
    const type = this.classOf(object);
    const found = this.evaluator
      .memberOf(type ? { kind: "object", class: type } : value, member)
      .map((each) => (each.kind === "argument" ? UNKNOWN_BOUND.value : each));
    const isOwn = found.some((each) => each.kind === "function" && each.owner?.name === type?.name);
    const embedded = type && !isOwn ? type.bases.flatMap((base) => this.underKey([object], lastName(base) ?? "")) : [];
    if (embedded.length === 0) return this.flow.bind(found, context);
    return this.flow.remembered(this.keyFor(value)(member.name), context, () => this.of(embedded, member));
  }

  /** A literal with no keys is a list, until its type turns out to be a struct. */
  private asStruct(bound: Bound): Bound {
    return bound.value.kind === "list" && this.classOf(bound)?.members.size
      ? { ...bound, value: this.structOf(bound.value) }
      : bound;
  }

  /** A struct's literal may give its fields by position. */
  private inRecord(record: Bound, { name }: Member): readonly Bound[] {
    const { fields, spreads } = record.value as RecordLiteral;
    const type = fields.length === 0 ? this.classOf(record) : undefined;
    if (!type) return this.underKey([record], name);
    const placed = spreads[[...type.members.keys()].indexOf(name)];
    return placed ? this.flow.resolve(placed, record.context) : [];
  }

  /** A class with no constructor of its own takes its fields as arguments. */
  private givenToDataClass({ value, context }: Bound, { name }: Member): readonly Bound[] {
    if (value.kind !== "object" || !value.madeBy) return [];
    const { args, named } = value.madeBy;
    const lineage = this.evaluator.classes.lineage(value.class);
    if (
      args.length + named.length === 0 ||
      lineage.some(({ constructors }) => constructors.some(({ parameters }) => parameters.length > 0))
    )
      return [];
    const fields = lineage
      .toReversed()
      .flatMap(({ members }) => [...members].filter(([, { values }]) => values[0]?.kind !== "function"));
    const given = named.find(({ key }) => key === name)?.value ?? args[fields.findIndex(([key]) => key === name)];
    return given ? this.flow.resolve(given, context) : [];
  }

  /**
   * The method in each implementation of an object's declared type. They are weak guesses if that type implements the
   * method too.
   */
  private implemented(object: Bound, member: Member): readonly Bound[] {
    const { value } = object;
    if (value.kind !== "object" || isMade(object)) return [];
    const methodsOf = (type: ClassSummary): Bound[] =>
      this.ofOne({ value: { kind: "object", class: type } }, member).filter(isImplemented);
    const others = this.implementations.of(value.class);
    if (others.length === 0) return [];
    const guess = object.guess || methodsOf(value.class).length > 0 ? "weak" : "implementation";
    return others.flatMap(methodsOf).map((method) => ({ ...method, guess }));
  }

  /** What records hold under a key. Go's map keys keep their quotes. */
  private underKey(records: readonly Bound[], key: string): readonly Bound[] {
    const bare = key.replace(/^"(.*)"$/, "$1");
    const fieldsOf = ({ value }: Bound): readonly Expression[] => {
      const all =
        value.kind === "record" ? value.fields.filter((each) => each.key === bare || each.key === `"${bare}"`) : [];
      return (key === COMPUTED_KEY ? all : all.slice(-1)).map((field) => field.value);
    };
    return records
      .flatMap((record) => (fieldsOf(record).length > 0 ? [record] : this.withSpreads(record)))
      .flatMap((record) => fieldsOf(record).flatMap((field) => this.flow.resolve(field, record.context)));
  }

  /** A record and all the records that are spread into it. */
  private withSpreads(start: Bound): Bound[] {
    const records = new Map<Value, Bound>(start.value.kind === "record" ? [[start.value, start]] : []);
    for (const { value, context } of records.values()) {
      for (const spread of (value as RecordLiteral).spreads) {
        for (const each of this.flow.resolve(spread, context)) {
          if (each.value.kind === "record" && !records.has(each.value)) records.set(each.value, each);
        }
      }
    }
    return [...records.values()];
  }

  path(objects: readonly Bound[], names: readonly string[]): readonly Bound[] {
    return names.reduce((each, name) => this.of(each, memberNamed(name)), objects);
  }
}
