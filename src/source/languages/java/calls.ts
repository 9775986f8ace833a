import { type Expression, type Field, lastName, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, collectionOf, fieldAt, isHolder, itemTypeOf, recordOf } from "../class-based/builder";
import { classOf, methodScopes } from "./declarations";
import { typeOf } from "./types";

/** The streams' and the collections' methods that call their argument for each item. */
export const FOR_EACH = new Set([
  ...["map", "flatMap", "mapMulti", "mapToObj", "forEach", "forEachOrdered", "forEachRemaining", "filter", "peek"],
  ...["reduce", "toMap", "toUnmodifiableMap", "mapping", "anyMatch", "allMatch", "generate", "setAll"],
]);

/** The methods of the standard functional interfaces. */
const FUNCTIONAL = /^(apply|accept|get|run|call|test)$/;

export function argumentsOf(node: SyntaxNode, builder: ClassBuilder): Expression[] {
  builder.strays(node);
  const list = node.field("arguments");
  const values = list ? builder.expressions(list.namedChildren) : [];
  return list?.has("ERROR") ? withoutErrors(values, list.namedChildren) : values;
}

function withoutErrors(values: Expression[], nodes: readonly SyntaxNode[]): Expression[] {
  return values.filter((_, at) => nodes[at]?.type !== "ERROR");
}

export function invocation(node: SyntaxNode, builder: ClassBuilder): Expression {
  const name = node.field("name");
  const receiver = node.field("object");
  if (!name) return OPAQUE;
  const { text, start } = name;
  const built = text === "build" && builtRecord(node, builder);
  if (built) return built;

  const scope = (builder.class && methodScopes.get(builder.class)) ?? builder.scope;
  const callee = receiver
    ? builder.member(builder.expression(receiver), text, start)
    : builder.nameIn(scope, text, start);
  const args = argumentsOf(node, builder);
  if (callee.kind === "member" && FOR_EACH.has(callee.name)) builder.passItems(callee.object, args[0]);
  const result = builder.invoke({ start: node.start, end: name.end }, callee, { args });
  if (callee.kind !== "member" || callee.name !== "get" || args.length !== 1) return result;
  return { kind: "either", options: [result, builder.element(callee.object, args[0], node.field("arguments"))] };
}

/** The record that `SomeArgs.builder().key(value)….build()` makes. */
function builtRecord(node: SyntaxNode, builder: ClassBuilder): Expression | undefined {
  const setters: SyntaxNode[] = [];
  let start = node.field("object");
  while (start?.type === "method_invocation" && start.field("name")?.text !== "builder") {
    setters.push(start);
    start = start.field("object");
  }
  const owner = start && builtClassOf(start);
  const typeName = (owner?.namedChildren.at(-1) ?? owner)?.text ?? "";
  if (!start || !isHolder(typeName)) return undefined;

  builder.expression(owner);
  const defaults = argumentsOf(start, builder);
  const fields = setters.reverse().map((setter): Field => {
    const [only, ...more] = argumentsOf(setter, builder);
    const value: Expression = only && more.length > 0 ? { kind: "list", items: [only, ...more] } : (only ?? OPAQUE);
    return fieldAt(setter.field("name") ?? setter, value);
  });
  return recordOf(typeName, fields, defaults);
}

/** The class in `Some.builder()` or in `new Some.Builder()`. */
function builtClassOf(start: SyntaxNode): SyntaxNode | undefined {
  const type = start.field("type");
  const isNew = start.type === "object_creation_expression" && type?.namedChildren.at(-1)?.text === "Builder";
  const owner = isNew ? type.firstNamed : start.type === "method_invocation" ? start.field("object") : undefined;
  return owner && /identifier$|^field_access$/.test(owner.type) ? owner : undefined;
}

export function creation(node: SyntaxNode, builder: ClassBuilder): Expression {
  const written = node.field("type");
  const type = typeOf(written, builder);
  const args = argumentsOf(node, builder);
  const body = node.childOfType("class_body");
  const call = builder.call(written ?? node, type ?? OPAQUE, { args, isNew: true });
  // `new ArrayList<>()` leaves the type of its items to the variable.
  const itemType = itemTypeOf(type);
  if (!body) return itemType && itemType !== OPAQUE ? collectionOf([], itemType) : call;

  const subclass = classOf(node, undefined, body, () => [type], builder);
  for (const initialiser of subclass.constructors) builder.call(written ?? node, initialiser, { args: [] });
  const instance: Expression = { kind: "instance", type: subclass };
  // An anonymous class with one method, or with a functional interface's, is a lambda written out.
  const methods = [...subclass.members.values()].flatMap(({ values }) =>
    values.filter((value) => value.kind === "function" && value.parent === builder.function),
  );
  const isLambda = (method: Expression): boolean =>
    method.kind === "function" && (FUNCTIONAL.test(method.name ?? "") || (methods.length === 1 && args.length === 0));
  const own = methods.filter(isLambda);
  if (own.length === 1 && /^(Bi)?(Function|Consumer)$|^(Supplier|Runnable|Callable)$/.test(lastName(type) ?? "")) {
    return own[0] as Expression;
  }
  return { kind: "either", options: [instance, ...own] };
}
