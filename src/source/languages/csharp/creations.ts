import { type Expression, type Field, lastName, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import {
  type ClassBuilder,
  collectionOf,
  fieldAt,
  HOLDER,
  itemTypeOf,
  recordOf,
  type TypedRecord,
} from "../class-based/builder";
import { argumentsOf } from "./calls";
import { typeOf } from "./types";

/** The expression in an argument or in brackets. The grammar makes keywords of `this` and `base`. */
export function valueIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || !/^(argument|(parenthesized|await|postfix_unary)_expression)$/.test(node.type)) return node;
  return node.children.find(({ isNamed, role, type }) => (isNamed && role !== "name") || type === "this");
}

/** `new T(…) { … }`, and `new(…) { … }` where a `target` is expected. */
export function creation(node: SyntaxNode, builder: ClassBuilder, target: Expression | undefined): Expression {
  const written = node.field("type");
  const parts = argumentsOf(node.childOfType("argument_list"), builder);
  const type = written ? typeOf(written, builder) : (target ?? classTaking(parts.args[1], node, builder));
  const initialiser = node.childOfType("initializer_expression");
  if (type?.kind === "list") {
    const items = (initialiser?.namedChildren ?? []).map((item) => entryOf(item, itemTypeOf(type), builder));
    return collectionOf([...parts.args.map((each) => builder.element(each)), ...items], itemTypeOf(type));
  }

  const typeName = lastName(type);
  const keyword = { start: node.start, end: node.start + "new".length };
  const call = builder.call(written ?? keyword, type ?? OPAQUE, { ...parts, isNew: true });
  if (!written) call.label = typeName;
  const hasArguments = parts.args.length + parts.named.length > 0;
  const record = recordOf(typeName, initialiser ? fieldsIn(initialiser, builder) : [], hasArguments ? [OPAQUE] : []);
  if (!HOLDER.test(typeName ?? "Args"))
    for (const { key, value } of record.fields) builder.write(builder.imported(call, key), value);
  // `new Action(Create)` is its argument.
  if (/^(Action|Func)$/.test(typeName ?? "")) return parts.args[0] ?? call;
  if (!hasArguments && (typeName === undefined ? !written : HOLDER.test(typeName))) return record;
  return initialiser ? { kind: "either", options: [call, record] } : call;
}

/** Where no type is in sight, `new("b", new BucketArgs())` can only be a `Bucket`. */
function classTaking(
  args: Expression | undefined,
  { start }: SyntaxNode,
  builder: ClassBuilder,
): Expression | undefined {
  const [, name] = /^(\w+)Args$/.exec((args as TypedRecord | undefined)?.typeName ?? "") ?? [];
  return name === undefined ? undefined : builder.nameIn(builder.types, name, start);
}

/** An item of a collection initialiser. Of `[key] = value` and `{ key, value }` it is the value. */
function entryOf(node: SyntaxNode, type: Expression | undefined, builder: ClassBuilder): Expression {
  if (node.type !== "assignment_expression" && node.type !== "initializer_expression") {
    return builder.expecting(type, node);
  }
  return node.namedChildren.map((part) => builder.expecting(type, part)).at(-1) ?? OPAQUE;
}

/** The named parts of an object initialiser, an anonymous object, a tuple or a `with`. */
export function fieldsIn(node: SyntaxNode, builder: ClassBuilder): Field[] {
  if (node.type === "with_expression") {
    return node.children.flatMap((child) => (child.type === "with_initializer" ? fieldsIn(child, builder) : []));
  }
  return node.children.flatMap((child, index): Field[] => {
    if (!child.isNamed || node.children[index + 1]?.type === "=") return [];
    const isAssignment = child.type === "assignment_expression";
    const before = node.children[index - 1]?.type === "=" ? node.children[index - 2] : undefined;
    const key = before ?? (isAssignment ? child.field("left") : child.type === "argument" && child.field("name"));
    if (key && key.type !== "identifier") builder.expression(key);
    const value = builder.expression(isAssignment ? child.field("right") : child);
    const named = key && key.type === "identifier" ? [fieldAt(key, value)] : [];
    if (node.type === "initializer_expression" && named.length > 0) return named;
    const { start, end } = child;
    // A part with no name goes by its position, or by the last word of its value.
    const implied = named.length === 0 && lastName(value);
    const keys = [`Item${index + 1}`, ...(implied && node.type !== "initializer_expression" ? [implied] : [])];
    return [...named, ...keys.map((each) => ({ key: each, value, start, end }))];
  });
}
