import { matcherOf } from "../../../model/collections";
import type { CallParts, SummaryBuilder } from "../../builder";
import { type Call, type Expression, type Field, lastName, NULL, OPAQUE, textOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { cannotFollow, dynamicImport, qualifiedName } from "./imports";
import { operands } from "./nodes";
import { isString } from "./strings";
import { addTo, classOfSelf, itemOf } from "./targets";

/** The key under which a call's named arguments hold a `**mapping`. */
export const SPLAT = "**";

/**
 * Functions that leave their arguments as they are. A capitalised name is assumed to be a class, which by convention
 * does too.
 */
const onlyReads = matcherOf(/^([A-Z]|(merge|dict|print|len|str|dumps|export|copy|deepcopy|replace)$)/);

export function call(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const target = node.field("function");
  if (!target) return OPAQUE;
  const callee = builder.expression(target);
  const parts = argumentsOf(node.field("arguments"), builder);
  builder.strays(node);
  markAsChangeable(callee, parts);

  const known = qualifiedName(callee);
  if (known === "super") return builder.self("super");
  if (known === "functools.partial" && parts.args.length > 0) return partial(node, parts, builder);
  if (callee.kind === "member") {
    // `Base.method(self, …)` passes its receiver as an argument.
    const isUnbound = callee.name === builder.function.name || callee.name === "__init__";
    const args =
      isUnbound && classOfSelf(parts.args[0]) && isClassName(callee.object) ? parts.args.slice(1) : parts.args;
    if (callee.name === "__init__" && builder.class)
      return builder.call(target, builder.self("super"), { ...parts, args });
    if (args !== parts.args) return builder.call(target, callee, { ...parts, args });
  }

  const result = builder.call(target, callee, parts);
  switch (known) {
    case "importlib.import_module":
    case "__import__":
      return dynamicImport(result, operands(node.field("arguments"))[0], builder);
    case "importlib.util.spec_from_file_location":
    case "runpy.run_path":
    case "runpy.run_module":
    case "exec":
      return cannotFollow(result, builder);
    case "getattr":
      return attributeOf(result, builder);
    default:
      return methodResult(result, builder) ?? result;
  }
}

/** Arguments after `*args` have no known position, so they are walked and left out. */
function argumentsOf(list: SyntaxNode | undefined, builder: SummaryBuilder): Required<Omit<CallParts, "isNew">> {
  const args: Expression[] = [];
  const named: Field[] = [];
  let spread = false;
  for (const node of list?.type === "generator_expression" ? [list] : operands(list)) {
    const name = node.type === "keyword_argument" && node.field("name");
    if (name) {
      named.push({ key: name.text, value: builder.expression(node), start: name.start, end: name.end });
    } else if (node.type === "dictionary_splat") {
      named.push({ key: SPLAT, value: builder.expression(node.firstNamed), start: node.start, end: node.end });
    } else {
      const value = builder.expression(node);
      spread ||= node.type === "list_splat" || node.type === "ERROR";
      if (!spread) args.push(value);
    }
  }
  return { args, named, spread };
}

/** A function may add to a dict or to options that it is given. */
function markAsChangeable(callee: Expression, { args, named = [] }: CallParts): void {
  if (onlyReads(lastName(callee) ?? "")) return;
  for (const argument of args) if (argument.kind === "name") argument.isPrefix = true;
  for (const { key, value } of named)
    if (value.kind === "name" && key !== SPLAT && key !== "opts") value.isPrefix = true;
}

function isClassName(value: Expression): boolean {
  return /^_*[A-Z]/.test(lastName(value) ?? "");
}

/** `partial(f, a, key=b)` is modelled as `lambda value, *more: f(a, value, *more, key=b)`. */
function partial(node: SyntaxNode, { args, named, spread }: CallParts, builder: SummaryBuilder): Expression {
  const [callee = OPAQUE, ...given] = args;
  const target = operands(node.field("arguments"))[0] ?? node;
  return builder.inFunction(node, undefined, () => {
    const next = builder.parameter();
    builder.returns(builder.call(target, callee, { args: spread ? given : [...given, next], named, spread: true }));
  });
}

/** `getattr(object, "name", default)`. */
function attributeOf(result: Call, builder: SummaryBuilder): Expression {
  const [object, name, ...fallback] = result.args;
  if (!object || name?.kind !== "literal" || typeof name.value !== "string") return result;
  return { kind: "either", options: [builder.member(object, name.value, result.start), ...fallback] };
}

/** What the methods of strings, lists and dicts give, and what they add to their receiver. */
function methodResult(result: Call, builder: SummaryBuilder): Expression | undefined {
  const { callee, args, named } = result;
  if (callee.kind !== "member") return undefined;
  const { object } = callee;
  const [first = OPAQUE, second = NULL] = args;
  switch (callee.name) {
    case "format":
    case "join":
      return isString(object) ? textOf(result, [...args, ...named.map(({ value }) => value)]) : undefined;
    case "get":
      // With an ID as well, it may be a resource's `get`.
      if (named.length > 0 || isClassName(object)) return undefined;
      return { kind: "either", options: [result, lookUp(object, first, builder), second] };
    case "append":
      return void addTo(object, { kind: "list", items: [first] }, builder);
    case "extend":
      return void addTo(object, { kind: "list", items: [itemOf(first)] }, builder);
    case "update":
    case "setdefault":
      return void addTo(object, { kind: "record", fields: named, spreads: [first, OPAQUE] }, builder);
    default:
      return undefined;
  }
}

function lookUp(mapping: Expression, key: Expression, builder: SummaryBuilder): Expression {
  const isPlain = key.kind === "literal" && typeof key.value === "string";
  return isPlain ? builder.imported(mapping, key.value) : builder.element(mapping, key);
}
