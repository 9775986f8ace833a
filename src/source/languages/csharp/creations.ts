import { cached, matcherOf } from "../../../model/collections";
import { type Expression, type Field, lastName, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import {
  type ClassBuilder,
  collectionOf,
  fieldAt,
  isHolder,
  itemTypeOf,
  recordOf,
  type TypedRecord,
} from "../class-based/builder";
import { argumentsOf } from "./calls";
import { typeOf } from "./types";

const holdsValue = matcherOf(/^(argument|(parenthesized|await|postfix_unary)_expression)$/);

/** The expression in an argument or in brackets. The grammar makes keywords of `this` and `base`. */
export function valueIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || !holdsValue(node.type)) return node;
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
  const call = builder.call(written ?? keyword, type ?? OPAQUE, { args: parts.args, named: parts.named, isNew: true });
  if (!written) call.label = typeName;
  const hasArguments = parts.args.length + parts.named.length > 0;
  const record = recordOf(typeName, initialiser ? fieldsIn(initialiser, builder) : [], hasArguments ? [OPAQUE] : []);
  if (!isHolder(typeName ?? "Args"))
    for (const { key, value } of record.fields) builder.write(builder.imported(call, key), value);
  // `new Action(Create)` is its argument.
  if (typeName === "Action" || typeName === "Func") return parts.args[0] ?? call;
  if (!hasArguments && (typeName === undefined ? !written : isHolder(typeName))) return record;
  return initialiser ? { kind: "either", options: [call, record] } : call;
}

/** Infers a missing type from the arguments: `new("b", new BucketArgs())` can only be a `Bucket`. */
function classTaking(
  args: Expression | undefined,
  { start }: SyntaxNode,
  builder: ClassBuilder,
): Expression | undefined {
  const [, name] = /^(\w+)Args$/.exec((args as TypedRecord | undefined)?.typeName ?? "") ?? [];
  return name === undefined ? undefined : builder.nameIn(builder.types, name, start);
}

/** An item of a collection initialiser. For `[key] = value` and `{ key, value }`, this is the value. */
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
  const { children } = node;
  const isInitialiser = node.type === "initializer_expression";
  const fields: Field[] = [];
  children.forEach((child, index) => {
    if (!child.isNamed || children.at(index + 1)?.type === "=") return;
    const isAssignment = child.type === "assignment_expression";
    const before = index > 1 && children[index - 1]?.type === "=" ? children[index - 2] : undefined;
    const key = before ?? (isAssignment ? child.field("left") : child.type === "argument" && child.field("name"));
    const name = key && key.type === "identifier" && key;
    if (key && !name) builder.expression(key);
    const value = builder.expression(isAssignment ? child.field("right") : child);
    if (name) fields.push(fieldAt(name, value));
    if (name && isInitialiser) return;
    // An unnamed part is keyed by its position (`Item1`), and by the last name in its value.
    const { start, end } = child;
    fields.push({ key: itemName(index), value, start, end });
    const implied = !name && !isInitialiser && lastName(value);
    if (implied) fields.push({ key: implied, value, start, end });
  });
  return fields;
}

const itemName = cached((index: number) => `Item${index + 1}`);
