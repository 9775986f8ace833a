import type { Evaluator } from "../language";
import { type Call, declarationOf, type Expression } from "../summary";
import type { Instance, Value } from "../values";

// A base class's method that calls `this.hook()` runs the hook of the class that it was called on, not every override.

/** What `this` is in the function that a call runs, given what it is in the caller. */
export function receiverOf(
  call: Call,
  callee: Value,
  self: Instance | undefined,
  evaluator: Evaluator,
): Instance | undefined {
  if (callee.kind === "class") return { kind: "object", class: callee };
  if (self && (isSuper(call.callee) || isOnSelf(call.callee, evaluator))) return self;
  const [object, ...others] =
    call.callee.kind === "member" ? evaluator.evaluate(call.callee.object).filter(isObject) : [];
  return others.length === 0 ? object : undefined;
}

/** What a member of `this` stands for once the class of `this` is known. */
export function memberOfSelf(
  expression: Expression,
  self: Instance,
  evaluator: Evaluator,
): readonly Value[] | undefined {
  return isOnSelf(expression, evaluator) ? evaluator.classes.member(self, expression.name) : undefined;
}

function isOnSelf(expression: Expression, evaluator: Evaluator): expression is Extract<Expression, { name: string }> {
  if (expression.kind === "member") {
    return evaluator.evaluate(expression.object).some((value) => isObject(value) && value.orSubclass);
  }
  // Where `this` is implicit, a method is named without being declared in any scope.
  const isUndeclared = expression.kind === "name" && !declarationOf(expression.name, expression.scope);
  return isUndeclared && evaluator.evaluate(expression).some((value) => value.kind === "function" && value.owner);
}

function isSuper(callee: Expression): boolean {
  return callee.kind === "super" || (callee.kind === "member" && callee.object.kind === "super");
}

function isObject(value: Value): value is Instance {
  return value.kind === "object";
}
