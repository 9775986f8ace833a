import { cached, onlyOf } from "../../model/collections";
import type { Evaluator } from "../language";
import { CORE } from "../sdk";
import type { Parameter } from "../summary";
import {
  type Call,
  calleeName,
  COMPUTED_KEY,
  CONSTANT,
  type Expression,
  lastName,
  OPAQUE,
  type RecordLiteral,
  type Write,
} from "../summary";

// Models the standard libraries' functions on lists and maps, and Pulumi's on Outputs. Each is recognised by its name
// alone, and only if the call does not resolve to one of the program's own functions.

const ADDS_ITEMS = /^(push|unshift|[aA]dd(First|Last)?|append(left)?|[iI]nsert|offer|Enqueue|Push|PushBack)$/;
const ADDS_ALL = /^(extend|update|addAll|putAll|AddRange)$/;
const ADDS_ENTRY = /^(set|put(IfAbsent)?|setdefault|(Try)?Add|Store)$/;

const GIVES_ENTRY = /^(get(OrDefault)?|GetValueOrDefault|Load)$/;
const GIVES_ITEM = /^(at|pop(left)?|shift|find|next|poll|Dequeue|Pop|(First|Last|Single)(OrDefault)?|get(First|Last))$/;
const GIVES_ITEMS =
  /^([vV]alues|filter|slice|(to)?([sS]orted|[rR]eversed)|sort|reverse|stream|[tT]o(List|Array)|Where|OrderBy|list|tuple|Set|from)$/;
const GIVES_SAME = /^(copy(Of)?|Clone|freeze|resolve|entrySet|getValue)$/;
/** Classes and packages whose functions take the collection as an argument. */
const UTILITIES = /^(Object|Array|Promise|List|Map|Set|maps|slices|lo|_)$/;
const WRAPS_IN_OUTPUT = /^(output|secret|from_input|of(Secret)?|Create(Secret)?|To(Output|Secret)|Any|Val)$/;

export const listOf = (...items: Expression[]): Expression => ({ kind: "list", items });
export const itemOf = (of: Expression, key?: Expression): Expression => ({ kind: "element", of, key });

export function entryOf(key: string | undefined, value: Expression): RecordLiteral {
  return { kind: "record", fields: [{ key: key ?? COMPUTED_KEY, value, start: 0, end: 0 }], spreads: [] };
}

/** The string that a key or a name evaluates to, if it has exactly one value. */
export function literalKey(key: Expression | undefined, evaluator: Evaluator): string | undefined {
  const only = key && onlyOf(evaluator.evaluate(key));
  return only?.kind === "literal" && typeof only.value === "string" ? only.value : undefined;
}

/** Whether a method of this name may add to a collection. */
export const mayWrite = cached(
  (name: string) =>
    name === "assign" || name === "Copy" || [ADDS_ENTRY, ADDS_ITEMS, ADDS_ALL].some((adds) => adds.test(name)),
);

/** What a call such as `steps.push(step)` adds to its receiver. */
export function writesBy({ callee, args }: Call): readonly Write[] {
  if (callee.kind !== "member") return [];
  const { object, name } = callee;
  const [first, second] = args;
  if (name === "assign" && lastName(object) === "Object" && first) {
    return args.slice(1).map((value) => ({ place: first, value, adds: true }));
  }
  if (name === "Copy" && lastName(object) === "maps" && first && second)
    return [{ place: first, value: second, adds: true }];
  if (second && ADDS_ENTRY.test(name)) return [{ place: itemOf(object, first), value: second }];
  if (first && ADDS_ITEMS.test(name)) return [{ place: object, value: listOf(...args), adds: true }];
  return first && ADDS_ALL.test(name) ? [{ place: object, value: first, adds: true }] : [];
}

/** A library call's result, in terms of what it was given. An Output stands for the value in it. */
export function meaningOf(call: Call, evaluator: Evaluator): Expression | undefined {
  const { callee, args } = call;
  const name = calleeName(call) ?? "";
  const [first] = args;
  if (isCoreFunction(callee, evaluator)) {
    if (!/^(all|tuple)$/i.test(name)) return WRAPS_IN_OUTPUT.test(name) ? first : undefined;
    if (call.named.length > 0) return { kind: "record", fields: call.named, spreads: [] };
    return evaluator.language.allTakes === "list" ? first : listOf(...args);
  }
  const object = callee.kind === "member" ? callee.object : undefined;
  if (name === "Map" && call.isNew)
    return first?.kind === "list" ? mapOf(first.items.map(pairOf), evaluator) : (first ?? listOf());
  if (name === "of" && lastName(object) === "Map") {
    return mapOf(
      args.flatMap((key, at) => (at % 2 === 0 ? [[key, args[at + 1]]] : [])),
      evaluator,
    );
  }

  const [subject = listOf(), other] = object && !UTILITIES.test(lastName(object) ?? "") ? [object, first] : args;
  // The front end has already recorded a lookup by number as an item with its index.
  if (GIVES_ENTRY.test(name) && other === CONSTANT && evaluator.language.summarisesGetByIndex) return listOf();
  if (GIVES_ENTRY.test(name)) return itemOf(subject, other);
  if (GIVES_ITEM.test(name)) return itemOf(subject);
  if (GIVES_ITEMS.test(name)) return listOf(itemOf(subject));
  if (GIVES_SAME.test(name)) return subject;
  if (name === "entries" || name === "items") return listOf(listOf(OPAQUE, itemOf(subject)));
  if (/^[aA]ssign$/.test(name) && subject !== object) return { kind: "either", options: args };
  if (!other) return undefined;
  if (/^concat$/i.test(name)) return listOf(itemOf(subject), other, itemOf(other));
  if (name === "then") return { ...call, callee: other, args: [subject] };
  return /^(map|Map|Select)$/.test(name) && object
    ? listOf({ ...call, callee: other, args: [itemOf(subject)] })
    : undefined;
}

/** What a library hands to the callback of a call: each item of a collection, or the value of an Output or a promise. */
export function handedOverBy(call: Call, evaluator: Evaluator): Expression {
  const { language } = evaluator;
  const receiver = call.callee.kind === "member" ? call.callee.object : OPAQUE;
  if (language.applyCallback(call, evaluator) || calleeName(call) === "then") return receiver;
  if (!language.callers.each.has(calleeName(call) ?? "")) return OPAQUE;
  const isMethod = receiver !== OPAQUE && !UTILITIES.test(lastName(receiver) ?? "");
  return itemOf(isMethod ? receiver : { kind: "either", options: call.args.filter(({ kind }) => kind !== "function") });
}

function isCoreFunction(callee: Expression, evaluator: Evaluator): boolean {
  return evaluator
    .evaluate(callee)
    .some((value) => value.kind === "external" && evaluator.language.sdkSymbol(value)?.package === CORE);
}

type Pair = readonly (Expression | undefined)[];

function pairOf(entry: Expression): Pair {
  return entry.kind === "list" ? entry.items : [undefined, itemOf(entry)];
}

function mapOf(pairs: readonly Pair[], evaluator: Evaluator): Expression {
  const fields = pairs.flatMap(([key, value = OPAQUE]) => entryOf(literalKey(key, evaluator), value).fields);
  return { kind: "record", fields, spreads: [] };
}

/**
 * Whether a callback's parameter may receive the item: the first does, or the second with `reduce` and Java's
 * `Map.forEach`.
 */
export function takesHandedValue({ index, hasDefault }: Parameter): boolean {
  return index === 0 || (index === 1 && !hasDefault);
}
