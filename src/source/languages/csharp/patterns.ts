import { type Binding, declarationOf, type Expression, OPAQUE, textOf } from "../../summary";
import type { SyntaxNode } from "../../syntax";
import { type ClassBuilder } from "../class-based/builder";
import { valueIn } from "./creations";
import { declareAll } from "./statements";
import { typeOf } from "./types";

// Expressions that bind names: assignments, patterns and queries.

export function assignment(node: SyntaxNode, builder: ClassBuilder): Expression {
  const left = node.field("left");
  const binding = left && assignedBy(left, builder);
  const right = builder.expecting(binding?.type, node.field("right"));
  const operator = node.field("operator")?.type;
  // `+=` adds to a string, or subscribes to an event.
  const value = operator === "+=" && right.kind !== "function" ? textOf(node, [right]) : right;
  if (binding) builder.store(binding, value);
  else if (left) assignTo(left, value, builder);
  return value;
}

/** The variable or field on the left of an assignment, if it has been declared by now. */
function assignedBy(left: SyntaxNode, builder: ClassBuilder): Binding | undefined {
  const members = builder.class?.members;
  if (left.type === "identifier") return declarationOf(left.text, builder.scope) ?? members?.get(left.text);
  return left.field("expression")?.type === "this" ? members?.get(left.field("name")?.text ?? "") : undefined;
}

function assignTo(left: SyntaxNode, value: Expression, builder: ClassBuilder): void {
  if (left.type === "identifier") return builder.assign(left.text, value);
  if (left.type === "declaration_expression") return declarePattern(left, value, builder);
  if (left.type !== "tuple_expression") return builder.write(builder.expression(left), value);
  left.namedChildren.forEach((part, index) => {
    assignTo(valueIn(part) ?? part, builder.imported(value, `Item${index + 1}`), builder);
  });
}

/** Declares the names in a pattern, as in `subject is Bucket { … } bucket`. */
export function declarePattern(node: SyntaxNode | undefined, subject: Expression, builder: ClassBuilder): void {
  if (!node) return;
  const name = node.field("name");
  const type = typeOf(node.field("type"), builder);
  if (name) declareAll(name, type ? { kind: "opaque", parts: [subject] } : subject, type, builder);
  for (const child of node.namedChildren) {
    if (child.role === undefined) declarePattern(child, { kind: "opaque", parts: [subject] }, builder);
  }
}

export function switchExpression(node: SyntaxNode, builder: ClassBuilder, target?: Expression): Expression {
  const subject = builder.expression(node.children[0]);
  const walkArm = ({ namedChildren: [pattern, ...rest] }: SyntaxNode): Expression => {
    declarePattern(pattern, subject, builder);
    return rest.map((part) => builder.expecting(target, part)).at(-1) ?? OPAQUE;
  };
  const arms = node.namedChildren.filter((child) => child !== node.children[0]);
  return builder.guarded("condition", subject, () => ({
    kind: "either",
    options: arms.map((arm) => builder.inScope(() => walkArm(arm))),
  }));
}

/** All that follows the first `from` runs once for each item. */
export function query([first, ...rest]: readonly SyntaxNode[], builder: ClassBuilder): Expression {
  const walk = (clause: SyntaxNode | undefined): Expression => {
    const parts = clause?.namedChildren ?? [];
    const name = /^(from|let|join)_clause$/.test(clause?.type ?? "") && (clause?.field("name") ?? parts[0]);
    const values = parts
      .filter((part) => part !== name && part.role !== "type")
      .map((part) => builder.expression(part));
    const [value = OPAQUE] = values;
    if (name) builder.declare(name.text, clause?.type === "let_clause" ? value : { kind: "element", of: value });
    return value;
  };
  return builder.inScope(() =>
    builder.guarded("loop", walk(first), () => ({ kind: "list", items: rest.map(walk).slice(-1) })),
  );
}
