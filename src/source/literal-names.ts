// A function or a class can take its name from a key that is a string or a number. Like any literal, that may be a secret.
import { HIDDEN_NAME } from "../model/source";
import type { ClassSummary, Expression, FileSummary, FunctionSummary } from "./summary";
import type { SyntaxNode } from "./syntax";

const TAKES_NAME = ["function", "class", "either"];

/** Records a name that `named` may have taken from `source`, unless `source` is an identifier or a member access. */
export function noteLiteralName(
  name: string | undefined,
  source: SyntaxNode | undefined,
  named: Expression | undefined,
  file: FileSummary,
): void {
  if (name === undefined || !source || !named || !TAKES_NAME.includes(named.kind)) return;
  if (!/identifier$|^member_expression$/.test(source.type)) (file.literalNames ??= new Set()).add(name);
}

/** A function's or a class's name, for a message. */
export function shownName({ file, name }: FunctionSummary | ClassSummary): string | undefined {
  return name !== undefined && file.literalNames?.has(name) ? HIDDEN_NAME : name;
}
