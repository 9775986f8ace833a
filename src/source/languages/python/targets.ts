import type { SummaryBuilder } from "../../builder";
import { bindingIn, type ClassSummary, COMPUTED_KEY, type Expression, OPAQUE, textOf, variableOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { classBeingDefined } from "./declarations";
import { qualifiedName } from "./imports";
import { operands } from "./nodes";
import { isString, plainString } from "./strings";
import { typeOf } from "./types";

/** `=`, `:=`, `+=` and similar operators, and a bare annotation. */
export function assignment(node: SyntaxNode, builder: SummaryBuilder): Expression {
  const target = node.field("left") ?? node.field("name");
  const source = node.field("right") ?? node.field("value");
  const annotation = node.field("type");
  const name = (target?.field("attribute") ?? target)?.text;
  const right = source && builder.expression(source, name && /^\w+$/.test(name) ? name : undefined);
  const value = right && node.type === "augmented_assignment" ? binary(node, OPAQUE, right) : right;

  if (node.type === "named_expression" && name) {
    // `:=` in a comprehension binds in the function around it.
    builder.declare(name, value, undefined, builder.functionScope);
  } else {
    bindTarget(target, value, builder, typeOf(annotation, builder));
    // An annotated name in a class's body is a data class's field, which each instance may be given.
    if (annotation && classBeingDefined(builder)) bindTarget(target, OPAQUE, builder);
  }
  return value ?? OPAQUE;
}

/** Gives each name or attribute in a target the part of `value` that it takes. */
export function bindTarget(
  node: SyntaxNode | undefined,
  value: Expression | undefined,
  builder: SummaryBuilder,
  type?: Expression,
): void {
  switch (node?.type) {
    case "identifier":
      return void builder.declare(node.text, value, type);
    case "attribute":
    case "subscript":
      return store(node, value, builder, type);
    case "list_splat_pattern":
    case "list_splat":
      return bindTarget(node.firstNamed, { kind: "opaque", parts: [value ?? OPAQUE] }, builder);
    case "pattern_list":
    case "tuple_pattern":
    case "list_pattern":
    case "tuple":
    case "list": {
      const targets = operands(node);
      const items = value?.kind === "list" && value.items.length === targets.length ? value.items : [];
      const isPlaced = targets.every(({ type }) => !type.startsWith("list_splat"));
      const part = (position: number): Expression =>
        isPlaced && value ? { kind: "element", of: value, position } : { kind: "opaque", parts: [value ?? OPAQUE] };
      return targets.forEach((target, position) => bindTarget(target, items[position] ?? part(position), builder));
    }
    default:
      builder.expression(node);
  }
}

/** `x.key = value` and `x[key] = value`. */
function store(node: SyntaxNode, value: Expression | undefined, builder: SummaryBuilder, type?: Expression): void {
  const object = builder.expression(node.field("object") ?? node.field("value"));
  const attribute = node.field("attribute");
  const owner = attribute && classOfSelf(object);
  if (owner) {
    const member = bindingIn(owner.members, attribute.text);
    if (value) member.values.push(value);
    member.type ??= type;
    return;
  }
  const keyNode = attribute ?? node.field("subscript") ?? node;
  const key = attribute?.text ?? plainString(keyNode);
  const computed = key === undefined && keyNode !== node ? builder.expression(keyNode) : undefined;
  if (value)
    builder.write(key === undefined ? builder.element(object, computed) : builder.imported(object, key), value);
  const field = {
    key: key ?? COMPUTED_KEY,
    value: (key !== undefined && value) || OPAQUE,
    start: keyNode.start,
    end: keyNode.end,
  };
  addTo(object, { kind: "record", fields: [field], spreads: [OPAQUE] }, builder);
}

/** Records that items are added to a collection that a variable or a field holds. */
export function addTo(collection: Expression, more: Expression, builder: SummaryBuilder): void {
  if (collection.kind === "name" && !classOfSelf(collection)) {
    collection.isPrefix = true;
    builder.assign(collection.name, more);
  } else if (collection.kind === "member") {
    const owner = classOfSelf(collection.object);
    // Adds only to an existing member, since declaring a new one would hide the base class's field.
    owner?.members.get(collection.name)?.values.push(more);
  }
}

/** The class whose `self` an expression is, or `undefined` if it is not `self`. */
export function classOfSelf(expression: Expression | undefined): ClassSummary | undefined {
  const first = expression?.kind === "name" && variableOf(expression)?.values[0];
  return first && first.kind === "self" ? first.class : undefined;
}

/** Binds the variables of a `for` statement or clause, and walks what it repeats. */
export function loopOver<T>(node: SyntaxNode, builder: SummaryBuilder, walk: () => T): T {
  const { scope } = builder;
  // A comprehension's first collection cannot see the comprehension's variables: `[x for x in x]`.
  if (node.type === "for_in_clause" && scope.bindings.size === 0) builder.scope = scope.parent ?? scope;
  const collection = builder.expression(node.field("right"));
  builder.scope = scope;
  bindTarget(node.field("left"), itemOf(collection), builder);
  return builder.guarded("loop", collection, walk);
}

/** What a loop over a collection gives. */
export function itemOf(collection: Expression): Expression {
  if (collection.kind === "call") {
    const { callee, args } = collection;
    if (callee.kind === "member" && args.length === 0) {
      const value: Expression = { kind: "element", of: callee.object };
      if (callee.name === "values") return value;
      if (callee.name === "items") return { kind: "list", items: [{ kind: "opaque", parts: [callee.object] }, value] };
    }
    const name = callee.kind === "name" && qualifiedName(callee);
    if (name === "enumerate") return { kind: "list", items: [OPAQUE, itemOf(args[0] ?? OPAQUE)] };
    if (name === "zip") return { kind: "list", items: args.map(itemOf) };
    if (name && /^(sorted|reversed|list|tuple|set)$/.test(name)) return itemOf(args[0] ?? OPAQUE);
  }
  return { kind: "element", of: collection, takesKeys: true };
}

/** The names that a `case` pattern captures hide those further out. */
export function bindCaptures(node: SyntaxNode, builder: SummaryBuilder): void {
  const children = operands(node);
  if (node.type === "identifier") builder.declare(node.text, OPAQUE);
  else if (node.type === "dotted_name" && children.length > 1) return;
  // A class pattern or a keyword pattern starts with a name that is not a capture.
  const skipped = node.type === "class_pattern" || node.type === "keyword_pattern" ? 1 : 0;
  for (const child of children.slice(skipped)) bindCaptures(child, builder);
}

/** An operator's result. It also handles augmented assignments such as `+=`. */
export function binary(node: SyntaxNode, left: Expression, right: Expression): Expression {
  switch (node.field("operator")?.type.replace("=", "")) {
    case "+":
      if (left.kind === "list" || right.kind === "list") return { kind: "list", items: [itemOf(left), itemOf(right)] };
      return textOf(node, left.kind === "text" ? [...left.parts, right] : [left, right]);
    case "%":
      if (!isString(left)) break;
      return textOf(node, right.kind === "record" ? right.fields.map(({ value }) => value) : [right]);
    case "|":
      return { kind: "record", fields: [], spreads: [left, right] };
  }
  return { kind: "opaque", parts: [left, right] };
}
