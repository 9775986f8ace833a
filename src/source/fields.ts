import { cached, onlyOf } from "../model/collections";
import type { Evaluator, Fields } from "./language";
import { COMPUTED_KEY, type Expression, type Field, variableOf } from "./summary";
import { surely } from "./values";

export const NO_FIELDS: Fields = { given: [], complete: true };
export const UNKNOWN_FIELDS: Fields = { given: [], complete: false };

const MAX_SPREAD_DEPTH = 100;

/** `user_data`, `UserData` and `userData` are one key, as are `import_` and `import`. */
export const camelCase = cached((key: string): string =>
  key.replace(/_+(.?)/g, (_, next: string) => next.toUpperCase()).replace(/^./, (first) => first.toLowerCase()),
);

/**
 * Fields that are written out, such as keyword arguments. A field whose value is certainly null counts as not given.
 */
export function fieldsFrom(fields: readonly Field[], complete: boolean, evaluator: Evaluator): Fields {
  const given: Field[] = [];
  for (const { key, value, start, end } of fields) {
    if (key !== COMPUTED_KEY && !isNull(value, evaluator)) given.push({ key: camelCase(key), value, start, end });
  }
  return { given, complete };
}

function isNull(expression: Expression, evaluator: Evaluator): boolean {
  if (expression.kind !== "literal" && expression.kind !== "name") return false;
  return surely(evaluator.evaluate(expression), (value) => value.kind === "literal" && value.value === null);
}

export function mergeFields(parts: readonly Fields[]): Fields {
  if (parts.length === 1) return parts[0] as Fields;
  return { given: parts.flatMap(({ given }) => given), complete: parts.every(({ complete }) => complete) };
}

/** The fields of the object that an expression stands for. An omitted argument has no fields. */
export function fieldsOf(expression: Expression | undefined, evaluator: Evaluator): Fields {
  if (!expression) return NO_FIELDS;
  const only = onlyOf(evaluator.evaluate(expression));
  // The usual case: one object, with nothing spread into it.
  if (only?.kind !== "record" || only.spreads.length > 0) return gather(expression, evaluator, new Set(), 0);
  return fieldsFrom(only.fields, !only.touched && isAsWritten(expression), evaluator);
}

/** Visits each object once. Otherwise a variable that is merged into itself many times would take exponential time. */
function gather(expression: Expression, evaluator: Evaluator, seen: Set<object>, depth: number): Fields {
  if (depth > MAX_SPREAD_DEPTH) return UNKNOWN_FIELDS;
  const possibilities = evaluator.evaluate(expression).map((value): Fields => {
    if (value.kind === "literal" && value.value === null) return NO_FIELDS;
    if (value.kind !== "record") return UNKNOWN_FIELDS;
    if (seen.has(value)) return NO_FIELDS;
    seen.add(value);
    const spread = value.spreads.map((each) => gather(each, evaluator, seen, depth + 1));
    return mergeFields([...spread, fieldsFrom(value.fields, !value.touched, evaluator)]);
  });
  return mergeFields(isAsWritten(expression) ? possibilities : [...possibilities, UNKNOWN_FIELDS]);
}

/**
 * Whether an object still has just the keys that it was written with: it is a literal, or a variable that holds one.
 */
function isAsWritten(expression: Expression): boolean {
  if (expression.kind !== "name") return expression.kind !== "member" && expression.kind !== "element";
  const binding = variableOf(expression);
  return !!binding && !binding.touched && binding.values.every(({ kind }) => kind !== "name" && kind !== "member");
}
