import { type Expression, type Field, mergesOptions, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder, fieldAt } from "../class-based/builder";
import { type MethodName } from "./extensions";

/** LINQ's and the collections' methods that call their argument for each item. */
export const FOR_EACH = new Set([
  ...["Select", "SelectMany", "ForEach", "ForEachAsync", "ConvertAll", "Where", "Aggregate", "Zip", "Any", "All"],
  ...["ToDictionary", "ToImmutableDictionary", "ToLookup", "GroupBy", "Sum", "Count", "For", "ForAll", "SelectAwait"],
]);

export function argumentsOf(
  list: SyntaxNode | undefined,
  builder: ClassBuilder,
): { args: Expression[]; named: Field[] } {
  const nodes = list?.namedChildren ?? [];
  // A named argument that comes before a positional one must be in its own position, so it is treated as positional.
  const lastPositional = nodes.findLastIndex((node) => node.type === "argument" && !node.field("name"));
  const args: Expression[] = [];
  const named: Field[] = [];
  nodes.forEach((node, index) => {
    const name = node.field("name");
    const value = builder.expression(node);
    if (node.type !== "argument") return;
    if (name && index > lastPositional) named.push(fieldAt(name, value));
    else args.push(value);
  });
  return { args, named };
}

export function invocation(node: SyntaxNode, builder: ClassBuilder): Expression {
  const target = node.field("function");
  const list = node.field("arguments");
  if (target?.type === "identifier" && target.text === "nameof") {
    return { kind: "literal", value: list?.firstNamed?.text.split(".").at(-1) ?? "" };
  }
  const callee = target ? withTypeReceiver(builder.expression(target), builder) : OPAQUE;
  const parts = argumentsOf(list, builder);
  builder.strays(node);
  // Any method may fill in the arguments or the options that it is given.
  for (const argument of parts.args.concat(parts.named.map(({ value }) => value))) {
    if (argument.kind === "name" && !mergesOptions(callee)) argument.isPrefix = true;
  }
  if (callee.kind === "member") {
    (callee as MethodName).scope = builder.scope;
    if (FOR_EACH.has(callee.name)) builder.passItems(callee.object, parts.args[0]);
  }
  return builder.invoke(target ?? node, callee, parts);
}

/** In `Bucket.Get(…)` the class is meant, even beside a property of the same name. */
function withTypeReceiver(callee: Expression, builder: ClassBuilder): Expression {
  if (callee.kind !== "member" || callee.name !== "Get" || callee.object.kind !== "name") return callee;
  const { name, start } = callee.object;
  const declared = builder.class?.members.get(name)?.type;
  if (declared?.kind !== "name" || declared.name !== name) return callee;
  const options = [callee.object, builder.nameIn(builder.types, name, start)];
  return builder.member({ kind: "either", options }, callee.name, callee.start);
}
