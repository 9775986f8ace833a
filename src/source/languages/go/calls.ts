import { matcherOf } from "../../../model/collections";
import { declarationOf, type Expression, lastName, OPAQUE } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import type { GoBuilder } from "./builder";
import { GENERIC_APPLY } from "./symbols";
import { PREDECLARED_TYPE, typeOf } from "./types";

/** Functions that leave their arguments as they are. Any other may add to a struct or a slice that it is given. */
const onlyReads = matcherOf(/^(len|New[A-Z]\w*)$/);

export function call(node: SyntaxNode, builder: GoBuilder): Expression {
  const target = node.field("function");
  const list = node.field("arguments")?.namedChildren ?? [];
  if (!target) return OPAQUE;
  const builtIn = target.type === "identifier" && builtInCall(target.text, list, builder);
  if (builtIn) return builtIn;
  if (target.type !== "index_expression") return invoke(target, node.field("type_arguments"), list, builder);
  const index = target.field("index");
  if (index?.type.endsWith("_literal")) return invoke(target, undefined, list, builder);
  return invoke(target.field("operand") ?? target, index, list, builder);
}

/** The grammar reads `f[x](y)` as a conversion to a generic type. */
export function conversion(node: SyntaxNode, builder: GoBuilder): Expression {
  const type = node.field("type");
  const operands = node.namedChildren.filter((child) => child !== type);
  const target = type?.type === "generic_type" && type.field("type");
  if (target) return invoke(target, type.field("type_arguments"), operands, builder);
  typeOf(type, builder);
  return builder.expressions(operands)[0] ?? OPAQUE;
}

function builtInCall(name: string, list: readonly SyntaxNode[], builder: GoBuilder): Expression | undefined {
  if (!["append", "new", "make"].includes(name) || declarationOf(name, builder.scope)) return undefined;
  if (name === "new" && !/(_type|identifier)$/.test(list[0]?.type ?? "")) return builder.expression(list[0]);
  const type = name !== "append" && typeOf(list[0], builder, name === "new");
  const [first = OPAQUE, ...rest] = builder.expressions(list);
  if (name === "append") return { kind: "list", items: [{ kind: "element", of: first }, ...rest] };
  return type ? { kind: "instance", type } : OPAQUE;
}

/** `brackets` is what stands between the callee and its arguments: type arguments, or an index. */
function invoke(
  target: SyntaxNode,
  brackets: SyntaxNode | undefined,
  list: readonly SyntaxNode[],
  builder: GoBuilder,
): Expression {
  const named = builder.expression(target);
  const name = lastName(named) ?? "";
  const key = brackets && builder.expression(brackets);
  // Only the callee's type tells `generic[T](…)` from `handlers[i](…)`.
  const mayBeIndex = brackets && !GENERIC_APPLY.test(name) && !PREDECLARED_TYPE.test(brackets.text.replace(/\W/g, ""));
  const callee: Expression = mayBeIndex ? { kind: "either", options: [named, builder.element(named, key)] } : named;

  const args = builder.expressions(list);
  if (!onlyReads(name)) for (const argument of args) if (argument.kind === "name") argument.isPrefix = true;
  return builder.call(target, callee, { args, spread: list.at(-1)?.type === "variadic_argument" });
}
